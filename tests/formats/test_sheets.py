import datetime as dt

import pytest
from openpyxl.cell.rich_text import CellRichText, InlineFont, TextBlock
from openpyxl.comments import Comment
from openpyxl.styles import Font

from tests.support.office import lines_of, open_document_bytes, places_of, style, xlsx_bytes
from whosays.errors import BadInput
from whosays.formats.number_formats import shown_number
from whosays.schema import Place

STAFF = [["Branch", "Staff", "Vans"], ["Selby", 42, 7], ["Brack", None, 9]]
STAFF_LINES = ["Branch: Selby; Staff: 42; Vans: 7", "Branch: Brack; Vans: 9"]
STRUCK = 'style:text-line-through-style="solid"'


def xlsx_lines(rows, change=lambda sheet: None):
    return lines_of(xlsx_bytes(rows, change), "a.xlsx")


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.12, "0%", "12%"),
        (-0.0475, "0.0%", "-4.8%"),
        (12, '0"%"', "12%"),
        (0.1 + 0.2, "General", "0.3"),
        (1234567.0, "General", "1234567"),
        (1234.5, "[$€-407]#,##0.00", "€1,234.50"),
        (-880, "#,##0;[Red](#,##0)", "-880"),
        (-5, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_)', "-$5.00"),
        (2_500_000, '0.0,,"m"', "2.5m"),
        (1500, '[>=1000000]0.0,,"M";[>=1000]0.0,"K";0', "1.5K"),
        (-0.00012, "0.00E+00", "-1.20E-04"),
        (1.5, "# ?/?", "1.5"),
        (45019, "dd/mm/yy", "3 April 2023"),
        (45019, "yyyy-mm-dd hh:mm:ss", "3 April 2023"),
        (45019, "mmm-yy", "April 2023"),
        (0.5, "h:mm", "12:00"),
        (1.5, "[h]:mm", "36:00:00"),
    ],
)
def test_a_number_is_given_as_its_cell_shows_it(value, code, shown):
    assert shown_number(float(value), code) == shown


def test_a_row_keeps_its_formats_its_sheet_and_its_cells():
    def change(sheet):
        sheet.title, sheet["C3"].number_format = "North", "0%"

    data = xlsx_bytes(
        [[], [None, "Branch", "Margin", "Opened"], [None, "Selby", 0.12, dt.date(2004, 3, 4)]], change
    )
    assert places_of(data, "a.xlsx") == {
        "# North": Place(sheet="North"),
        "Branch: Selby; Margin: 12%; Opened: 4 March 2004": Place(sheet="North", cells="B3:D3"),
    }


def test_a_title_and_units_stand_above_a_merged_header():
    def merge(sheet):
        for cells in ("A1:C1", "B4:C4", "A4:A5"):
            sheet.merge_cells(cells)

    rows = [["Results"], ["(in thousands)"], [], ["Branch", "Sales"], [None, 2022, 2023], ["Selby", 12, 13]]
    assert xlsx_lines(rows, merge) == [
        "Results (in thousands)",
        "Branch: Selby; Sales 2022: 12; Sales 2023: 13",
    ]


@pytest.mark.parametrize(
    ("rows", "lines"),
    [
        ([["Units:", "thousands"], *STAFF], ["Units: thousands", *STAFF_LINES]),
        ([*STAFF, ["Figures in thousands"]], ["Figures in thousands", *STAFF_LINES, "Figures in thousands"]),
        (
            [["Branch", "Sales", "Margin"], [None, "£000", "%"], ["Selby", 42, 7]],
            ["Branch: Selby; Sales £000: 42; Margin %: 7"],
        ),
    ],
)
def test_units_stay_with_their_table_wherever_they_stand(rows, lines):
    assert xlsx_lines(rows) == lines


def test_each_table_of_a_sheet_has_its_own_header_but_a_blank_row_starts_none():
    beside = [["Town", "Rain", None, "Port", "Ships"], ["Orrin", 5, None, "Tace", 6]]
    assert xlsx_lines([*STAFF[:2], [], STAFF[2], [], ["Coast"], *beside]) == [
        *STAFF_LINES,
        "Coast",
        "Town: Orrin; Rain: 5",
        "Port: Tace; Ships: 6",
    ]


@pytest.mark.parametrize(
    ("between", "last_line"),
    [
        ([[], ["Brack", "closed", "closed"]], "Branch: Venn; Staff: 3; Vans: 4"),
        ([[], ["Brack", 1950, 2010]], "Branch: Venn; Staff: 3; Vans: 4"),
        ([[], ["Town", 2011, 2021]], "Town: Venn; 2011: 3; 2021: 4"),
        ([["Branch", "Doors", "Desks"]], "Branch: Venn; Doors: 3; Desks: 4"),
    ],
)
def test_a_row_without_figures_heads_a_new_table_only_if_it_looks_the_part(between, last_line):
    assert xlsx_lines([*STAFF[:2], *between, ["Venn", 3, 4]])[-1] == last_line


