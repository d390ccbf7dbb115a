"""Puts a form's values and boxes beside their labels."""

import re
from typing import NamedTuple

from whosays.formats.blocks import CROSS, TICK
from whosays.formats.pdf.spans import BOXES, Box, Page, Span, is_unfinished, joined, spans_of, usual_size
from whosays.formats.signs import box_sign

# More are a chart's points.
_MAX_SMALL_SHAPES = 500
# Not "Text12" or "form1[0].f1_02[0]".
_TELLING_NAME = re.compile(r"(?!text|field|untitled|undefined)[^\d\[\]]{3,}|.* .* .*", re.I)


class Field(NamedTuple):
    value: str
    box: Box
    name: str = ""


class Shape(NamedTuple):
    outline: Box
    is_coloured: bool
    lines: list[Box]


def drawn_boxes(shapes: list[Shape], words: list[Span], fields: list[Field]) -> list[Field]:
    """Find the boxes of a printed form: squares before text, ticked if anything stands in them."""
    boxes: list[Field] = []
    small = [shape for shape in shapes if shape.outline.width < 20 and shape.outline.height < 20]
    for box, _, _ in small if len(small) < _MAX_SMALL_SHAPES else ():
        side, middle = box.width, box.top + box.height / 2
        if side < 6 or abs(box.height - side) > 0.6 or any(each.box.holds(box) for each in fields + boxes):
            continue
        beside = [word for word in words if word.text and abs(word.y - word.size / 3 - middle) < side / 2]
        letters = [word for word in beside if word.overlap(box) > min(word.right - word.left, side) / 2]
        inside = [shape for shape in small if box.holds(shape.outline)]
        is_ticked = bool(letters) or any(
            2 < shape.outline.width < side - 2
            or any(min(line.width, line.height) > 2 for line in shape.lines)
            for shape in inside
        )
        if (
            any(0 < word.left - box.right < 2 * word.size for word in beside)
            and all(word.text in ("x", "X", "×", TICK, CROSS) for word in letters)
            # Not a bullet, or a chart's key.
            and (is_ticked or not any(shape.is_coloured for shape in inside))
        ):
            boxes.append(Field(box_sign(is_ticked), box))
            for word in letters:
                word.text = ""
    return boxes


def with_fields(words: list[Span], fields: list[Field], page: Page) -> list[Span]:
    """Return the page's spans. A word with no text is a gap that was struck out."""
    size = usual_size(words)
    values = [(_placed(each, words, size), each) for each in fields]
    boxes = [value for value, _ in values if value.text in BOXES]
    values = [pair for pair in values if pair[0].text not in BOXES]
    # A box may be printed under its own field.
    words = [
        word
        for word in words
        if word.text not in BOXES or not any(box.y == word.y and box.overlap(word) > 0 for box in boxes)
    ]
    spans = spans_of(words + boxes, page)
    for value, field in sorted(values, key=lambda pair: (pair[0].y, pair[0].left)):
        in_row = [span for span in spans if abs(span.y - value.y) < size / 2]
        before = max((s for s in in_row if s.left < value.left), key=lambda s: s.left, default=None)
        after = min((s for s in in_row if s.left > value.left), key=lambda s: s.left, default=None)
        if before and before.text in "$£€":
            spans.remove(before)
            value = joined([before, value], "")
            before = max((s for s in in_row if s.left < value.left), key=lambda s: s.left, default=None)
        neighbours = sum(abs(other.y - value.y) < size / 2 for other, _ in values) - 1
        over = [s for s in spans if -size < field.box.top - s.y < 1.5 * size and s.y < value.y - size / 2]
        label = next((s for s in over if abs(s.left - value.left) < size and not s.is_field), None)
        if after and after.left - value.right < size and not after.text[0].isupper():
            # A blank in a sentence.
            label = None
        elif before and not before.is_field:
            is_label = before.text.endswith(":") or not (neighbours or is_unfinished(before))
            label = before if is_label else None
        elif not label and not neighbours and _TELLING_NAME.fullmatch(field.name):
            value.text, value.is_field = f"{field.name.replace('_', ' ')}: {value.text}", True
        if label:
            spans.remove(label)
            label.text, value.is_field = label.text.rstrip(":") + ":", True
            value = joined([label, value])
            value.y = label.y
        spans.append(value)
    return spans


def _placed(field: Field, words: list[Span], size: float) -> Span:
    """On the baseline of the nearest text beside it."""
    left, top, right, bottom = field.box
    beside = [word for word in words if top - 1 < word.y - word.size / 3 < bottom + 1]
    nearest = min(beside, key=lambda word: abs(word.left - left) + abs(word.y - top), default=None)
    if field.value in BOXES:
        left, right = left + 1, right - 2
    return Span(
        field.value, left, right, nearest.y if nearest else bottom - 2, nearest.size if nearest else size
    )
