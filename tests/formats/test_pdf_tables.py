import pytest
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, Table

from tests.support.pdfs import column, drawn, grid, lines_read, pages_read, typeset

BODY = ParagraphStyle("body", spaceBefore=10, spaceAfter=10)
ALL = (0, 0), (-1, -1)
RULINGS = {
    "none": [],
    "grid": [("GRID", *ALL, 0.5, "black")],
    "rows": [("LINEBELOW", *ALL, 0.5, "black")],
    "ends": [("LINEABOVE", (0, 0), (-1, 0), 1, "black"), ("LINEBELOW", (0, -1), (-1, -1), 1, "black")],
}
ALIGNMENTS = {
    "left": [],
    "right": [("ALIGN", (1, 0), (-1, -1), "RIGHT")],
    "centre": [("ALIGN", *ALL, "CENTER")],
    "figures right": [("ALIGN", (1, -3), (-1, -1), "RIGHT")],
}


@pytest.fixture(params=[(a, b) for a in RULINGS for b in ALIGNMENTS], ids=", ".join)
def style(request):
    return RULINGS[request.param[0]] + ALIGNMENTS[request.param[1]]


def between_paragraphs(table, *captions):
    before, after = "The ferries ran all year.", "Freight is counted apart."
    first, *found, last = lines_read(
        typeset(*(Paragraph(text, BODY) for text in (before, *captions)), table, Paragraph(after, BODY))
    )
    assert (first, last) == (before, after)
    return found


def test_blank_cells_keep_their_place(style):
    rows = [["Route", "2021", "2022", "2023"], ["Holm", "", "44", "48"], ["Tace", "1,088", "", "95"]]
    table = Table([*rows, ["Outer islands", "7", "(8)", ""]], [110, 90, 90, 90], style=style)
    assert between_paragraphs(table, "Table 1. Passengers", "(in thousands)") == [
        "Table 1. Passengers (in thousands)",
        "Route: Holm; 2022: 44; 2023: 48",
        "Route: Tace; 2021: 1,088; 2023: 95",
        "Route: Outer islands; 2021: 7; 2022: (8)",
    ]


@pytest.mark.parametrize("last", ["Children", "Pupils"])
def test_an_upper_header_covers_its_columns(style, last):
    rows = [["", "North", "", "South", ""], ["Route", "Adults", "Children", "Adults", last]]
    rows += [["Holm", "41", "4", "48", "5"], ["Tace", "88", "", "95", "12"], ["Orrin", "", "7", "", "9"]]
    table = Table(rows, [70] * 5, style=[*style, ("SPAN", (1, 0), (2, 0)), ("SPAN", (3, 0), (4, 0))])
    assert between_paragraphs(table) == [
        f"Route: Holm; North Adults: 41; North Children: 4; South Adults: 48; South {last}: 5",
        f"Route: Tace; North Adults: 88; South Adults: 95; South {last}: 12",
        f"Route: Orrin; North Children: 7; South {last}: 9",
    ]


@pytest.mark.parametrize("height", ["TOP", "MIDDLE", "BOTTOM"])
@pytest.mark.parametrize("ruling", RULINGS)
def test_a_wrapped_cell_stays_in_its_row(ruling, height):
    hull = "Covers damage to the hull in harbour, but not at sea or when the boat is hired out."
    theft = "Covers damage at sea, and theft where the boat was locked."
    rows = [["Plan", "Cover", "Monthly\nprice"], ["Basic", Paragraph(hull), "$12"]]
    rows += [["Plus", Paragraph(theft), "$30"], ["Full", "Everything", "$55"]]
    assert between_paragraphs(
        Table(rows, [60, 170, 60], style=[*RULINGS[ruling], ("VALIGN", *ALL, height)])
    ) == [
        f"Plan: Basic; Cover: {hull}; Monthly price: $12",
        f"Plan: Plus; Cover: {theft}; Monthly price: $30",
        "Plan: Full; Cover: Everything; Monthly price: $55",
    ]


@pytest.mark.parametrize("repeated", [0, 1])
@pytest.mark.parametrize("ruling", ["none", "grid"])
def test_a_table_keeps_its_header_and_units_over_the_page(ruling, repeated):
    rows = [[f"Town {n}", "5" if n < 9 else "", str(200 + n)] for n in range(80)]
    table = Table([["Town", "2022", "2023"], *rows], [90] * 3, style=RULINGS[ruling], repeatRows=repeated)
    pages = pages_read(typeset(Paragraph("People, in thousands", BODY), table))
    assert [page.split("\n")[0] for page in pages] == ["People, in thousands"] * 3
    assert [line for page in pages for line in page.split("\n")[1:]] == [
        f"Town: Town {n}; {'2022: 5; ' * (n < 9)}2023: {200 + n}" for n in range(80)
    ]


@pytest.mark.parametrize(
    ("rows", "lines"),
    [
        ([["Rent", "$950"], ["Deposit", "$1,900"]], ["Rent: $950", "Deposit: $1,900"]),
        (
            [
                ["Rank", "Remark"],
                ["1", "Ada Venn won by a full length"],
                ["2", "Bo Hale was close behind her"],
            ],
            ["1: Ada Venn won by a full length", "2: Bo Hale was close behind her"],
        ),
        (
            [["2019", "The firm opened its first shop."], ["2020", "The firm closed it for a year."]],
            ["2019: The firm opened its first shop.", "2020: The firm closed it for a year."],
        ),
        (
            [["number of beds in use", "40"], ["number of staff on duty", "12"], ["number of wards", "3"]],
            ["number of beds in use: 40", "number of staff on duty: 12", "number of wards: 3"],
        ),
    ],
)
def test_two_columns_of_labels_and_values_are_read_across(rows, lines):
    assert lines_read(drawn(grid([72, 250], 700, rows)))[-len(lines) :] == lines


def test_accounts_keep_their_groups_and_currency_signs():
    page = [(300, 700, "2023"), (400, 700, "2022"), (72, 686, "Revenue:"), (72, 644, "Costs:")]
    page += [
        (82, 672, "Fares " + "." * 40),
        (270, 672, "$"),
        (300, 672, "1,200"),
        (370, 672, "$"),
        (400, 672, "1,100"),
    ]
    page += [
        (82, 658, "Freight"),
        (309, 658, "300"),
        (415, 658, "—"),
        *grid([82, 309, 409], 630, [["Fuel", "410", "380"]]),
    ]
    assert lines_read(drawn(page)) == [
        "Revenue:",
        "Fares; 2023: $1,200; 2022: $1,100",
        "Freight; 2023: 300; 2022: —",
        "Costs:",
        "Fuel; 2023: 410; 2022: 380",
    ]


def test_a_numbered_list_is_not_a_table():
    page = column(72, 700, ["1.", "2.", "3."]) + column(
        100, 700, ["Pay the rent", "Mow the lawn", "Keep no pets"]
    )
    assert lines_read(drawn(page)) == ["1. Pay the rent", "2. Mow the lawn", "3. Keep no pets"]


def test_a_header_row_at_the_top_of_every_page_is_not_a_running_header():
    pages = [
        [["Item", "Colour", "Stock"], [fruit, "red", "yes"], ["pear", "", "no"]]
        for fruit in ("apple", "plum")
    ]
    assert pages_read(drawn(*(grid([72, 200, 330], 800, rows, 30) for rows in pages))) == [
        f"Item: {fruit}; Colour: red; Stock: yes\nItem: pear; Stock: no" for fruit in ("apple", "plum")
    ]
