"""A table's figures by the names of their row and column, each with its unit."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from whosays.judge.sums.base import Figure
from whosays.schema import Passage
from whosays.text.english import table_words as english
from whosays.text.english.calendar import YEAR
from whosays.text.english.numerals import scale_of
from whosays.text.english.quantities import Quantity, quantities
from whosays.text.tables import Grid, Row, table_at
from whosays.text.words import HEADING_MARK, STOP_WORDS, stem, words

_FIGURE = re.compile(
    r"(?P<loss>\()?(?P<figure>[-−]?[$£€₹]?\d[^()\[\]]{0,30}?)(?(loss)\))(?: ?\(.*\)|\[\d+\]|\*+)?"
)
_DECIMAL_COMMA = re.compile(r"(?<![\d,])\d{1,3}(?:[. ]?\d{3})*,\d\d?(?![\d,.])")
_SIGN = re.compile("[$£€₹]")
_TIME = re.compile(rf"(?:\w+ )?{YEAR}(?:[-–/]\d\d+)?")
_YEAR_COLUMN = re.compile(r"\b(?:year|date|season|period)\b|^$", re.I)
_ASIDE = re.compile(r" ?\(([^()]*)\)")
# The library cuts longer documents, and returns only the pieces that match.
_UNCUT_CHARS = 1200

# The texts that name a row or a column.
Name = tuple[str, ...]


@dataclass(frozen=True)
class Cell:
    figure: Figure
    # With its unit and scale, as in "412,000 thousand".
    spelled: str
    # The scale is the whole table's, and may not be meant for this column.
    is_scale_doubtful: bool
    # What follows the quantity, as in "$10 a month". Brackets may mean a loss, or only a cost.
    rest: str = ""

    @property
    def is_exact(self) -> bool:
        return not self.rest.startswith(("()", "+", "or "))


@dataclass(frozen=True)
class Sheet:
    cells: dict[tuple[Name, Name], Cell]
    # The title, the heading and the caption.
    subject: str
    above: tuple[Passage, ...]
    is_whole: bool
    # What each row is, as in "Team".
    row_kind: str = ""

    @property
    def rows(self) -> list[Name]:
        return list(dict.fromkeys(row for row, _ in self.cells))

    @property
    def columns(self) -> list[Name]:
        return list(dict.fromkeys(column for _, column in self.cells))

    def transposed(self) -> "Sheet":
        cells = {(column, row): cell for (row, column), cell in self.cells.items()}
        return replace(self, cells=cells, row_kind="")


def sheets_of(passages: Iterable[Passage], is_money: bool) -> Iterator[Sheet]:
    """Yield each table that one of the passages is a row of. `is_money` says what the claim is about."""
    seen: set[tuple[int, int]] = set()
    for passage in passages:
        grid = table_at(passage.document.text, passage.start)
        if grid and (key := (id(passage.document), grid.rows[0].span[0])) not in seen:
            seen.add(key)
            yield _sheet(passage, grid, is_money)


def are_alike(cells: Iterable[Cell]) -> bool:
    """Say whether they can be set against each other, as "2 TB" and "500 GB" cannot."""
    return len({(cell.figure.quantity.kind, cell.rest.removesuffix("s")) for cell in cells}) == 1


def keys_of(text: str) -> set[str]:
    """As `terms`, but "Hospital A" is not "Hospital B"."""
    letters = re.findall(r"(?:^|(?<=\w ))[A-Z](?![\w'’.])", text if len(text) == 1 else f"-{text}")
    return {
        stem(word) for word in words(text) if (word not in STOP_WORDS and len(word) > 1) or word.isdigit()
    } | {*letters}


def named(names: Iterable[Name], text: str) -> list[Name]:
    """Return those that `text` names best. One of a name's parts must be at least half there."""
    said = keys_of(text)

    def fit(name: Name) -> tuple[int, float]:
        parts = [keys for part in name if (keys := keys_of(_ASIDE.sub("", part)) or keys_of(part))]
        share = max((len(keys & said) / len(keys) for keys in parts), default=0)
        return (len(keys_of(" ".join(name)) & said), share) if share >= 0.5 else (0, 0.0)

    fits = {name: fit(name) for name in names}
    best = max(fits.values(), default=(0, 0))
    return [name for name, each in fits.items() if each == best and best[0]]


