"""What holds for all of the office, book and mail formats."""

import tracemalloc

import pytest

from tests.support.office import epub_bytes, open_document_bytes, pptx_bytes, shape, xlsx_bytes, zip_bytes
from tools.standin import Response
from whosays.cli import main
from whosays.errors import BadInput
from whosays.formats import read_bytes, read_file
from whosays.pipeline.store import Store
from whosays.retrieve.given import GivenRetriever
from whosays.runtime.trace import Trace
from whosays.schema import Claim
from whosays.settings import load_settings

SAID = "The pier fell in 1931."
PARAGRAPH = f"<text:p>{SAID}</text:p>"
ROW = f"<table:table-row><table:table-cell>{PARAGRAPH}</table:table-cell></table:table-row>"
ZIPPED = {
    "xlsx": xlsx_bytes([[SAID]]),
    "ods": open_document_bytes("spreadsheet", f"<table:table>{ROW}</table:table>"),
    "odt": open_document_bytes("text", PARAGRAPH),
    "pptx": pptx_bytes(shape(SAID)),
    "epub": epub_bytes({"a.xhtml": f"<p>{SAID}</p>"}),
}
FILES = ZIPPED | {"eml": f"MIME-Version: 1.0\n\n{SAID}".encode()}


@pytest.mark.parametrize("suffix", FILES)
def test_it_is_known_by_its_bytes_under_any_name_or_address(suffix, settings, web):
    assert {read_bytes(FILES[suffix], name).text for name in (f"a.{suffix}", "a.txt", "a")} == {SAID}
    web.responses["download"] = Response(FILES[suffix], "application/octet-stream")
    [page] = GivenRetriever(settings, (), (web.url("download"),)).retrieve(Claim("It fell."), Trace())
    assert page.text == SAID


def test_the_library_finds_each_in_a_folder(tmp_path):
    (folder := tmp_path / "papers").mkdir()
    for suffix, data in FILES.items():
        (folder / f"a.{suffix}").write_bytes(data)
    assert main(["library", "add", str(folder)]) == 0
    found = Store(load_settings()).library.search("pier", 10)
    assert {each.title: each.text for each in found} == {f"a.{suffix}": SAID for suffix in FILES}


@pytest.mark.parametrize("suffix", ZIPPED)
def test_a_zip_is_read_whichever_format_its_name_gives_and_refused_if_cut_short(suffix):
    assert read_bytes(ZIPPED[suffix], "a.docx").text == SAID
    with pytest.raises(BadInput, match="cut short"):
        read_bytes(ZIPPED[suffix][:-30], f"a.{suffix}")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (open_document_bytes("text", "<text:p>"), "damaged odt"),
        (zip_bytes({"ppt/presentation.xml": "<"}), "damaged pptx"),
        (open_document_bytes("text", "", **{"META-INF/manifest.xml": "<encryption-data/>"}), "password"),
        (zip_bytes({"notes.txt": SAID}), "zip archive"),
    ],
    ids=range(4),
)
def test_a_zip_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(BadInput, match=cause):
        read_bytes(data, "a")


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.csv"])
def test_a_text_far_past_the_limit_is_refused_before_it_is_decoded(name):
    data = f"{SAID}\n".encode() * 2_000_000
    tracemalloc.start()
    try:
        with pytest.raises(BadInput, match="more than 10,000,000 characters"):
            read_bytes(data, name)
        assert tracemalloc.get_traced_memory()[1] < len(data) / 2
    finally:
        tracemalloc.stop()


def test_the_library_takes_a_file_that_is_too_long_for_a_source(tmp_path):
    # Soft hyphens count towards the limit, and leave nothing to index.
    (path := tmp_path / "a.txt").write_bytes(SAID.encode() + "\xad".encode() * 10_000_000)
    with pytest.raises(BadInput, match="more than 10,000,000 characters"):
        read_file(path)
    assert main(["library", "add", str(path)]) == 0


def test_spaces_and_pictures_do_not_count_towards_the_limit():
    text = f"{SAID}{' ' * 40}![](data:image/png;base64,{'A' * 80})"
    assert read_bytes(text.encode(), "a.md", max_characters=60).text == SAID
    with pytest.raises(BadInput, match="more than 60 characters"):
        read_bytes(SAID.encode() * 4, "a.md", max_characters=60)