def test_what_is_hidden_struck_or_a_comment_is_not_live():
    def change(sheet):
        sheet.row_dimensions[4].hidden = sheet.column_dimensions["D"].hidden = True
        sheet["B3"], sheet["D2"] = 17, "draft"
        sheet["B3"].font, sheet["B2"].comment = Font(strike=True), Comment("Really 99", "Ada")
        sheet["A2"] = CellRichText("Selby", TextBlock(InlineFont(strike=True), " East"))
        old = sheet.parent.create_sheet("Old")
        old["A1"], old.sheet_state = "Selby has 99 staff.", "hidden"

    assert xlsx_lines([*STAFF, ["Venn", 1, 2]], change) == STAFF_LINES


def test_a_notes_mark_and_a_formula_without_a_value_pass_for_no_figure():
    marked = CellRichText("340", TextBlock(InlineFont(vertAlign="superscript"), "2"))
    assert xlsx_lines([STAFF[0], ["Selby", marked, "=B2*2"]]) == [
        "Branch: Selby; Staff: 340[2]; Vans: #UNCALCULATED!"
    ]


def test_a_csv_row_has_the_cells_that_a_spreadsheet_would_give_it():
    data = b'Towns\n\nTown,People,\n,2011,2021\n"Selby\nEast",14,16\nBrack,,8\n'
    assert {line: place.cells for line, place in places_of(data, "a.csv").items()} == {
        "Towns": "A1",
        "Town: Selby East; People 2011: 14; People 2021: 16": "A5:C5",
        "Town: Brack; People 2021: 8": "A6:C6",
    }


def cell(text="", marks=""):
    return f"<table:table-cell {marks}>{text and f'<text:p>{text}</text:p>'}</table:table-cell>"


def row(*cells, marks=""):
    inner = "".join(each if each.startswith("<table") else cell(each) for each in cells)
    return f"<table:table-row {marks}>{inner}</table:table-row>"


def ods_bytes(*rows, more="", styles=""):
    return open_document_bytes(
        "spreadsheet", f'<table:table table:name="Sheet1">{"".join(rows)}</table:table>{more}', styles
    )


@pytest.mark.parametrize(
    ("text", "kind", "value", "shown"),
    [
        ("12%", "percentage", 'value="0.12"', "12%"),
        ("0.12", "percentage", 'value="0.12"', "12%"),
        ("4,7 %", "percentage", 'value="0.047"', "4.7 %"),
        ("1.250 €", "currency", 'value="1250"', "1,250 €"),
        ("1.250", "float", 'value="1.25"', "1.250"),
        ("1.2M", "float", 'value="1200000"', "1.2M"),
        ("(880)", "float", 'value="-880"', "-880"),
        ("", "float", 'value="42"', "42"),
        ("03/04/24", "date", 'date-value="2024-03-04"', "4 March 2024"),
    ],
)
def test_an_ods_value_is_shown_without_the_doubts_of_its_language(text, kind, value, shown):
    valued = cell(text, f'office:value-type="{kind}" office:{value}')
    data = ods_bytes(row("Branch", "Town", "Value"), row("Selby", "Orrin", valued))
    assert lines_of(data, "a.ods") == [f"Branch: Selby; Town: Orrin; Value: {shown}"]


def test_an_ods_sheet_is_read_as_it_shows():
    data = ods_bytes(
        '<table:table-column table:number-columns-repeated="3"/>',
        '<table:table-column table:visibility="collapse"/>',
        row(cell(), marks='table:number-rows-repeated="2"'),
        row("Town", cell("People", 'table:number-columns-spanned="2"'), "<table:covered-table-cell/>"),
        row("", "2011", "2021"),
        row("Selby", cell("14", 'table:number-columns-repeated="2"'), "draft"),
        row("Venn", "1", "2", marks='table:visibility="filter"'),
        row(
            "Brack<office:annotation><text:p>Why?</text:p></office:annotation>",
            cell("9", 'table:style-name="out"'),
            "8",
        ),
        row(
            cell(marks='table:number-columns-repeated="16384"'), marks='table:number-rows-repeated="1048000"'
        ),
        more=f'<table:table table:name="Old" table:style-name="away">{row("Old news")}</table:table>',
        styles=style("out", "table-cell", STRUCK) + style("away", "table", 'table:display="false"'),
    )
    assert places_of(data, "a.ods") == {
        "Town: Selby; People 2011: 14; People 2021: 14": Place(sheet="Sheet1", cells="A5:C5"),
        "Town: Brack; People 2021: 8": Place(sheet="Sheet1", cells="A7:C7"),
    }


def test_a_cell_that_is_repeated_over_a_whole_sheet_is_refused():
    wide = cell("x", 'table:number-columns-repeated="999999999"')
    with pytest.raises(BadInput, match="more than 5,000,000 cells"):
        lines_of(ods_bytes(row(wide, marks='table:number-rows-repeated="999999999"')), "a.ods")
