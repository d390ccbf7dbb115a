"""A Word document as it reads with its tracked changes accepted, and without its margin comments."""

import re
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from whosays.errors import Unreadable
from whosays.formats.archive import Links, local_name, open_archive, refusing_damage, xml_part
from whosays.formats.blocks import UNTICKED, Block, Footnote, Heading, Paragraph, Table, document_of
from whosays.formats.content import Content
from whosays.formats.grids import MAX_SPAN, paragraph_of, repeated, table_of, with_captions
from whosays.formats.lines import clean_line
from whosays.formats.signs import in_font, with_signs
from whosays.formats.word_styles import Styles, attribute, is_on
from whosays.formats.word_text import TextReader, shown_children, write_control_boxes
from whosays.runtime.cancelling import raise_if_cancelled
from whosays.schema import Document

# A line break usually only shapes a paragraph, but a form may have an item on each line.
_BREAK_BEFORE_BOX = re.compile(r"\n(?=\s*[☐☒☑])")


def read(content: Content, whole: bool) -> Document:
    with refusing_damage("docx"):
        archive = open_archive(content.data)
        if not any(name.startswith("word/") for name in archive.namelist()):
            raise Unreadable("it is an archive or other file that is not docx")
        return document_of(with_captions(_WordFile(archive).blocks()))


class _WordFile:
    def __init__(self, archive: ZipFile) -> None:
        # Word on the web calls it "document2.xml".
        main = next(
            name for name in sorted(archive.namelist()) if re.fullmatch(r"word/document\d*\.xml", name)
        )
        self._archive, self._links = archive, Links(archive, main)
        self._body = xml_part(archive, main).find("{*}body")
        write_control_boxes(self._body)
        self._styles = Styles(self._part("styles"))
        self._text = TextReader(self._styles, self._note_mark)
        self._bullets = self._box_bullets()
        # By kind and id, the marks of the notes that live text refers to.
        self._marks: dict[str, dict[str, str]] = {"footnote": {}, "endnote": {}}
        self._footnote_count = sum(1 for _ in self._body.iter("{*}footnoteReference"))

    def blocks(self) -> Iterator[Block]:
        for block in self._blocks(self._body):
            yield paragraph_of(block.text) if isinstance(block, Paragraph) else block
        for kind, marks in self._marks.items():
            part = self._part(f"{kind}s")
            notes = {attribute(note, "id"): note for note in (() if part is None else part)}
            for identifier, mark in list(marks.items()):
                if identifier in notes:
                    yield Footnote(mark, self._flat_text(notes[identifier]))

    def _part(self, kind: str) -> Any:
        name = self._links.of_kind(kind) or f"word/{kind}.xml"
        return xml_part(self._archive, name) if name in self._archive.NameToInfo else None

    def _note_mark(self, kind: str, identifier: str) -> str:
        """Endnotes are numbered on from the footnotes, so that no two notes share a mark."""
        first = 1 + (self._footnote_count if kind == "endnote" else 0)
        return self._marks[kind].setdefault(identifier, str(first + len(self._marks[kind])))

    def _blocks(self, container: Any) -> Iterator[Block]:
        carried = ""
        for element in _within(container, "p", "tbl"):
            raise_if_cancelled()
            if local_name(element) == "tbl":
                yield from self._table_blocks(element)
                continue
            style = attribute(element.find("{*}pPr/{*}pStyle"))
            text, boxes = self._text.read(element, style)
            text, carried = carried + text, ""
            if element.find("{*}pPr/{*}rPr/{*}del") is not None and _precedes_paragraph(element):
                # The break between two paragraphs was deleted.
                carried = text
            elif text.strip() and self._styles.is_heading(style):
                yield Heading(with_signs(clean_line(text)))
            else:
                lines = map(clean_line, _BREAK_BEFORE_BOX.split(with_signs(text)))
                yield from (Paragraph(self._bullet(element) + line) for line in lines if line)
            for box in boxes:
                yield from self._blocks(box)

    def _flat_text(self, container: Any) -> str:
        blocks = self._blocks(container)
        return " ".join(
            clean_line(document_of([each]).text) if isinstance(each, Table) else each.text for each in blocks
        )

    def _table_blocks(self, table: Any) -> Iterator[Block]:
        rows = [row for row in _within(table, "tr") if row.find("{*}trPr/{*}del") is None]
        cells = [list(_within(row, "tc")) for row in rows]
        # Tables also frame a passage, and lay out other tables.
        if all(len(row) <= 1 for row in cells) or (len(rows) == 1 and table.find(".//{*}tbl") is not None):
            yield from (block for row in cells for cell in row for block in self._blocks(cell))
            return
        grid: list[list[str]] = []
        for row, its_cells in zip(rows, cells, strict=True):
            grid.append(self._row(row, its_cells, above=grid[-1] if grid else []))
        headers = sum(is_on(row.find("{*}trPr/{*}tblHeader")) for row in rows)
        yield table_of(grid, headers or None)

    def _row(self, row: Any, cells: list[Any], above: list[str]) -> list[str]:
        texts = [""] * _count(row.find("{*}trPr/{*}gridBefore"), 0)
        for cell in cells:
            text = self._flat_text(cell)
            if _continues(cell.find("{*}tcPr/{*}vMerge")):
                text = repeated("".join(above[len(texts) : len(texts) + 1]))
            elif _continues(cell.find("{*}tcPr/{*}hMerge")):
                text = repeated("".join(texts[-1:]))
            texts += [text] + [repeated(text)] * (_count(cell.find("{*}tcPr/{*}gridSpan"), 1) - 1)
        return texts

    def _bullet(self, paragraph: Any) -> str:
        if not self._bullets or (item := paragraph.find("{*}pPr/{*}numPr")) is None:
            return ""
        level = attribute(item.find("{*}ilvl"), default="0")
        return self._bullets.get((attribute(item.find("{*}numId")), level), "")

    def _box_bullets(self) -> dict[tuple[str, str], str]:
        """Return, by list and level, the bullets that are boxes."""
        if (numbering := self._part("numbering")) is None:
            return {}
        kinds = {attribute(kind, "abstractNumId"): kind for kind in numbering.iterfind("{*}abstractNum")}
        used = {attribute(each) for each in self._body.iter("{*}numId")}
        bullets = {}
        for each in numbering.iterfind("{*}num"):
            kind = kinds.get(attribute(each.find("{*}abstractNumId")))
            for level in (
                kind.iterfind("{*}lvl") if kind is not None and attribute(each, "numId") in used else ()
            ):
                font = self._styles.look(level, "").get("font", "")
                bullets[attribute(each, "numId"), attribute(level, "ilvl")] = in_font(
                    attribute(level.find("{*}lvlText")), font
                )
        signs = {key: with_signs(bullet) for key, bullet in bullets.items()}
        # Where nothing is ticked, square bullets are only an ornament.
        if {"☒", "☑"}.isdisjoint(signs.values()):
            return {}
        return {key: f"{sign} " for key, sign in signs.items() if sign in ("☒", "☑", UNTICKED)}


def _within(container: Any, *names: str) -> Iterator[Any]:
    """Yield the shown elements with these names, through any content controls and tracked changes."""
    for child in shown_children(container):
        if local_name(child) in names:
            yield child
        else:
            yield from _within(child, *names)


def _precedes_paragraph(paragraph: Any) -> bool:
    return paragraph.getnext() is not None and local_name(paragraph.getnext()) == "p"


def _continues(merge: Any) -> bool:
    return merge is not None and attribute(merge) != "restart"


def _count(setting: Any, default: int) -> int:
    return min(int(attribute(setting) or default), MAX_SPAN)
