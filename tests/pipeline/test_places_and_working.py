"""A quote's place and a sum's working, from the reader's document to what is printed and stored."""

from dataclasses import replace

import pytest

from tests.support.stored import Indexing
from whosays import CheckRequest, Document, Pipeline, Result
from whosays.batch.cells import result_cells
from whosays.cli.report import Report
from whosays.formats.blocks import Paragraph, Table, document_of
from whosays.pipeline.wording import address_of, basis_of, place_of
from whosays.rank.passages import sentence_passages
from whosays.retrieve.memory import Memory
from whosays.schema import Claim, Evidence, Operand, Place, Working

RENTS = "Rents rose by 50%."
OLD = Evidence("Rent was $1,000.", "", "rents.xlsx", "refutes", sheet="Flats", cells="A2:B2")
NEW = Evidence("Rent is $1,050.", "https://example.org/rents", "Rents", "refutes", anchor="this year")
SUM = Working(
    "$1,000 to $1,050 is +5%; the claim says +50%", (Operand("$1,000", 1), Operand("$1,050", 2)), False, True
)
REFUTED = Result("1", RENTS, RENTS, "done", verdict="refuted", evidence=(OLD, NEW), working=SUM)


def printed(result, capsys):
    Report().print_news(result)
    return capsys.readouterr().out


def test_the_report_and_the_batch_file_show_the_working_and_the_places(capsys):
    for text in (printed(REFUTED, capsys), " ".join(result_cells(REFUTED, "").values())):
        assert "Working: $1,000 [1] to $1,050 [2] is +5%; the claim says +50%." in text
        assert "sheet Flats, cells A2:B2" in text
        assert "https://example.org/rents#this%20year" in text


def test_in_a_selection_the_operands_cite_the_quotes_as_they_are_numbered_through(capsys):
    whole = replace(REFUTED, working=None, evidence=(OLD, NEW) * 2, parts=(REFUTED, REFUTED))
    for text in (printed(whole, capsys), result_cells(whole, "")["notices"]):
        assert "$1,000 [3] to $1,050 [4]" in text


@pytest.mark.parametrize(
    ("text", "operands", "expected"),
    [
        ("In 2020, 20.5 and 20 + 20", ["20", "20"], "In 2020, 20.5 and 20 [1] + 20 [2]."),
        ("1,000 (thousands) is more", ["one million"], "1,000 (thousands) is more [1]."),
    ],
)
def test_a_sum_that_does_not_decide_is_a_note_that_cites_each_operand(text, operands, expected):
    cited = tuple(Operand(operand, number) for number, operand in enumerate(operands, 1))
    [line] = basis_of(replace(REFUTED, working=Working(text, cited, True, decides=False)))
    assert line == f"Only a note, as these figures may be about something else: {expected}"


def test_each_kind_of_place_has_its_words():
    plain = Evidence("A quote.", "", "a.html", "neutral")
    assert place_of(plain) == ""
    assert place_of(replace(plain, title="Talk.PPTX", page=3)) == "slide 3"
    assert place_of(replace(plain, cells="B7")) == "cell B7"
    assert place_of(replace(plain, anchor="fees")) == "at #fees"
    assert address_of(replace(NEW, url="file:///rows.jsonl#row-2")) == "file:///rows.jsonl#row-2"


def test_a_computed_result_reaches_the_history_with_its_quotes(pipeline):
    source = Document("The average rent in Tarn rose from $1,000 to $1,050.")
    request = CheckRequest(
        "The average rent in Tarn rose by 50%.", documents=(source,), as_source=True, reason=False
    )
    pipeline.store.history.save(request, pipeline.check(request, check_id="a"))
    saved = pipeline.store.history.get("a")
    operands = saved["working"]["operands"]
    assert [each["text"] for each in operands] == ["$1,000", "$1,050"]
    assert all(each["text"] in saved["evidence"][each["evidence"] - 1]["quote"] for each in operands)


@pytest.fixture
def ledger():
    rows = [("Barge", "Cargo"), *((f"Heron {number}", f"{number} sacks") for number in range(2, 900))]
    rows[700] = ("Kittiwake", "17 barrels")
    places = [Place(2, "Barges", f"A{number}:B{number}") for number in range(1, 900)]
    blocks = [
        Paragraph("The wharf opened in 1902.", Place(1, anchor="wharf")),
        Table(rows, 1, row_places=places),
    ]
    return replace(document_of(blocks, pages=3), title="ledger", unread_pages=(3,))


@pytest.fixture
def indexing(ledger, store, folder, monkeypatch):
    # No one format has every kind of place.
    monkeypatch.setattr("whosays.library.indexer.read_file", lambda *_: ledger)
    (folder / "ledger.txt").touch()
    return Indexing(store, folder)


def test_places_and_unread_pages_survive_the_cache(ledger, store, settings):
    memory = Memory(store.cache_for("a", read=True, write=True), settings, Claim("Anything."))
    memory.keep_page("address", ledger)
    assert memory.page("address") == ledger


@pytest.mark.parametrize("query", ["Kittiwake barrels", "wharf Kittiwake", "Heron 333"])
def test_each_sentence_of_a_library_excerpt_keeps_its_place(ledger, indexing, store, query):
    [found] = store.library.search(query, 5)
    places = {passage.quote: passage.place for passage in sentence_passages(found)}
    assert 0 < len(found.text) < len(ledger.text) / 2
    assert places.items() <= {passage.quote: passage.place for passage in sentence_passages(ledger)}.items()


def test_the_library_names_unread_pages_when_it_indexes_and_when_it_is_used(indexing, settings, models):
    assert "little or no text on 1 of its 3 pages (3)" in indexing.notices[0]
    pipeline = Pipeline(replace(settings, sources=("library",)), models)
    result = pipeline.check(CheckRequest("The wharf opened in 1902.", reason=False))
    assert "Could not read the pictures on page 3 of ledger." in result.notices
    assert (result.evidence[0].page, result.evidence[0].anchor) == (1, "wharf")
