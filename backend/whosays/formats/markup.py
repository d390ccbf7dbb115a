"""An HTML tree as blocks."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring

from whosays.errors import Unreadable
from whosays.formats.blocks import CROSS, NOWHERE, TICKED, UNTICKED, Block, Footnote, Heading, document_of
from whosays.formats.css import StyleSheet
from whosays.formats.grids import paragraph_of, with_captions
from whosays.formats.hidden import Visibility, drop, drop_hidden
from whosays.formats.html_tables import data_tables, name_tables, read_table
from whosays.formats.icons import read_icons, write_icons
from whosays.formats.inline import NOTE_MARK, mark_raised, write_answers, write_equations
from whosays.formats.lines import clean_line, without_invisible
from whosays.formats.plain import text_blocks
from whosays.formats.signs import line_of, with_signs
from whosays.schema import Place

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = frozenset(HEADINGS) | frozenset(
    "address article aside blockquote body br caption center dd details dialog div dl dt fieldset figcaption "
    "figure footer form header hr legend li main nav ol p pre section summary table td th tr ul".split()
)
_HEIGHTS = {"sup": "superscript", "sub": "subscript"}
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

# A block, and the element that it stands in.
Shown = tuple[Block, HtmlElement]


def parse_html(html: str) -> HtmlElement:
    # Without huge_tree, the parser gives up at a depth that sloppy but honest pages reach.
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        page = document_fromstring(html.replace("\x00", "").encode("utf-8", "replace"), parser)
    except etree.LxmlError:
        raise Unreadable("it holds no text") from None
    if any("depth" in error.message.lower() for error in parser.error_log):
        raise Unreadable("its markup is nested too deeply")
    return page


def html_blocks(html: str) -> list[Block]:
    """Return all that `html` shows."""
    page = parse_html(html if html.strip() else "<html>")
    prepare(page)
    return blocks_of(page)


def prepare(page: HtmlElement) -> None:
    """Leave only the text that is shown and live."""
    show(page)
    drop_controls(page)


def show(page: HtmlElement) -> None:
    """Leave what is shown, with boxes, icons and equations as text."""
    # lxml reads control characters, but refuses to write them back.
    for text in page.xpath("//text()"):
        if _CONTROL.search(text):
            setattr(
                text.getparent(),
                "tail" if text.is_tail else "text",
                _CONTROL.sub(" ", without_invisible(text)),
            )
    sheet = StyleSheet(page)
    visibility = Visibility(page, sheet)
    name_tables(page)
    write_equations(page)
    write_answers(page)
    icons = read_icons(page, visibility)
    drop_hidden(page, visibility)
    write_icons(icons)
    mark_raised(page, sheet)


def drop_controls(page: HtmlElement) -> None:
    for control in list(page.iter("button", "textarea", "iframe")):
        # A button in a heading only folds its section.
        if control.tag != "button" or next(control.iterancestors(*HEADINGS), None) is None:
            drop(control)


def blocks_of(root: HtmlElement) -> list[Block]:
    return with_captions(block for block, _ in shown_blocks(root))


def lines_of(blocks: Iterable[Block]) -> list[str]:
    return list(filter(None, document_of(blocks).text.split("\n")))


def text_lines(root: HtmlElement) -> list[str]:
    return lines_of(blocks_of(root))


def replace_with_paragraphs(element: HtmlElement, lines: list[str]) -> None:
    element.tag, element.text = "div", None
    del element[:]
    for line in filter(None, lines):
        etree.SubElement(element, "p").text = line


def shown_blocks(root: HtmlElement) -> Iterator[Shown]:
    tables = data_tables(root)
    pen = _Pen(root)
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if element.tag in _BLOCKS or element is root:
            yield from pen.end_line()
        if event == "end":
            pen.leave(element)
            continue
        pen.enter(element)
        if element in tables:
            yield read_table(element, _cell_text, pen.place), element
            walk.skip_subtree()
        elif element.tag == "pre":
            yield from ((replace(block, place=pen.place), element) for block in text_blocks(_typed(element)))
            walk.skip_subtree()
        else:
            pen.write(element.text)


def _cell_text(cell: HtmlElement) -> str:
    if not len(cell):
        return clean_line(cell.text or "")
    pen = _Pen(cell)
    for event, element in etree.iterwalk(cell, events=("start", "end")):
        pen.write(" " if element.tag in _BLOCKS else "")
        if event == "start":
            pen.enter(element)
            pen.write(element.text)
        else:
            pen.leave(element)
    return pen.take_text()


def _typed(block: HtmlElement) -> str:
    for line_break in block.iter("br"):
        line_break.text = "\n"
    return "".join(block.itertext())


class _Pen:
    """Follows a walk through a tree, and knows of the line in hand what it is and where it stands."""

    def __init__(self, root: HtmlElement) -> None:
        self._root = root
        self._pieces: list[tuple[str, str]] = []
        self._holders, self._heights = [root], [""]
        self._open_headings = 0
        self._note_mark = ""
        self.place = NOWHERE
        # For each open block, the place to go back to after it. None where its own holds on.
        self._places_before: list[Place | None] = []

    def enter(self, element: HtmlElement) -> None:
        anchor = element.get("id") or (element.tag == "a" and element.get("name"))
        if element.tag in _BLOCKS:
            self._holders.append(element)
            self._places_before.append(self.place if anchor and element.tag not in HEADINGS else None)
        # An id in the middle of a line is a note's or a link's.
        if anchor and (self._open_headings or not self._pieces):
            self.place = Place(anchor=anchor)
        self._open_headings += element.tag in HEADINGS
        self._note_mark = element.get(NOTE_MARK, self._note_mark)
        if element.tag in _HEIGHTS:
            self._heights.append(_HEIGHTS[element.tag])

    def leave(self, element: HtmlElement) -> None:
        self._open_headings -= element.tag in HEADINGS
        if element.tag in _BLOCKS:
            self._holders.pop()
            before = self._places_before.pop()
            if before is not None and self.place.anchor == element.get("id"):
                self.place = before
        if element.tag in _HEIGHTS:
            self._heights.pop()
        if element.get(NOTE_MARK):
            self._note_mark = ""
        if element is not self._root:
            self.write(element.tail)

    def write(self, text: str | None) -> None:
        if text and (self._pieces or not text.isspace()):
            self._pieces.append((self._heights[-1], text))

    def take_text(self) -> str:
        pieces, self._pieces = self._pieces, []
        return clean_line(line_of(pieces))

    def end_line(self) -> Iterator[Shown]:
        if not self._pieces or not (text := self.take_text()):
            return
        holder = self._holders[-1]
        if text in (TICKED, UNTICKED, CROSS) and holder.tag not in ("td", "th"):
            # It belongs to the block that comes next.
            self.write(f"{text} ")
        elif holder.tag == "li" and (denied := re.fullmatch(f"{CROSS} ?(.+)", with_signs(text))):
            # As in a table's row, where the cross is read as "no".
            yield paragraph_of(f"{denied[1]}: {CROSS}", self.place), holder
        elif mark := self._note_mark:
            self._note_mark = ""
            text = re.sub(rf"^[\[(]?{re.escape(mark)}(?:[\])]|\.? )|^[\^↑] |↩\ufe0e?\d?", "", text)
            yield Footnote(mark, text.strip(), self.place), holder
        else:
            yield Heading(text, self.place) if self._open_headings else paragraph_of(text, self.place), holder
