"""The live text of a Word paragraph: what is neither deleted, struck out nor hidden."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from whosays.formats.archive import local_name
from whosays.formats.equations import word_equation_text
from whosays.formats.signs import box_sign, in_font, line_of
from whosays.formats.word_styles import Styles, attribute, is_live, is_on

# Word saves a text box twice, the second time as a fallback for older versions.
_NOT_SHOWN = frozenset({"del", "moveFrom", "Fallback", "pPr", "sdtPr"})
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SIGN_ALONE = re.compile(r"\W{0,3}|[xX]")


def shown_children(element: Any) -> Iterator[Any]:
    """A content control that is not filled in shows only a prompt."""
    if not is_on(element.find("{*}sdtPr/{*}showingPlcHdr")):
        yield from (child for child in element if local_name(child) not in _NOT_SHOWN)


def write_control_boxes(part: Any) -> None:
    """Make each box of a content control show its state, whatever pictures its maker chose for that."""
    for box in part.iterfind(".//{*}sdtPr/{*}checkbox"):
        shown = box.getparent().getparent().iterfind("{*}sdtContent//{*}r/*")
        if (first := next((each for each in shown if local_name(each) in ("t", "sym")), None)) is not None:
            is_picture = _SIGN_ALONE.fullmatch(first.text or "") or len(first.text) == 1
            label = "" if is_picture else first.text.lstrip("☐☒☑")
            first.tag, first.text = "written", f"{box_sign(is_on(box.find('{*}checked')))}{label}"


class TextReader:
    def __init__(self, styles: Styles, note_mark: Callable[[str, str], str]) -> None:
        self._styles, self._note_mark = styles, note_mark
        # For each field that is open, whether its instructions are still running.
        self._fields: list[bool] = []
        self._style = ""
        self._boxes: list[Any] = []

    def read(self, paragraph: Any, style: str) -> tuple[str, list[Any]]:
        """Return the paragraph's text, and the text boxes that are anchored in it."""
        self._style, self._boxes, self._fields = style, [], []
        return line_of(self._pieces(paragraph)), self._boxes

    def _pieces(self, element: Any) -> Iterator[tuple[str, str]]:
        """Yield each piece of text after its height on the line."""
        for child in shown_children(element):
            if (name := local_name(child)) == "r":
                yield from self._run_pieces(child)
            elif name in ("oMath", "oMathPara"):
                yield "", word_equation_text(child, self._plain_run)
            else:
                yield from self._pieces(child)

    def _plain_run(self, run: Any) -> str:
        return "".join(text for _, text in self._run_pieces(run))

    def _run_pieces(self, run: Any) -> Iterator[tuple[str, str]]:
        look = self._styles.look(run, self._style)
        height = look.get("vertAlign", "")
        if (
            not height
            and look.get("position", "").isdecimal()
            and "sz" in look
            and int(look["position"]) >= 6
        ):
            height = "superscript"
        for child in run:
            name = local_name(child)
            if name == "fldChar":
                answer = self._follow_field(child)
                yield "", answer if is_live(look) else ""
            elif not is_live(look) or any(self._fields):
                continue
            elif name == "t":
                yield height, in_font(child.text or "", look.get("font", ""))
            elif name == "written":
                yield "", child.text
            elif name == "sym":
                yield "", in_font(chr(int(attribute(child, "char", "20"), 16)), attribute(child, "font"))
            elif name in ("footnoteReference", "endnoteReference"):
                yield "", f"[{self._note_mark(name.removesuffix('Reference'), attribute(child, 'id'))}]"
                # The rest of the run is a mark of the writer's own.
                if attribute(child, "customMarkFollows") in ("1", "true"):
                    return
            elif name in _CHARACTERS:
                yield "", _CHARACTERS[name]
            elif name in ("ins", "moveTo"):
                # In an equation, the change is marked inside the run.
                yield from self._run_pieces(child)
            elif name != "rPr":
                self._boxes += _text_boxes(child)

    def _follow_field(self, mark: Any) -> str:
        """Return the answer in a form field whose state is not saved as text."""
        if (kind := attribute(mark, "fldCharType")) != "begin":
            self._fields[-1:] = [False] if kind == "separate" else []
            return ""
        self._fields.append(True)
        if (box := mark.find("*/{*}checkBox")) is not None:
            state = box.find("{*}checked")
            return f" {box_sign(is_on(box.find('{*}default') if state is None else state))} "
        entries = mark.findall("*/{*}ddList/{*}listEntry")
        chosen = int(attribute(mark.find("*/{*}ddList/{*}result"), default="0"))
        return "".join(map(attribute, entries[chosen : chosen + 1]))


def _text_boxes(element: Any) -> list[Any]:
    if local_name(element) == "txbxContent":
        return [element]
    return [box for child in shown_children(element) for box in _text_boxes(child)]
