"""Plain text: put hard-wrapped lines back into paragraphs."""

import re
from collections.abc import Iterator
from itertools import pairwise

from whosays.formats.blocks import Block, Heading, Table, document_of
from whosays.formats.content import Content
from whosays.formats.grids import paragraph_of, with_captions
from whosays.formats.lines import clean_line, heading, join_lines
from whosays.formats.text_tables import split_at_tables
from whosays.formats.walls import refuse_copied_wall
from whosays.schema import Document
from whosays.text.words import STOP_WORDS

# Lines outside these widths are a list or whole paragraphs, not wrapped text.
_WRAP_WIDTHS = range(30, 161)
_BULLET = re.compile(r"[-*•·▪◦●\uf0b7] ")
_BOX = re.compile(r"[☐☒☑□]|\[[ xX]\] ")
_NUMBERED = re.compile(r"\(?(?:\d{1,2}|[a-z])[.)] ")
_HASH_HEADING = re.compile(r"#{1,6} ")
_RULE = re.compile(r"[-=_*~]{3,}")
_COLUMNS = re.compile(r"\S(?:\t| \| )")
_SENTENCE_END = re.compile(r"""[.!?…:]["'”’)\]]*$""")
_BROKEN_WORD = re.compile(r"([^\W\d_]{1,40})[-‐]$")
_HYPHENATED = re.compile(r"\b[^\W\d_]++-[^\W\d_]+")
_FIRST_WORD = re.compile(r"[^\W\d_]*")
_KEEP_THEIR_HYPHEN = frozenset(
    "well self non half long short high low full year twenty thirty forty fifty sixty seventy eighty "
    "ninety one two three four five third".split()
)


def read(content: Content, whole: bool) -> Document:
    blocks = with_captions(text_blocks(content.prose(whole)))
    refuse_copied_wall(blocks)
    return document_of(blocks)


def text_blocks(text: str) -> Iterator[Block]:
    for part in split_at_tables(text):
        if isinstance(part, Table):
            yield part
        else:
            lines = unwrap(part).split("\n")
            yield from (
                Heading(line[2:]) if line.startswith("# ") else paragraph_of(line) for line in lines if line
            )


def unwrap(text: str) -> str:
    """Return `text` with a paragraph or list item a line."""
    raw_lines = re.sub("\xad(?=[\r\n])", "-", text).splitlines()
    lines = [clean_line(line) for line in raw_lines]
    layout = Wrapping(lines)
    paragraphs: list[list[str]] = []
    previous = ""
    for raw_line, line in zip(raw_lines, lines, strict=True):
        is_row = bool(_COLUMNS.search(raw_line.rstrip())) and not _is_item(line)
        if _RULE.fullmatch(line):
            if previous and len(paragraphs[-1]) == 1 and not ends_sentence(previous):
                paragraphs[-1] = [heading(previous)]
            line = ""
        elif marker := _HASH_HEADING.match(line):
            paragraphs.append([heading(line[marker.end() :])])
            line = ""
        elif previous and line and not is_row and layout.runs_on(previous, line, paragraphs[-1][0]):
            paragraphs[-1][-1] = layout.ending(paragraphs[-1][-1], line)
            paragraphs[-1].append(line)
        elif line:
            paragraphs.append([line])
        previous = "" if is_row else line
    return join_lines(_without_bullet("".join(parts)) for parts in paragraphs)


def ends_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line[-8:]))


class Wrapping:
    """What a text as a whole says about its line breaks."""

    def __init__(self, lines: list[str]) -> None:
        lengths = sorted(len(line) for line in lines if line)
        self._width = lengths[int(len(lengths) * 0.9)] if lengths else 0
        self._has_sentences = any(map(ends_sentence, lines))
        self._is_wrapped = any(
            self._cuts_sentence(previous, line)
            for previous, line in pairwise(lines)
            if previous and line and not ends_sentence(previous) and not _is_item(line)
        )
        self._compounds = set(_HYPHENATED.findall(" ".join(lines).lower()))

    def runs_on(self, previous: str, line: str, paragraph_start: str) -> bool:
        if _BULLET.match(line) or _BOX.match(line):
            return False
        is_full = self._is_full(previous, line)
        if _NUMBERED.match(line):
            # A sentence can also end in a number: "on June" / "12. The next".
            return is_full and not ends_sentence(previous) and not _is_item(paragraph_start)
        if ends_sentence(previous):
            return is_full and self._is_wrapped
        return self._cuts_sentence(previous, line)

    def ending(self, previous: str, line: str) -> str:
        """Return `previous` ready to have `line` put straight after it."""
        if broken := _BROKEN_WORD.search(previous[-41:]):
            start, rest = broken[1].lower(), _FIRST_WORD.findall(line)[0]
            if rest in ("and", "or"):
                return previous + " "
            is_compound = start in _KEEP_THEIR_HYPHEN or f"{start}-{rest}" in self._compounds
            return previous[:-1] if rest.islower() and not is_compound else previous
        return previous if previous[-1] in "-–—" and previous[-2:-1] != " " else previous + " "

    def _cuts_sentence(self, previous: str, line: str) -> bool:
        last_word = previous.rpartition(" ")[2]
        return (
            last_word in STOP_WORDS
            or last_word.endswith((",", "-"))
            or (line[0].islower() and len(previous) >= 20)
            or (self._is_full(previous, line) and self._has_sentences)
        )

    def _is_full(self, previous: str, line: str) -> bool:
        """Whether the first word of `line` would hardly have fitted on the line before."""
        width_with_it = len(previous) + 1 + len(line.partition(" ")[0])
        return self._width in _WRAP_WIDTHS and width_with_it > 0.85 * self._width


def _is_item(line: str) -> bool:
    return bool(_BULLET.match(line) or _BOX.match(line) or _NUMBERED.match(line))


def _without_bullet(line: str) -> str:
    return line[2:] if _BULLET.match(line) else line
