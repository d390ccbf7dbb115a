import io
import random
import textwrap
import zipfile

import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tests.support.documents import docx_bytes, pdf_bytes
from whosays.errors import BadInput
from whosays.formats import read_bytes, read_file
from whosays.formats.decoding import decode_text
from whosays.schema import Passage
from whosays.text.sentences import sentences

PARAGRAPHS = [
    "The café on the Orrin Bridge opened in 1932 – a year after Mayor Ada Venn laid the first stone. "
    "It’s said to have cost £4,000, which Dr. Hale of Porthaven paid out of her own pocket.",
    "Tolls ended in 1961.",
]
TEXT = "\n".join(PARAGRAPHS)


def text_of(content, name):
    return read_bytes(content if isinstance(content, bytes) else content.encode(), name).text


def wrapped(width):
    return "\n\n".join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS)


def zipped(name):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        archive.writestr(name, "<a/>")
    return output.getvalue()


def picture(file_format):
    output = io.BytesIO()
    Image.new("RGB", (60, 80), "white").save(output, file_format)
    return output.getvalue()


def test_a_file_is_known_by_its_name_and_uri(tmp_path):
    path = tmp_path / "my notes.html"
    path.write_text("<title>Other</title><p>Plums are sour.</p>")
    document = read_file(path)
    assert (document.title, document.url, document.text) == (path.name, path.as_uri(), "Plums are sour.")
    assert read_bytes(b"Plums.", "a.txt").url == ""


