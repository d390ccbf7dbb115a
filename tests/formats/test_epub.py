import pytest

from tests.support.office import epub_bytes, lines_of, places_of
from whosays.errors import BadInput


def encrypting(part):
    return {"META-INF/encryption.xml": f'<encryption><CipherReference URI="{part}"/></encryption>'}


def test_chapters_come_in_reading_order_and_are_named():
    data = epub_bytes({"z one.xhtml": "<h1>Zoë</h1><p>It opened.</p>", "a.xhtml": "<script/><p>It fell.</p>"})
    assert [(line, place.anchor) for line, place in places_of(data, "a.epub").items()] == [
        ("# Zoë", "z one.xhtml"),
        ("It opened.", "z one.xhtml"),
        ("It fell.", "a.xhtml"),
    ]


def test_a_printed_pages_number_and_what_a_style_sheet_hides_are_left_out():
    body = '<p>It took <span epub:type="pagebreak">17</span>340 carts.</p><p class="draft">It fell.</p>'
    head = '<link rel="stylesheet" href="../book.css"/>'
    data = epub_bytes({"a.xhtml": body}, head, **{"book/book.css": ".draft { display: none }"})
    assert lines_of(data, "a.epub") == ["It took 340 carts."]


def test_drm_is_named_but_an_encrypted_font_is_none():
    chapters = {"a.xhtml": "<p>It fell.</p>"}
    assert lines_of(epub_bytes(chapters, **encrypting("book/font.otf")), "a.epub") == ["It fell."]
    with pytest.raises(BadInput, match="locked by DRM"):
        lines_of(epub_bytes(chapters, **encrypting("book/text/a.xhtml")), "a.epub")
