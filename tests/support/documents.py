"""Small PDF and docx files for tests."""

import io

import docx
import pypdf
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject


def pdf_bytes(*pages, password=None):
    """Return a PDF with one page for each string, its lines as they are."""
    writer = pypdf.PdfWriter()
    font = _names(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica", Encoding="/WinAnsiEncoding")
    for text in pages:
        page = writer.add_blank_page(612, 792)
        shown = "".join(f"<{line.encode('cp1252').hex()}> Tj T* " for line in text.splitlines())
        content = DecodedStreamObject()
        content.set_data(f"BT /F1 11 Tf 14 TL 60 740 Td {shown}ET".encode())
        page.replace_contents(content)
        fonts = DictionaryObject({NameObject("/F1"): font})
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    output = io.BytesIO()
    writer.write(output)
    return output.getvalue()


def docx_bytes(fill):
    """Return a Word file after `fill(document)` has written it."""
    document = docx.Document()
    fill(document)
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()


def _names(**entries):
    return DictionaryObject({NameObject(f"/{key}"): NameObject(value) for key, value in entries.items()})
