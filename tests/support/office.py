"""Small xlsx, OpenDocument, pptx and epub files for tests."""

import io
import re
import zipfile

import openpyxl

from whosays.formats import read_bytes
from whosays.schema import Passage

_OPEN_DOCUMENT = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in {
        **{name: name for name in ("office", "style", "text", "table", "form", "field")},
        "draw": "drawing",
        "svg": "svg-compatible",
    }.items()
)
_OFFICE = "http://schemas.openxmlformats.org"
PRESENTATION = (
    f'xmlns="{_OFFICE}/presentationml/2006/main" xmlns:a="{_OFFICE}/drawingml/2006/main" '
    f'xmlns:r="{_OFFICE}/officeDocument/2006/relationships"'
)


def lines_of(data, name):
    return read_bytes(data, name).text.split("\n")


def places_of(data, name):
    """Return each line of the file with its place."""
    document = read_bytes(data, name)
    return {line[0]: Passage(document, *line.span()).place for line in re.finditer("[^\n\f]+", document.text)}


def zip_bytes(parts):
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return output.getvalue()


def xlsx_bytes(rows, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(output := io.BytesIO())
    return output.getvalue()


def open_document_bytes(kind, body, styles="", **parts):
    content = (
        f"<office:document-content {_OPEN_DOCUMENT}><office:automatic-styles>{styles}"
        f"</office:automatic-styles><office:body><office:{kind}>{body}</office:{kind}></office:body>"
        "</office:document-content>"
    )
    return zip_bytes(
        {"mimetype": f"application/vnd.oasis.opendocument.{kind}", "content.xml": content, **parts}
    )


def style(name, family, properties):
    return (
        f'<style:style style:name="{name}" style:family="{family}">'
        f"<style:text-properties {properties}/></style:style>"
    )


def links(**targets):
    """Each link's id is also its kind."""
    each = (
        f'<Relationship Id="{key}" Type="kinds/{key}" Target="{target}"/>' for key, target in targets.items()
    )
    return f"<Relationships>{''.join(each)}</Relationships>"


def pptx_bytes(*slides, hidden=(), **parts):
    """The slides' files are numbered backwards, as after the slides have been moved."""
    files = {f"s{at}": f"slides/slide{len(slides) - at}.xml" for at in range(len(slides))}
    listed = "".join(f'<sldId r:id="{key}"/>' for key in files)
    parts["ppt/presentation.xml"] = (
        f'<presentation {PRESENTATION}><sldIdLst>{listed}</sldIdLst><sldSz cx="900" cy="600"/></presentation>'
    )
    parts["ppt/_rels/presentation.xml.rels"] = links(**files)
    for number, (file, shapes) in enumerate(zip(files.values(), slides, strict=True), 1):
        shown = int(number not in hidden)
        parts[f"ppt/{file}"] = (
            f'<sld {PRESENTATION} show="{shown}"><cSld><spTree>{shapes}</spTree></cSld></sld>'
        )
    return zip_bytes(parts)


def shape(text, role="", x=0, marks=""):
    runs = text if text.startswith("<") else f"<a:r><a:t>{text}</a:t></a:r>"
    return (
        f'<sp><nvSpPr><cNvPr {marks}/><nvPr><ph type="{role}"/></nvPr></nvSpPr><spPr><a:xfrm>'
        f'<a:off x="{x}" y="0"/><a:ext cx="90" cy="60"/></a:xfrm></spPr>'
        f"<txBody><a:p>{runs}</a:p></txBody></sp>"
    )


def epub_bytes(chapters, head="", **parts):
    """`chapters` holds each file's name and body, in reading order."""
    items = "".join(
        f'<item id="{name}" href="text/{name.replace(" ", "%20")}" media-type="application/xhtml+xml"/>'
        for name in sorted(chapters)
    )
    spine = "".join(f'<itemref idref="{name}"/>' for name in chapters)
    parts["META-INF/container.xml"] = '<container><rootfile full-path="book/book.opf"/></container>'
    parts["book/book.opf"] = f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>"
    for name, body in chapters.items():
        parts[f"book/text/{name}"] = (
            '<?xml version="1.0" encoding="utf-8"?><html xmlns="http://www.w3.org/1999/xhtml">'
            f"<head><title/>{head}</head><body>{body}</body></html>"
        )
    return zip_bytes({"mimetype": "application/epub+zip", **parts})
