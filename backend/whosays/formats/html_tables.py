"""The cells of an HTML table, each in its row and column."""

from collections import defaultdict
from collections.abc import Callable

from lxml.html import HtmlElement

from whosays.formats.blocks import Table
from whosays.formats.grids import MAX_CELLS, MAX_SPAN, repeated, table_of
from whosays.schema import Place

_MAX_CELL_CHARS = 600
_TAGS_OF_ROLES = {"row": "tr", "cell": "td", "gridcell": "td", "columnheader": "th", "rowheader": "th"}


def name_tables(page: HtmlElement) -> None:
    """Give a table's tags to one that is built of other elements, and says so."""
    for table in page.xpath("//*[@role='table' or @role='grid'][not(.//table or .//tr)]"):
        table.tag = "table"
        for element in table.iterfind(".//*[@role]"):
            element.tag = _TAGS_OF_ROLES.get(element.get("role"), element.tag)


def data_tables(root: HtmlElement) -> set[HtmlElement]:
    if sum(_span(cell, "colspan") * _span(cell, "rowspan") for cell in root.iter("th", "td")) > MAX_CELLS:
        return set()
    return set(filter(_holds_data, root.iter("table")))


def read_table(table: HtmlElement, text_of: Callable[[HtmlElement], str], place: Place) -> Table:
    rows: list[list[str]] = []
    header_rows = 0
    # By row and column, the text of cells above that reach down.
    reaching: defaultdict[int, dict[int, str]] = defaultdict(dict)
    # A browser shows the foot last, wherever it is written.
    for number, row in enumerate(sorted(table.iter("tr"), key=lambda row: row.getparent().tag == "tfoot")):
        cells = list(row.iter("th", "td"))
        texts = reaching.pop(number, {})
        column = 0
        for cell in cells:
            text = text_of(cell)
            rows_below = range(number + 1, number + _span(cell, "rowspan"))
            for cell_text in [text] + [repeated(text)] * (_span(cell, "colspan") - 1):
                while column in texts:
                    column += 1
                texts[column] = cell_text
                for below in rows_below:
                    reaching[below][column] = repeated(text)
        rows.append([texts.get(column, "") for column in range(max(texts, default=-1) + 1)])
        is_header = all(cell.tag == "th" or not cell.text_content().strip() for cell in cells)
        if header_rows == number and (is_header or row.getparent().tag == "thead"):
            header_rows += 1
    has_row_labels = bool(table.xpath(".//tr[th and td]"))
    caption = " ".join(map(text_of, table.findall("caption")))
    return table_of(rows, header_rows or (0 if has_row_labels else None), caption, place)


def _holds_data(table: HtmlElement) -> bool:
    """Tables also lay out whole pages, and menus."""
    is_nested = table.find(".//table") is not None or any(
        next(cell.iterdescendants("th", "td"), None) is not None for cell in table.iter("th", "td")
    )
    if is_nested or table.get("role") in ("presentation", "navigation"):
        return False
    if table.find(".//th") is not None:
        return True
    sizes = [len(cell.text_content().strip()) for cell in table.iter("td")]
    linked = sum(len(link.text_content().strip()) for link in table.iter("a"))
    return len(sizes) > 1 and max(sizes) <= _MAX_CELL_CHARS and linked < 0.8 * sum(sizes)


def _span(cell: HtmlElement, attribute: str) -> int:
    value = cell.get(attribute, "").strip()[:4]
    return min(max(int(value), 1), MAX_SPAN) if value.isdecimal() else 1