@pytest.mark.parametrize("name", ["a.txt", "a.MD"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_any_encoding_and_line_end_gives_the_same_text(name, line_end, encoding):
    assert text_of(wrapped(72).replace("\n", line_end).encode(encoding), name) == TEXT


def test_decoding_survives_wrong_labels_and_stray_bytes():
    assert decode_text("café".encode(), "iso-8859-1") == "café"
    assert decode_text("“café”".encode("cp1252"), "utf-8") == "“café”"
    assert decode_text(b"caf\xe9 \\n", "unicode-escape") == "café \\n"
    assert decode_text("“café” ".encode() + b"\xff") == "“café” \ufffd"
    russian = "Этот мост открыли весной, и с тех пор по нему каждый день ходят жители нашего города."
    assert decode_text(russian.encode("cp1251")) == russian


def test_no_sentence_stays_broken_at_any_wrapping_width():
    for width in range(40, 121):
        assert sentences(text_of(wrapped(width), "a.txt")) == sentences(TEXT), width


@pytest.mark.parametrize(
    "lines",
    [
        "The Orrin Bridge opened to traffic in 1932.\nThe Tace ferry stopped running in 1933.",
        "Ada Venn was the mayor of Porthaven\nTom Hale was the builder of the bridge",
        "Steps\n1. Pick the plums while they are firm\n2. Boil them with an equal weight of sugar",
        "apples\npears\nplums",
    ],
)
def test_separate_lines_stay_separate(lines):
    assert text_of(lines, "a.txt") == lines


def test_line_break_hyphens_are_mended_and_real_ones_kept():
    lines = "The well-\nknown sus-\npension bridge of 1930-\n1932 is toll-\nfree, and toll-free for good."
    expected = "The well-known suspension bridge of 1930-1932 is toll-free, and toll-free for good."
    assert text_of(lines, "a.txt") == expected


def test_markdown_loses_its_markup():
    markdown = """\
        ---
        draft: true
        ---
        Orrin *Bridge*
        ==============
        It is **410 m** long, says [the council](https://a.test/x "tip"), and
        ~~not~~ `toll_free` &amp; open.<!-- unseen -->

        - First item
          runs on.
        - Second ![photo](a.png)

        > A quotation.

        | Town | People |
        |------|-------:|
        | Tace | 4,100  |
        """
    assert text_of(textwrap.dedent(markdown), "a.md").split("\n") == [
        "# Orrin Bridge",
        "It is 410 m long, says the council, and toll_free & open.",
        "First item runs on.",
        "Second",
        "A quotation.",
        "Town: Tace; People: 4,100",
    ]


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_stray_spaces_colour_codes_and_controls_leave_no_trace(name):
    assert (
        text_of("\x1b[32mThe plums\x1b[0m of  \nTace\x00 are so\u200bur.  \n", name)
        == "The plums of Tace are sour."
    )


def test_a_pdf_keeps_its_pages_and_whole_sentences():
    data = pdf_bytes(wrapped(70) + "\n1", "", "The deck was replaced\n3", "in 1988. It was painted too.")
    document = read_bytes(data, "report.pdf")
    assert document.text.split("\f") == [TEXT, "", "The deck was replaced in 1988.", "It was painted too."]
    start = document.text.index("It was painted")
    assert Passage(document, start, start + 5).page == 4


def test_a_pdf_locked_only_against_printing_is_read():
    assert text_of(pdf_bytes("Plums are sour.", password=""), "a.pdf") == "Plums are sour."


def test_a_docx_is_read_in_order_as_word_shows_it():
    def fill(document):
        document.add_heading("Towns", 1)
        table = document.add_table(2, 2)
        for cell, text in zip(table._cells, ["Town", "People", "Tace", "4,100"], strict=True):
            cell.text = text
        paragraph = document.add_paragraph("It opened in ")
        paragraph.add_run("secret ").font.hidden = True
        for change in (
            "<w:del {}><w:r><w:delText>1923</w:delText></w:r></w:del>",
            "<w:ins {}><w:r><w:t>1932.</w:t></w:r></w:ins>",
        ):
            paragraph._p.append(parse_xml(change.format(nsdecls("w"))))

    assert text_of(docx_bytes(fill), "a.docx") == "# Towns\nTown: Tace; People: 4,100\nIt opened in 1932."


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_the_end_of_a_long_source_is_kept(name):
    filler = "The river runs past the town and on to the sea, " * 10 + "as ever.\n\n"
    assert text_of(filler * 2000 + "The last toll was 3p.", name).endswith("The last toll was 3p.")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("scan.pdf", picture("PDF"), "scanned.*OCR"),
        ("locked.pdf", pdf_bytes("Plums.", password="x"), "password"),
        ("cut.pdf", pdf_bytes("Plums.")[:200], "damaged"),
        ("fake.pdf", b"<html>Not found</html>", "damaged"),
        ("cut.docx", docx_bytes(lambda document: None)[:2000], "damaged"),
        ("blank.docx", docx_bytes(lambda document: None), "no text"),
        ("locked.docx", b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
        ("sheet.xlsx", zipped("xl/workbook.xml"), "no text"),
        ("photo.png", picture("PNG"), "binary"),
        ("noise.txt", random.Random(1).randbytes(5000), "binary"),
        ("zeros.txt", bytes(5000), "binary|no text"),
        ("empty.txt", b"", "empty"),
        ("blank.md", b"\xef\xbb\xbf \r\n", "no text"),
        ("deep.html", b"<div>" * 100_000 + b"Far down.", "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_named_with_the_cause(name, data, message):
    with pytest.raises(BadInput, match=f"^Cannot read {name}: .*({message})"):
        read_bytes(data, name)


def test_a_missing_file_or_a_folder_says_so(tmp_path):
    with pytest.raises(BadInput, match=r"gone\.txt: there is no such file"):
        read_file(tmp_path / "gone.txt")
    with pytest.raises(BadInput, match="it is a folder"):
        read_file(tmp_path)


PIECES = (
    "<table> <tr> <th> <td> </td> <pre> <p> </p> <h1> <head> <br> | - # 1. ``` word Word. \x1b \ufffe".split()
)


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(
    st.lists(st.sampled_from([*PIECES, " ", "\n", "\f"]) | st.text(max_size=3), max_size=25),
    st.sampled_from(["a.txt", "a.md", "a.html"]),
)
def test_any_text_gives_tidy_lines_or_bad_input(pieces, name):
    try:
        text = text_of("".join(pieces), name)
    except BadInput:
        return
    for line in text.split("\n"):
        assert line == " ".join(line.split()) != ""
        assert min(line) >= " "
