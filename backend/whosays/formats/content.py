"""What a format's reader is given: the bytes of a file or page, and what came with them."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from whosays.errors import Unreadable
from whosays.formats.decoding import decode_text, is_binary

# A search result is one of several, and gets only so much of a check's time.
MAX_RESULT_CHARS = 300_000
MAX_SOURCE_CHARACTERS = 10_000_000

_OPENING_BYTES = 16_384
_MOST_BYTES_A_CHARACTER = 4
# Markdown may carry its pictures along.
_EMBEDDED = re.compile(r"base64,[A-Za-z0-9+/=]+")
_META_CHARSET = re.compile(rb"""<meta[^>]{0,200}?charset\s*=\s*["']?([\w-]+)""", re.I)


@dataclass(frozen=True)
class Content:
    data: bytes = field(repr=False)
    name: str
    # From the Content-Type header, for what came over HTTP.
    media_type: str = ""
    charset: str | None = None
    # A site may show us a wall or a signpost in place of the page. A file is what the reader saw.
    is_fetched: bool = False
    # A reader stops as soon as it is sure that the text is longer.
    max_characters: int = MAX_SOURCE_CHARACTERS

    @cached_property
    def text(self) -> str:
        return self._decoded(self.data)

    @cached_property
    def opening(self) -> str:
        """The start of the text, for which a large file need not be decoded."""
        return self._decoded(self.data[:_OPENING_BYTES])

    def prose(self, whole: bool) -> str:
        """Return the text. Of a search result, only the beginning, and no script or data."""
        if not whole and self.media_type not in ("", "text/plain", "text/markdown"):
            raise Unreadable("it is not a page or a PDF")
        if not whole:
            return first_lines(self.text)
        self.refuse_longer(len(self.data) // _MOST_BYTES_A_CHARACTER)
        if len(self.data) > self.max_characters:
            text = _EMBEDDED.sub("", self.text)
            # Runs of spaces and blank lines will shrink.
            self.refuse_longer(len(text) - sum(map(text.count, " \t\r\n")))
        return self.text

    def refuse_longer(self, characters: int) -> None:
        if characters > self.max_characters:
            raise Unreadable(
                f"it has more than {self.max_characters:,} characters of text, which is the limit",
                "Save the part that matters as a file of its own.",
            )

    def _decoded(self, data: bytes) -> str:
        meta = _META_CHARSET.search(data[:4096])
        text = decode_text(data, self.charset or (meta[1].decode() if meta else None))
        if is_binary(text):
            raise Unreadable("it is binary data, not text")
        return text


def first_lines(text: str) -> str:
    return text if len(text) <= MAX_RESULT_CHARS else text[:MAX_RESULT_CHARS].rsplit("\n", 1)[0]
