import pytest

from whosays.errors import BadInput
from whosays.formats import read_bytes

ROWS = ["town,people,founded", '"Orrin, Upper",340,1901', "Zoëville,56,1932"]
TEXT = "town: Orrin, Upper; people: 340; founded: 1901\ntown: Zoëville; people: 56; founded: 1932"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_source_table_reads_the_same_however_it_was_saved(encoding, delimiter):
    rows = [row.replace(",", delimiter).replace(f"{delimiter} ", ", ") for row in ROWS]
    saved = "\r\n".join([f"Towns{delimiter * 2}", "", *rows[:2], delimiter * 2, rows[2]])
    assert read_bytes(saved.encode(encoding), "a.CSV").text == f"Towns\n{TEXT}"


def test_decimal_commas_and_commas_in_prose_part_no_cells():
    assert read_bytes(b"town;rain\nOrrin;1,5\nVenn;2,5", "a.csv").text.endswith("town: Venn; rain: 2,5")
    prose = "It fell, at last.\nIt rose.\nIt stood.\nIt shone."
    assert read_bytes(prose.encode(), "a.csv").text == prose


def test_a_point_is_for_thousands_only_where_the_other_cells_say_so():
    def last_line(rain):
        return read_bytes(f"town;people;rain;day\nVenn;14.200;{rain};14.03.2020".encode(), "a.csv").text

    assert last_line("2,5") == "town: Venn; people: 14,200; rain: 2.5; day: 14.03.2020"
    assert last_line("2.5") == "town: Venn; people: 14.200; rain: 2.5; day: 14.03.2020"


def test_a_row_whose_values_would_stand_under_the_wrong_headings_is_named():
    with pytest.raises(BadInput, match="line 2 has more cells than line 1"):
        read_bytes("\n".join(ROWS).replace('"', "").encode(), "a.csv")


def test_a_table_that_its_headers_would_take_far_past_the_limit_is_refused_before_its_end_is_read():
    rows = f"{'Town' * 30},{'People' * 20}\n" + "a,1\n" * 100_000 + "too,many,1"
    with pytest.raises(BadInput, match="more than 10,000,000 characters"):
        read_bytes(rows.encode(), "a.csv")


def test_excels_first_line_names_the_delimiter():
    assert read_bytes(b"sep=,\ntown;ward,rain;mm\nOrrin;East,1;5", "a.csv").text.startswith(
        "town;ward: Orrin"
    )
    assert read_bytes(b"sep=^\ntown^rain\nOrrin^1,5", "a.csv").text == "town: Orrin; rain: 1,5"
