import csv
import datetime as dt
import io
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whosays.batch.file import read_entries
from whosays.errors import BadInput
from whosays.formats.delimited import DELIMITERS, delimited_rows, split_lines
from whosays.pipeline.request_json import request_from_row

CLAIMS = ["Zoë’s café opened in 1932, a year late.", 'He said "no" to €1,200.', "It is red; the door is not."]
EXPECTED = [{"id": str(number), "claim": claim} for number, claim in enumerate(CLAIMS, 1)]


@pytest.fixture
def read(tmp_path):
    def read(content, name="claims.csv", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        entries = read_entries(str(tmp_path / name), **options)
        return [f"{e.unit} {e.number}: {e.problem}" if e.problem else e.body for e in entries]

    return read


def table(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def messy(heading):
    first, *rest = (["Ada", claim] for claim in CLAIMS)
    return [["Claims", ""], ["Statement, May 2024"], [], ["Who", heading], first, ["", ""], [], *rest]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("delimiter", "heading"), [(",", "claim"), (";", " STATEMENT"), ("\t", "Claim:")])
def test_a_table_reads_the_same_however_it_was_saved(read, encoding, delimiter, heading):
    assert read(table(messy(heading), delimiter).encode(encoding)) == EXPECTED


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "\r\n\r\n".join(CLAIMS).encode("utf-16")),
        ("a.txt", "# To check\n" + "".join(f"{n}.\t{claim}\n" for n, claim in enumerate(CLAIMS, 1))),
        ("a.txt", "```\n" + "\n".join(CLAIMS).replace(" ", "\xa0").replace("é", "e\u0301") + "\n```\n"),
        ("a.csv", "Statement, May 2024\nClaim\n" + "\n".join(CLAIMS)),
        ("a.csv", table([claim] for claim in CLAIMS).replace(CLAIMS[2], f'"{CLAIMS[2]}"')),
        ("unnamed", "sep=;\n" + table(messy("claim"), ";") + "Who;claim\n"),
        ("a.xlsx", workbook(notes=[["Read me"]], list=messy("Statement"), hidden=[["claim"], ["Old."]])),
        ("a.xlsx", workbook(list=[[None, claim] for claim in CLAIMS])),
    ],
    ids=lambda _: "",
)
def test_other_layouts_give_the_same_claims(read, name, content):
    assert read(content, name) == EXPECTED


@pytest.mark.parametrize(
    "line",
    [
        "Claims, the insurer says, have doubled.",
        "1. FC Köln won.",
        '"Never" was his word.',
        "[Video] It fell.",
    ],
)
def test_a_line_of_a_list_is_kept_whole(read, line):
    assert [body["claim"] for body in read(f"{line}\nIt rained.", "a.txt")] == [line, "It rained."]


