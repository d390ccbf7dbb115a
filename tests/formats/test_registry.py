"""A format is one module and one entry of the table."""

import base64
from dataclasses import replace

import pytest

from tests.support.documents import pdf_bytes
from tools import openapi
from tools.standin import Response
from whosays.cli import main
from whosays.errors import BadInput, Unreadable
from whosays.formats import read_bytes, read_file
from whosays.formats.content import Content
from whosays.formats.registry import FORMATS, Format, read_content
from whosays.pipeline.request_json import request_from_json
from whosays.pipeline.store import Store
from whosays.retrieve.given import GivenRetriever
from whosays.runtime.trace import Trace
from whosays.schema import Claim
from whosays.settings import load_settings

MODULE = """
from whosays.schema import Document

def read(content, whole):
    return Document(content.data.removeprefix(b"\\0TOY").decode()[::-1])
"""
SAID = "The pier fell in 1931."
TOY = b"\0TOY" + SAID[::-1].encode()


@pytest.fixture
def toy_format(tmp_path, monkeypatch):
    (tmp_path / "toy_format.py").write_text(MODULE)
    monkeypatch.syspath_prepend(tmp_path)
    FORMATS.append(Format("Toy", "toy_format", (".toy",), signature=b"\0TOY"))
    yield
    FORMATS.pop()


def test_a_new_format_is_read_as_a_source_and_named_in_messages(toy_format, tmp_path):
    (tmp_path / "a.toy").write_bytes(TOY)
    assert read_file(tmp_path / "a.toy").text == read_bytes(TOY, "misnamed.txt").text == SAID
    with pytest.raises(BadInput, match="not what its name says"):
        read_bytes(b"Plain text.", "a.toy")
    with pytest.raises(BadInput, match=r"Give a text, Markdown, HTML, .* or Toy file"):
        read_bytes(b"", "a.txt")


def test_a_new_format_is_read_in_a_request_and_named_in_the_api(toy_format):
    file = {"name": "a.toy", "data": base64.b64encode(TOY).decode()}
    assert request_from_json({"claim": "It fell.", "files": [file]}).documents[0].text == SAID
    assert "epub, eml or Toy file" in str(openapi.describe_api())


def test_a_new_format_is_read_where_it_is_fetched(toy_format, settings, web):
    web.responses["pier"] = Response(TOY, "application/octet-stream")
    [page] = GivenRetriever(settings, (), (web.url("pier"),)).retrieve(Claim("It fell."), Trace())
    assert page.text == SAID


def test_its_entry_says_whether_a_format_is_read_as_a_search_result(toy_format):
    assert read_content(Content(TOY, "pier"), whole=False).text == SAID
    FORMATS[-1] = replace(FORMATS[-1], in_results=False)
    with pytest.raises(Unreadable, match="not a page"):
        read_content(Content(TOY, "pier", "application/x-toy"), whole=False)


def test_a_new_format_is_read_in_a_folder_of_the_library(toy_format, tmp_path, capsys):
    (folder := tmp_path / "papers").mkdir()
    (folder / "a.toy").write_bytes(TOY)
    (folder / "b.csv").write_text("pier,fell")
    assert main(["library", "add", str(folder)]) == 0
    assert [found.text for found in Store(load_settings()).library.search("pier", 5)] == [SAID]
    assert ".eml .toy .jsonl" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("data", "name", "media_type", "text"),
    [
        (pdf_bytes("It *fell*."), "a.html", "text/html", "It *fell*."),
        (b"<html><p>It *fell*.", "a.md", "text/plain", "It *fell*."),
        (b"<p>It *fell*.", "a.md", "text/html", "It *fell*."),
        (b"It *fell*.", "a.md", "text/plain", "It fell."),
        (b"It *fell*.", "a.pdf", "text/plain", "It *fell*."),
    ],
    ids=range(5),
)
def test_the_bytes_count_for_more_than_the_header_and_that_than_the_name(data, name, media_type, text):
    assert read_content(Content(data, name, media_type), whole=True).text == text