def _sheet(passage: Passage, grid: Grid, is_money: bool) -> Sheet:
    page = passage.document
    above = tuple(Passage(page, *span) for span in grid.above)
    captions = [
        HEADING_MARK.sub("", line.quote) for line in above if "|" not in line.quote and "\t" not in line.quote
    ]
    subject = ". ".join(
        dict.fromkeys(each.rstrip(".") for each in (page.title, passage.heading, *captions) if each)
    )
    corner = grid.rows[0].cells[0][0] if grid.rows[0].cells else ""
    units = f"{' '.join(captions)} {passage.heading} {corner}"
    if english.MONEY.search(units) and not is_money:
        units = ""
    cells: dict[tuple[Name, Name], Cell] = {}
    repeated = set()
    for row in grid.rows:
        for key, cell in _cells(
            replace(passage, start=row.span[0], end=row.span[1], lead_in=""), row, units, is_money
        ):
            if cells.setdefault(key, cell) is not cell:
                repeated.add(key)
    is_cut = page.snippet or (page.from_library and len(page.text) > _UNCUT_CHARS)
    # Where two cells have one name, neither can be meant.
    cells = {key: cell for key, cell in cells.items() if key not in repeated}
    return Sheet(cells, subject, above, grid.is_whole and not is_cut and not repeated, corner)


def _cells(
    passage: Passage, row: Row, units: str, is_money: bool
) -> Iterator[tuple[tuple[Name, Name], Cell]]:
    def is_label(header: str, text: str) -> bool:
        return bool(not _FIGURE.fullmatch(text) or (_TIME.fullmatch(text) and _YEAR_COLUMN.search(header)))

    name = tuple(text for header, text in row.cells if text and is_label(header, text))
    if not name and len(row.cells) > 1:
        name = (" ".join(row.cells[0]),)
    for header, text in row.cells:
        labels = f"{header} {name[0] if name else ''}"
        if not is_label(header, text) and (cell := _cell(passage, text, labels, units)):
            # The caption's scale is surely meant for money, and for a column that it names.
            is_meant = (is_money or keys_of(header) <= keys_of(units)) and "except" not in units
            yield (name, (header,)), replace(cell, is_scale_doubtful=False) if is_meant else cell


def _cell(passage: Passage, text: str, labels: str, units: str) -> Cell | None:
    found = _FIGURE.fullmatch(text)
    assert found
    spelled = "−" * bool(found["loss"]) + found["figure"]
    if _DECIMAL_COMMA.search(spelled):
        spelled = spelled.replace(".", "").replace(",", ".")
    if not (quantity := _only_quantity(spelled)):
        return None
    own, shared = (
        english.scale_in(labels),
        "" if english.NOT_SCALED.search(labels) else english.scale_in(units),
    )
    is_bare = spelled.endswith(quantity.numeral)
    scale = (own or shared) if is_bare and scale_of(quantity.numeral) == 1 else ""
    spelled = f"{spelled} {scale}".strip()
    if quantity.kind == "count" and is_bare:
        asides = [aside.split()[-1] for aside in _ASIDE.findall(f"{labels} {units}") if aside.strip()]
        measures = [*("%" * bool(english.PERCENT.search(labels))), *asides]
        tried = (f"{spelled} {measure}" for measure in measures)
        spelled = next((each for each in tried if (q := _only_quantity(each)) and q.kind != "count"), spelled)
        sign = _SIGN.search(labels) or (not english.NOT_SCALED.search(labels) and _SIGN.search(units))
        if sign and spelled.endswith(scale or quantity.numeral):
            spelled = re.sub(r"(?=\d)", sign[0], spelled, count=1)
    quantity = _only_quantity(spelled) or quantity
    rest = "()" if found["loss"] else f"has {spelled}"[quantity.end :].strip()
    figure = Figure(quantity, passage, found["figure"])
    return Cell(figure, spelled.replace(" %", "%"), bool(scale and not own), rest)


def _only_quantity(text: str) -> Quantity | None:
    # With a plural after it, "1950" is not read as a year.
    found = quantities(f"has {text} units")
    is_one = (
        found and len({each.start for each in found}) == 1 and not found[0].ends and found[0].kind != "date"
    )
    return found[0] if is_one else None
