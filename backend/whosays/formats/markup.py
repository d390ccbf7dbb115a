"""An HTML tree as lines of text."""

from collections import defaultdict

from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring

from whosays.errors import Unreadable
from whosays.formats.blocks import Block, Heading, Paragraph
from whosays.formats.hidden import drop_hidden
from whosays.formats.lines import clean_line, heading
from whosays.formats.plain import unwrap
from whosays.formats.rows import table_lines

# Both HTML's names and those of the tree that trafilatura returns, where a heading is "head".
_HEADINGS = frozenset("h1 h2 h3 h4 h5 h6 head".split())
_BLOCKS = _HEADINGS | frozenset(
    "address article aside blockquote body br caption center dd details div dl dt fieldset figcaption "
    "figure footer form header hr legend li main nav ol p pre section summary table td th tr ul "
    "cell item lb list quote row".split()
)
# A few merged cells can stand for a vast grid. Past these limits, cells are not repeated or not paired.
_MAX_CELLS = 300_000
_MAX_SPAN = 100
_MAX_REPEATED_CHARS = 200
_MAX_CELL_CHARS = 600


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
    page = parse_html(f"<html><body>{html}" if not html.strip() else html)
    prepare(page)
    return [Heading(line[2:]) if line.startswith("# ") else Paragraph(line) for line in text_lines(page)]


def prepare(page: HtmlElement) -> None:
    """Leave only what is shown, with tables and preformatted text rewritten as paragraphs."""
    drop_hidden(page)
    rewrite_blocks(page)


def rewrite_blocks(page: HtmlElement) -> None:
    for quotation in page.iter("q"):
        quotation.tag = "span"
    for block in [block for block in page.iter("pre") if next(block.iterancestors("pre"), None) is None]:
        replace_with_paragraphs(block, unwrap("".join(block.itertext())).split("\n"))
    if sum(_span(cell, "colspan") * _span(cell, "rowspan") for cell in page.iter("th", "td")) > _MAX_CELLS:
        return
    for table in [table for table in page.iter("table") if _holds_data(table)]:
        captions = [_inline_text(caption) for caption in table.findall("caption")]
        replace_with_paragraphs(table, captions + _table_lines(table))


def text_lines(root: HtmlElement) -> list[str]:
    lines: list[str] = []
    pieces: list[str] = []
    open_headings = 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        is_heading = element.tag in _HEADINGS
        if element.tag in _BLOCKS or element is root:
            if line := clean_line("".join(pieces)):
                lines.append(heading(line) if open_headings else line)
            pieces.clear()
        if event == "start":
            open_headings += is_heading
            pieces.append(element.text or "")
        else:
            open_headings -= is_heading
            pieces.append(element.tail or "")
    return lines


def _inline_text(element: HtmlElement) -> str:
    return " ".join(line.removeprefix("# ") for line in text_lines(element))


def replace_with_paragraphs(element: HtmlElement, lines: list[str]) -> None:
    element.tag, element.text = "div", None
    del element[:]
    for line in filter(None, lines):
        etree.SubElement(element, "p").text = line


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


def _table_lines(table: HtmlElement) -> list[str]:
    rows: list[list[str]] = []
    header_rows = 0
    # By row and column, the text of cells above that reach down.
    reaching: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for number, row in enumerate(table.iter("tr")):
        cells = list(row.iter("th", "td"))
        texts = reaching.pop(number, {})
        column = 0
        for cell in cells:
            text = _inline_text(cell)
            repeated = text if len(text) <= _MAX_REPEATED_CHARS else ""
            rows_below = range(number + 1, number + _span(cell, "rowspan"))
            for cell_text in [text] + [repeated] * (_span(cell, "colspan") - 1):
                while column in texts:
                    column += 1
                texts[column] = cell_text
                for below in rows_below:
                    reaching[below][column] = repeated
        rows.append([texts.get(column, "") for column in range(max(texts, default=-1) + 1)])
        is_header = all(cell.tag == "th" or not cell.text_content().strip() for cell in cells)
        if header_rows == number and (is_header or row.getparent().tag == "thead"):
            header_rows += 1
    has_row_labels = bool(table.xpath(".//tr[th and td]"))
    return [line for _, line in table_lines(rows, header_rows or (0 if has_row_labels else None))]


def _span(cell: HtmlElement, attribute: str) -> int:
    value = cell.get(attribute, "").strip()[:4]
    return min(max(int(value), 1), _MAX_SPAN) if value.isdecimal() else 1