@pytest.mark.parametrize(
    ("content", "name", "said"),
    [
        ("Claim,Statement\nA.,B.", "a.csv", r'both "Claim" \(column 1\) and "Statement" \(column 2\)'),
        ("id,claim,ID\n1,A.,2", "a.csv", 'two columns are headed "ID"'),
        ("id;text\n1;It rained.", "a.txt", "No column.*--column"),
        ("It rained, Ada\nIt fell, Bo", "a.csv", "No column.*--column"),
        ("Claims\nid,text\n1,It rained.", "a.csv", "may be a title"),
        (workbook(a=[["claim"], ["A."]], b=[["claim"], ["B."]]), "a.xlsx", '"a", "b".*--sheet'),
        (workbook(a=[["id", "text"], [1, "A."]]), "a.xlsx", "No column"),
        (workbook(a=[["claim"]])[:900], "a.xlsx", "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "a.xls", "not text or xlsx"),
    ],
    ids=lambda _: "",
)
def test_an_ambiguous_or_unreadable_file_is_named_as_such(read, content, name, said):
    with pytest.raises(BadInput, match=said):
        read(content, name)


def test_the_column_and_sheet_can_be_chosen(read):
    expected = [{"id": "1", "claim": "B."}]
    assert read("Claim,Statement\nA.,B.", column="statement") == expected
    assert read("Claim,Claim\nA.,B.", column="2") == expected
    assert read("sep=;\nA, and more.;B.", column="2") == expected
    assert read("7.json\tfalse\tB.\ta,b", "a.tsv", column="3") == expected
    assert read(workbook(a=[["claim"], ["A."]], b=[["claim"], ["B."]]), "a.xlsx", sheet="B") == expected


def test_a_bad_row_spoils_no_other(read):
    rows = ["id,claim,who", 'a,"It fell,Ada', "b,It rose, a lot,Bo", "c,It rose, a lot,"]
    rows += ['d,"Yes, twice." ,Cy', 'e,"Two\nlines.",Di', "f,#REF!,Ed"]
    a, b, c, d, e, f = read("\n".join(rows))
    assert [row["claim"] for row in (a, d, e)] == ['"It fell', "Yes, twice.", "Two\nlines."]
    assert b.startswith("Line 3: It has more cells")
    assert c.startswith("Line 4: It has more cells")
    assert f.startswith("Line 8: A formula has no value")


def test_a_sheets_numbers_dates_and_formulas(read):
    rows = [["ID", "Claim", "As of"], [7.0, "It fell.", dt.datetime(2024, 3, 5, 9)], [None, "=B2"]]
    first, second = read(workbook(list=rows), "a.xlsx")
    assert first == {"id": "7", "claim": "It fell.", "as_of": "2024-03-05"}
    assert second.startswith("Row 3: A formula has no value")


def test_a_sheets_errors_are_not_taken_for_empty_cells(read):
    rows = [[], [None, "id", "claim", "documents"], [None, 1, "#REF!"], [None, 2, "It fell.", "#N/A"]]
    rows.append([None, 1234567890123456, "It rose.", "One_x000D_\nTwo"])
    no_claim, no_source, whole = read(workbook(list=rows), "a.xlsx")
    assert no_claim.startswith("Row 3: A formula has no value (#REF!)")
    assert no_source.startswith("Row 4: A formula has no value (#N/A)")
    assert whole == {"id": "1234567890123456", "claim": "It rose.", "documents": [{"text": "One\nTwo"}]}


def changed_workbook(rows, change):
    book, data = openpyxl.load_workbook(io.BytesIO(workbook(list=rows))), io.BytesIO()
    change(book)
    book.save(data)
    return data.getvalue()


def test_an_id_keeps_the_zeros_that_its_sheet_shows(read):
    def pad(book):
        book["list"]["A2"].number_format = "0000"

    rows = [["id", "claim"], [7, "It fell."], [8, "It rose."]]
    assert [body["id"] for body in read(changed_workbook(rows, pad), "a.xlsx")] == ["0007", "8"]


def test_a_stray_cell_in_the_far_corner_does_not_fill_the_memory(read):
    data = changed_workbook(messy("claim"), lambda book: book["list"].cell(1_048_576, 16_384, "x"))
    assert read(data, "a.xlsx")[:3] == EXPECTED


def test_a_chart_on_a_sheet_of_its_own_is_passed_over(read):
    def add_chart(book):
        book.create_chartsheet().add_chart(openpyxl.chart.BarChart())

    assert read(changed_workbook(messy("claim"), add_chart), "a.xlsx") == EXPECTED


def test_columns_become_the_keys_of_a_request(read):
    heading = ["claim", "Page Title", "documents", "store", "date", "source", "reason"]
    rows = [
        ["A.", "Pier", "It fell.", "FALSE", "n/a", "https://a.example/", "Because."],
        ["B.", "", "[]"],
        ["C."],
    ]
    a, b, c = map(request_from_row, read(table([heading, *rows])))
    assert (a.page_title, a.documents[0].text, a.store, a.date) == ("Pier", "It fell.", False, None)
    assert (a.source_urls, a.reason, b.documents, c.documents) == ((), True, (), None)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["2024/3/5 09:30"], "2024-03-05"),
        (["Tue, March 5th, 2024"], "2024-03-05"),
        (["5-Sept-2024"], "2024-09-05"),
        (["05.03.2024"], "2024-03-05"),
        (["05/03/2024", "25/03/2024"], "2024-03-05"),
        (["05/03/2024", "3/25/2024"], "2024-05-03"),
        (["05/03/2024"], "the day or the month first"),
        (["05/03/2024", "25/03/2024", "3/25/2024"], "the day or the month first"),
        (["5/3/24"], "not a whole date"),
        (["45356"], "not a whole date"),
        (["2024-02-30"], "not a whole date"),
    ],
)
def test_a_date_is_read_or_refused_but_never_guessed(read, cells, expected):
    assert expected in str(read(table([["claim", "date"], *(["A.", cell] for cell in cells)]))[0])


def test_the_claims_key_in_json_may_be_in_any_case(read):
    rows = [
        {"Claim": "A."},
        {"STATEMENT": "B."},
        {"claim": "C.", "statement": "x"},
        {"Claim": "", "Statement": ""},
    ]
    *good, ambiguous = read("\n".join(map(json.dumps, rows)), "a.jsonl")
    assert [body["claim"] for body in good] == ["A.", "B.", "C."]
    assert 'Both "Claim" and "Statement"' in ambiguous


@settings(derandomize=True, deadline=None, database=None, max_examples=100)
@given(
    st.lists(st.lists(st.text('a ,;|\t"\n', max_size=5), max_size=3), max_size=4), st.sampled_from(DELIMITERS)
)
def test_any_table_that_was_written_is_read_back(rows, delimiter):
    trimmed = [[cell.strip() for cell in row] for row in rows]
    read_back = delimited_rows(split_lines(table(rows, delimiter)), delimiter)
    assert [row.cells for row in read_back] == list(filter(any, trimmed))
