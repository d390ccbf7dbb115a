"""Words as runs of text with a place on the page. Lengths are in points, from the top left."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from typing import NamedTuple

from whosays.formats.blocks import TICKED, UNTICKED
from whosays.formats.plain import ends_sentence
from whosays.formats.signs import CHECKED
from whosays.text.words import STOP_WORDS

# Raised text stands between these until the page's footnotes tell what it means.
UP, DOWN = "\x0e", "\x0f"
BOXES = (TICKED, UNTICKED, CHECKED)
BULLET = re.compile(r"[-–*•·▪■◦○●‣►➢\uf0a7\uf0b7\uf0d8](?: |$)")
# A wider space, in font sizes, may part two cells or two columns.
MAX_SPACE = 0.8

_MARKS = re.compile(f"{UP}[^{DOWN}]*{DOWN}")
_AMOUNT_OF = re.compile(r"[$£€]?\d(?:[\d,.]*\d)?%?,? [a-z]")
_FIGURE = re.compile(
    r"(?!(?:19|20)\d\d(?:[/–-]\d+)?\*?$)[-+−–(<>~$£€¥₹ ]*\.?\d[\d.,%()±*–/ -]*(?:[mkMK]|bn)?"
)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def holds(self, other: "Box") -> bool:
        """With a little to spare."""
        return (
            max(
                self.left - other.left,
                self.top - other.top,
                other.right - self.right,
                other.bottom - self.bottom,
            )
            < 2
        )


@dataclass(slots=True)
class Span:
    text: str
    left: float
    right: float
    # The baseline.
    y: float
    size: float
    is_bold: bool = False
    # A form's label with its value, which no line continues.
    is_field: bool = False
    # Set apart at the top or the foot of the page.
    is_marginal: bool = False

    @property
    def bare(self) -> str:
        return _MARKS.sub("", self.text).strip()

    @property
    def words(self) -> int:
        return self.text.count(" ") + 1

    @property
    def is_figure(self) -> bool:
        """A year is not one, as it often heads a column."""
        return bool(_FIGURE.fullmatch(self.bare))

    def overlap(self, other: "Span | Box") -> float:
        return min(self.right, other.right) - max(self.left, other.left)


Row = list[Span]


@dataclass
class Page:
    """Turned so that most of its text is upright."""

    width: float
    height: float
    spans: list[Span]
    # Drawn lines: horizontal, and vertical.
    rules: list[Box] = field(default_factory=list)
    bars: list[Box] = field(default_factory=list)
    # Text that runs another way, and so is no part of the flow.
    asides: list[list[Span]] = field(default_factory=list)
    has_picture: bool = False
    is_picture: bool = False

    def bar_between(self, first: float, second: float, y: float) -> bool:
        left, right = sorted((first, second))
        return any(left <= bar.left <= right and bar.top < y - 2 < bar.bottom for bar in self.bars)

    def rules_between(self, above: Row, below: Row) -> list[Box]:
        top, bottom = above[0].y, below[0].y - below[0].size / 2
        # An underline is no longer than its text.
        return [
            rule
            for rule in self.rules
            if top < rule.top < bottom
            and any(span.overlap(rule) > 0 for span in above + below)
            and not any(span.left - 1 < rule.left and rule.right < span.right + 1 for span in above)
        ]


def spans_of(words: Sequence[Span], page: Page) -> list[Span]:
    """Join each word to the text on its left, whatever the order in which they were drawn."""
    _close_up(words)
    by_height: dict[int, list[Span]] = defaultdict(list)
    for word in sorted(words, key=lambda word: word.left):
        level = int(word.y // 12)
        near = by_height[level][-4:] + by_height[level + 1][-4:] + by_height[level - 1][-4:]
        before = [
            s for s in near if abs(s.y - word.y) < 0.45 * (s.size + word.size) and _adjoins(s, word, page)
        ]
        if before:
            _extend(min(before, key=lambda span: abs(span.y - word.y)), word)
        elif word.text:
            by_height[level].append(word)
    return [span for spans in by_height.values() for span in spans]


def _close_up(words: Sequence[Span]) -> None:
    """Narrow the wide spaces of a justified line, which are all alike, as those between cells are not."""
    for gap, run in groupby(
        pairwise(words), lambda pair: pair[0].y == pair[1].y and round(pair[1].left - pair[0].right)
    ):
        pairs = list(run)
        if (
            len(pairs) > 1
            and 0.7 < gap / pairs[0][0].size < 5
            and any(word.text.islower() for _, word in pairs)
        ):
            for word, following in pairs:
                word.right = following.left - word.size / 3


def _adjoins(span: Span, word: Span, page: Page) -> bool:
    size = max(span.size, word.size)
    gap, rise = (word.left - span.right) / size, abs(word.y - span.y) / size
    if rise > 0.65 or gap > 8 or min(span.size, word.size) < 0.4 * size:
        return False
    if rise > 0.25 and abs(span.size - word.size) < 0.1 * size:
        return abs(gap) < 0.15
    # Accounts set the currency at the left of the cell, and lists set the bullet apart.
    reach = 8 if span.text in "$£€" else 3 if span.text[1:] == "" and BULLET.match(span.text) else MAX_SPACE
    if span.text in ("-", "–") or (span.bare.isdigit() and rise < 0.1 and span.size < 0.9 * word.size):
        reach = 0.5
    return gap < reach and not (gap > 0.15 and page.bar_between(span.right - 1, word.left + 1, word.y))


def _extend(span: Span, word: Span) -> None:
    if not word.text:
        # A struck word leaves a space, not a gap between columns.
        span.right = max(span.right, word.right - word.size / 5)
        return
    size = max(span.size, word.size)
    rise = (span.y - word.y) / size
    space = " " if word.left - span.right > 0.13 * size and span.text not in "$£€" else ""
    if rise < -0.15 and span.size < 0.9 * word.size and span.words == 1:
        span.text = f"{UP}{span.text}{DOWN}{space}{word.text}"
    elif rise > 0.15 and (word.size < 0.95 * span.size or not space) and word.size <= span.size:
        span.text = f"{span.text}{UP}{word.text}{DOWN}".replace(DOWN + UP, space)
    else:
        is_index = rise < -0.1 and span.text[-1].isdigit() and word.text[0].isdigit()
        span.text += (space or "_" * is_index) + word.text
        span.is_bold &= word.is_bold or not word.text[0].isalpha()
    if word.size > span.size and span.words <= 2 and word.text not in BOXES:
        span.y, span.size, span.is_bold = word.y, word.size, word.is_bold
    span.right = max(span.right, word.right)


def rows_of(spans: Iterable[Span]) -> list[Row]:
    rows: list[Row] = []
    for span in sorted(spans, key=lambda span: span.y):
        if rows and span.y - rows[-1][0].y < 0.35 * min(span.size, rows[-1][0].size):
            rows[-1].append(span)
        else:
            rows.append([span])
    return [sorted(row, key=lambda span: span.left) for row in rows]


def joined(spans: Sequence[Span], between: str = " ") -> Span:
    return replace(
        max(spans, key=lambda span: len(span.text)),
        text=between.join(span.text for span in spans),
        left=min(span.left for span in spans),
        right=max(span.right for span in spans),
        is_field=any(span.is_field for span in spans),
    )


def usual_size(spans: Iterable[Span]) -> float:
    sizes: Counter[float] = Counter()
    for span in spans:
        sizes[round(span.size, 1)] += len(span.text)
    return max(sizes, key=sizes.__getitem__, default=10)


def is_unfinished(line: Span) -> bool:
    last = line.bare.rpartition(" ")[2]
    return last in STOP_WORDS or (len(last) > 1 and last.endswith((",", "-")))


def cuts_sentence(before: Span, after: Span) -> bool:
    """Whether the words alone show that a sentence runs from one line to the other."""
    is_amount = before.words > 3 and before.text[-1].islower() and bool(_AMOUNT_OF.match(after.text))
    return not ends_sentence(before.bare) and (after.text[0].islower() or is_amount or is_unfinished(before))


def flow(lines: Sequence[Span]) -> float:
    """The share of the lines that carry on a sentence from the line above."""
    cuts = sum(before.words > 2 and cuts_sentence(before, after) for before, after in pairwise(lines))
    return cuts / max(len(lines) - 1, 1)
