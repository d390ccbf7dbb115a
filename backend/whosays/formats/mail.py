"""A saved e-mail: its headers, its sender's own words, and the documents that are attached to it."""

import codecs
import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import replace
from email import message_from_bytes, policy
from email.errors import StartBoundaryNotFoundDefect
from typing import Any

from whosays.errors import Unreadable
from whosays.formats.archive import refusing_damage
from whosays.formats.blocks import Block, Heading, Paragraph, document_of
from whosays.formats.content import Content
from whosays.formats.lines import clean_line, heading
from whosays.formats.registry import FORMATS, read_content
from whosays.formats.replies import is_reply, own_html, own_text
from whosays.schema import PAGE_BREAK, Document, Place

_MAX_ATTACHMENTS = 20
# The parser takes time and memory by the line. This is some 50 MB of attachments in base64.
_MAX_LINES = 700_000
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_LOCKED = ("it is encrypted or sealed", "Copy its text from your mail program, and give that.")
_PADDED = re.compile(rb"(=|printable|base64)[ \t]++(?=\r?\n)")
_SOFT_BREAK = re.compile(r"^(?!>|-- $)(.*) \n(?!>|\n)", re.M)
_TAG = re.compile(rb"<[^<>]*>")
_BODIES = ("text/plain", "text/html")


def read(content: Content, whole: bool) -> Document:
    data = _as_sent(content)
    if data.count(b"\n") > _MAX_LINES:
        raise Unreadable(
            f"it has more than {_MAX_LINES:,} lines", "Save the attachment that matters, and give that."
        )
    with refusing_damage("eml"):
        message = message_from_bytes(data, policy=policy.default)
        attachments: list[Any] = []
        document = document_of(_message(message, content, attachments))
        document = replace(document, unread_attachments=tuple(map(_name, attachments[_MAX_ATTACHMENTS:])))
        for part in attachments[:_MAX_ATTACHMENTS]:
            document = _with_attachment(document, part, content)
            content.refuse_longer(len(document.text))
        return replace(document, title=str(message["subject"] or ""), published=_day(message))


def _as_sent(content: Content) -> bytes:
    """Undo what an editor does to the file, and what servers add to the ends of its lines."""
    is_wide = content.data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    data = content.prose(whole=True).encode() if is_wide else content.data.removeprefix(codecs.BOM_UTF8)
    return _PADDED.sub(rb"\1", (data if b"\n" in data else data.replace(b"\r", b"\n")).lstrip())


def _message(message: Any, content: Content, attachments: list[Any]) -> Iterator[Block]:
    yield Heading(str(message["subject"] or ""))
    yield from (Paragraph(f"{name}: {message[name]}") for name in ("From", "To", "Cc") if message[name])
    if day := _day(message):
        yield Paragraph(f"Date: {day.day} {day:%B %Y}")
    for part in _shown_parts(message):
        if part.get_content_type() == "message/rfc822":
            yield from _message(part.get_payload(0), content, attachments)
        elif part.get_content_type() in _BODIES and not part.is_attachment():
            yield from _body(part, message, content)
        elif any(_name(part).lower().endswith(each.suffixes) for each in FORMATS):
            attachments.append(part)


def _shown_parts(part: Any) -> Iterator[Any]:
    if part.get_content_type() in _ENCRYPTED:
        raise Unreadable(*_LOCKED)
    if any(isinstance(defect, StartBoundaryNotFoundDefect) for defect in part.defects):
        raise Unreadable("it is a damaged eml file", "Save it again.")
    if part.get_content_maintype() != "multipart":
        yield part
        return
    members = list(part.iter_parts())
    if part.get_content_subtype() == "alternative":
        # A mail program shows the last that it can, and only HTML can strike text out.
        members = [each for each in members if each.is_multipart() or _has_text(each)][-1:]
    for member in members:
        yield from _shown_parts(member)


def _has_text(part: Any) -> bool:
    return part.get_content_type() in _BODIES and bool(_TAG.sub(b"", part.get_payload(decode=True)).strip())


def _body(part: Any, message: Any, content: Content) -> list[Block]:
    body = replace(content, data=part.get_payload(decode=True), charset=part.get_content_charset())
    if part.get_content_subtype() == "html":
        return own_html(body.text, is_reply(message, body.text))
    text = "\n".join(body.prose(whole=True).splitlines())
    if "-----BEGIN PGP MESSAGE-----" in text[:200]:
        raise Unreadable(*_LOCKED)
    if str(part.get_param("format")).lower() == "flowed":
        text = _SOFT_BREAK.sub(r"\1" if str(part.get_param("delsp")).lower() == "yes" else r"\1 ", text)
    return own_text(text, is_reply(message, text))


def _with_attachment(document: Document, part: Any, content: Content) -> Document:
    name = _name(part)
    file = Content(
        part.get_payload(decode=True), name, "", part.get_content_charset(), False, content.max_characters
    )
    try:
        attached = read_content(file, whole=True)
    except Unreadable:
        # A scan or a locked file must not cost the message.
        return replace(document, unread_attachments=(*document.unread_attachments, name))
    start = f"{document.text}\n{heading(name)}\n"
    places = [(len(start) + offset, replace(place, anchor=name)) for offset, place in attached.places]
    return replace(
        document,
        text=start + attached.text.replace(PAGE_BREAK, "\n"),
        places=(*document.places, (len(document.text) + 1, Place(anchor=name)), *places),
    )


def _name(part: Any) -> str:
    return clean_line(part.get_filename() or "")


def _day(message: Any) -> dt.date | None:
    sent = getattr(message["date"], "datetime", None)
    return sent.date() if sent else None
