"""An e-mail's body without the earlier messages that it quotes.

A reply often quotes a figure only to correct it. A message that is forwarded is meant to be read, and stays.
"""

import re
from email.message import Message

from lxml.html import tostring

from whosays.formats.blocks import Block, Paragraph, Table
from whosays.formats.hidden import drop
from whosays.formats.markup import html_blocks, parse_html
from whosays.formats.plain import unwrap

_REPLY = re.compile(r"\s*(?:\[[^\]]*\]\s*)?(?:re|aw|sv|antw)\s?:", re.I)
_FORWARD = re.compile(r"\s*(?:\[[^\]]*\]\s*)?(?:fwd?|wg|tr|rv)\s?:", re.I)
_FORWARDED_TEXT = re.compile(r"-- ?Forwarded message|Begin forwarded message", re.I)
_REPLY_TEXT = re.compile(r"\bwrote:|Original Message|\bSent:|gmail_quote|type=.cite")
_QUOTE_MARKS = re.compile(r"^[ \t]*(?:> ?)+", re.M)
_QUOTED_LINE = re.compile(r"^[ \t]*>.*", re.M)
_QUOTED_HTML = (
    "//blockquote[@type='cite'] | //*[contains(@class, 'gmail_quote') or contains(@class, 'yahoo_quoted')"
    " or contains(@class, 'protonmail_quote')]"
)
# Outlook marks nothing as quoted: all that follows the earlier message's headers is that message.
_EARLIER_HEADERS = re.compile(
    r"^[ \t]*(?:-{2,} ?Original Message|\*?(?:From|Von|De|Van) ?:.{0,300}?\s\*?"
    r"(?:Sent|Date|Gesendet|Envoyé|Enviado(?: el)?|Verzonden) ?:)",
    re.I | re.M,
)
_ATTRIBUTION = re.compile(r"On .{6,200} wrote:")


def is_reply(message: Message, body: str) -> bool:
    subject = str(message["subject"] or "")
    if _REPLY.match(subject):
        return True
    is_forwarded = _FORWARD.match(subject) or _FORWARDED_TEXT.search(body)
    return not is_forwarded and bool("in-reply-to" in message or _REPLY_TEXT.search(body))


def own_text(text: str, is_reply: bool) -> list[Block]:
    if not is_reply:
        return list(map(Paragraph, unwrap(_QUOTE_MARKS.sub("", text)).split("\n")))
    own = _EARLIER_HEADERS.split(_QUOTED_LINE.sub("", text), maxsplit=1)[0]
    return [Paragraph(line) for line in unwrap(own).split("\n") if not _ATTRIBUTION.fullmatch(line)]


def own_html(html: str, is_reply: bool) -> list[Block]:
    if not is_reply or not html.strip():
        return html_blocks(html)
    page = parse_html(html)
    for quoted in page.xpath(_QUOTED_HTML):
        drop(quoted)
    blocks = html_blocks(tostring(page, encoding="unicode"))
    texts = ["" if isinstance(block, Table) else block.text for block in blocks]
    end = next(
        (at for at in range(len(texts)) if _EARLIER_HEADERS.match("\n".join(texts[at : at + 2]))), None
    )
    return [
        block for block, text in zip(blocks[:end], texts, strict=False) if not _ATTRIBUTION.fullmatch(text)
    ]
