"""An odt document as it reads with its tracked changes accepted."""

from collections.abc import Iterator
from typing import Any

from whosays.formats.allowance import Allowance
from whosays.formats.archive import local_name, refusing_damage, resolve, xml_part
from whosays.formats.blocks import Block, Footnote, Heading, Table, document_of
from whosays.formats.content import Content
from whosays.formats.equations import mathml_text
from whosays.formats.grids import paragraph_of, table_of, with_captions
from whosays.formats.opendocument import CONTENT, Look, TextReader, attributes, is_live, open_package
from whosays.formats.signs import box_sign
from whosays.runtime.cancelling import raise_if_cancelled
from whosays.schema import Document

# Deleted text is kept among the tracked changes. An index would put page numbers after its entries.
_UNREAD = ("tracked-changes", "annotation", "forms", "table-of-content", "alphabetical-index")


def read(content: Content, whole: bool) -> Document:
    with refusing_damage("odt"):
        return document_of(with_captions(_Reader(content).document()))


class _Reader(TextReader):
    def __init__(self, content: Content) -> None:
        archive = open_package(content.data)
        super().__init__(archive)
        self._archive = archive
        self._root, self._allowance = xml_part(archive, CONTENT), Allowance(content)
        for group in self._root.iterchildren("{*}automatic-styles"):
            self.styles.add(group)
        controls = self._root.iterfind("{*}body/{*}text/{*}forms/{*}form/*")
        self._controls = {attributes(control).get("id"): _control(control) for control in controls}
        self._notes: list[Footnote] = []
        # The text boxes and frames of the paragraph that is being read.
        self._frames: list[Any] = []

    def document(self) -> Iterator[Block]:
        body = self._root.find("{*}body/{*}text")
        self._allowance.spend(0, int(body.xpath("string-length(normalize-space())")))
        yield from self._blocks(body)
        yield from self._notes

    def inset(self, element: Any, look: Look) -> str | None:
        name, own = local_name(element), attributes(element)
        if name == "note":
            if not is_live(look):
                return ""
            mark = element.findtext("{*}note-citation") or str(len(self._notes) + 1)
            self._notes.append(Footnote(mark, self._flat(element.find("{*}note-body"))))
            return f"[{mark}]"
        if name == "note-ref" and own.get("reference-format") == "text":
            return f"[{element.text}]"
        if name == "control":
            return f" {self._controls.get(own.get('control'), '')} "
        if name == "fieldmark" and own.get("type", "").endswith("FORMCHECKBOX"):
            state = {each["name"]: each.get("value") for each in map(attributes, element)}
            return f" {box_sign(state.get('Checkbox_Checked') == 'true')} "
        if "xmlns:drawing" in element.tag and name != "a":
            self._frames.append(element)
            return "".join(map(self._equation, element.iterchildren("{*}object")))
        return super().inset(element, look)

    def _equation(self, embedded: Any) -> str:
        name = resolve(CONTENT, f"{attributes(embedded).get('href')}/{CONTENT}")
        if name not in self._archive.NameToInfo:
            return ""
        self._allowance.spend_on_part(self._archive, name)
        root = xml_part(self._archive, name)
        for element in root.iter():
            element.tag = local_name(element)
        return f" {mathml_text(root)} " if root.tag == "math" else ""

    def _blocks(self, container: Any) -> Iterator[Block]:
        for element in container:
            name, own = local_name(element), attributes(element)
            if name in ("p", "h"):
                yield from self._paragraph(element, own)
            elif name == "table":
                yield self._table(element)
            elif name not in _UNREAD and own.get("display") != "none" and own.get("is-hidden") != "true":
                yield from self._blocks(element)

    def _paragraph(self, element: Any, own: dict[str, str]) -> Iterator[Block]:
        raise_if_cancelled()
        outer, self._frames = self._frames, []
        text = self.text(element, {})
        frames, self._frames = self._frames, outer
        if not any(
            attributes(each).get("is-hidden") == "true" for each in element.iter("{*}hidden-paragraph")
        ):
            style = own.get("style-name", "")
            is_title = "Title" in (style, self.styles.look("paragraph", style).get("parent-style-name"))
            yield Heading(text) if is_title or local_name(element) == "h" else paragraph_of(text)
        for frame in frames:
            yield from self._blocks(frame)

    def _flat(self, container: Any) -> str:
        texts = (
            " ".join(cell for row in block.rows for cell in row) if isinstance(block, Table) else block.text
            for block in self._blocks(container)
        )
        return " ".join(texts).strip()

    def _table(self, table: Any) -> Table:
        rows: list[list[str]] = []
        # By row and column, the text of the merged cell that covers the place.
        covering: dict[tuple[int, int], str] = {}
        header_rows = 0
        for row in table.iter("{*}table-row"):
            if next(row.iterancestors("{*}table")) is not table:
                continue
            header_rows += local_name(row.getparent()) == "table-header-rows"
            cells: list[str] = []
            for cell in row.iterchildren("{*}table-cell", "{*}covered-table-cell"):
                own, text = attributes(cell), self._flat(cell)
                down, across, repeats = (
                    int(own.get(f"number-{key}", 1))
                    for key in ("rows-spanned", "columns-spanned", "columns-repeated")
                )
                self._allowance.spend(down * across + repeats, len(text) * (max(down * across, repeats) - 1))
                covering |= {
                    (len(rows) + y, len(cells) + x): text for y in range(down) for x in range(across)
                }
                cells += [covering.pop((len(rows), len(cells) + x), text) for x in range(repeats)]
            rows.append(cells)
        return table_of(rows, header_rows or None)


def _control(control: Any) -> str:
    """A form's box with its state, or a field with what was typed in it."""
    own = attributes(control)
    if local_name(control) in ("checkbox", "radio"):
        is_ticked = own.get("current-state") == "checked" or own.get("current-selected") == "true"
        return f"{box_sign(is_ticked)} {own.get('label', '')}"
    return "" if local_name(control) == "password" else own.get("current-value", "")
