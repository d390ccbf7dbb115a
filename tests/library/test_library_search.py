import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.documents import pdf_bytes
from tests.support.stored import Indexing, write_corpus
from whosays.library import chunks, matching
from whosays.rank.passages import sentence_passages


def filler(start, count):
    return " ".join(
        f"Parcel {number} of barley left by cart that day." for number in range(start, start + count)
    )


def passage_with(document, words):
    [passage] = [passage for passage in sentence_passages(document) if words in passage.quote]
    return passage


@pytest.fixture
def index(store, folder):
    def index(*rows):
        Indexing(store, write_corpus(folder / "rows.jsonl", rows))
        return store.library

    return index


def test_the_best_match_comes_first(index):
    library = index(
        {"title": "Common", "text": "The lighthouse is white. The lighthouse is tall."},
        {"title": "Harrow Point", "text": "Its lighthouses were painted in 1874."},
        {"title": "Unrelated", "text": "This is what they were doing there."},
    )
    claim = "They were painting the Harrow Point lighthouse in 1901."
    assert [document.title for document in library.search(claim, 5)] == ["Harrow Point", "Common"]
    assert len(library.search(claim, 1)) == 1


def test_a_query_is_never_syntax(index):
    library = index({"text": "The ferry sank."})
    for query in (
        '"ferry',
        "NOT ferry",
        "text:ferry*)",
        "NEAR(ferry",
        "-ferry \0\ud83d 東京の",
        "ferry " * 9999,
    ):
        assert len(library.search(query, 5)) == 1, query
    for query in ("", "the of", '"" * ^', "bridge"):
        assert library.search(query, 5) == ()


def test_a_fact_on_the_last_page_is_found_with_its_page_number(store, folder):
    pages = [filler(page * 20, 20).replace(". ", ".\n") for page in range(40)]
    pages[11] += "\nThe keeper of the lighthouse was Ada Orrin."
    (folder / "report.pdf").write_bytes(pdf_bytes(*pages, "", "The lighthouse was first lit in 1874."))
    Indexing(store, folder)
    [document] = store.library.search("The lighthouse was lit in 1874.", 5)
    assert passage_with(document, "first lit").page == 42
    assert passage_with(document, "Ada Orrin").page == 12
    assert (document.title, document.url) == ("report.pdf", (folder / "report.pdf").as_uri())


def test_a_long_document_is_cut_to_its_matches_and_keeps_their_heading(index):
    text = (
        f"# Cargo\n{filler(0, 900)}\n# Harrow Point\n{filler(900, 300)} It was lit in 1874. {filler(0, 900)}"
    )
    [document] = index({"text": text}).search("Barley was lit in 1874.", 5)
    assert len(document.text) < 10_000
    assert passage_with(document, "lit in").heading == "Harrow Point"


def test_an_excerpt_gives_no_sentence_a_false_neighbour(index):
    story = " ".join(f"He sold lot {number} that day." for number in range(1000))
    [document] = index({"title": "Sales", "text": story}).search("5 500 995", 5)
    leaning = [passage for passage in sentence_passages(document) if passage.lead_in]
    assert len(leaning) > 200
    assert all(f"{passage.lead_in} {passage.quote}" in story for passage in leaning)
    starts = [chunk.text[:25] for chunk in chunks.split(story) if " 500 " in chunk.text]
    assert passage_with(document, starts[0].strip()).lead_in


def test_words_too_common_to_list_are_found_together(index, monkeypatch):
    monkeypatch.setattr(matching, "MAX_POSTINGS", 50)
    rows = [{"text": f"A {word} thing."} for word in ("red", "iron", "bridge") for _ in range(150)]
    library = index(*rows, {"text": "A red iron bridge."})
    assert library.search("The iron bridge is red.", 1)[0].text == "A red iron bridge."


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(["\f", "\n", "\n# Title\n", " ", "word " * 300, filler(0, 20) + " "]), max_size=30
    ),
    st.randoms(),
)
def test_chunks_add_up_and_keep_their_pages(pieces, chance):
    text = "".join(pieces)
    parts = list(chunks.split(text))
    assert chunks.join(parts, "Name") == (text, ())
    chosen = chance.sample(parts, min(2, len(parts)))
    marked = [chunks.Chunk(part.position, part.page, "", f"<{part.position}>{part.text}") for part in chosen]
    joined, _ = chunks.join(marked, "Name")
    for part in chosen:
        before = "".join(earlier.text for earlier in parts[: part.position])
        assert joined[: joined.index(f"<{part.position}>")].count("\f") == before.count("\f")
