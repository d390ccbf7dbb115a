import pytest

from whosays.formats.rows import table_lines


@pytest.mark.parametrize(
    ("table", "last"),
    [
        ("Town,Staff\nBrack,\nSelby,42", "Town: Selby; Staff: 42"),
        ("Region,Town,Staff\nNorth,Brack,7\n,Selby,42", "Region: North; Town: Selby; Staff: 42"),
        # A row without a name is more often a total than the row above again.
        ("Town,Staff,Vans\nBrack,7,1\n,7,1", "Staff: 7; Vans: 1"),
        (
            "Town,People,\n,2011,2021\nSelby,14700,16900",
            "Town: Selby; People 2011: 14700; People 2021: 16900",
        ),
    ],
)
def test_each_value_stands_beside_its_headers(table, last):
    assert table_lines([row.split(",") for row in table.split("\n")])[-1][1] == last
