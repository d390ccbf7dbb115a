"""What the picture in a table's cell or before a list's item says: mostly a tick or a cross."""

import re
from collections.abc import Iterator
from itertools import islice

from lxml.html import HtmlElement

from whosays.formats.blocks import CROSS, TICK, UNTICKED
from whosays.formats.hidden import Visibility, is_for_screen_readers
from whosays.formats.lines import clean_line

_MAX_ELEMENTS = 20
_MAX_LABEL_CHARS = 40
# In order: "not included" is a cross, though it holds a word for a tick.
_WORDS = {
    UNTICKED: r"unchecked|unticked|not (?:checked|ticked)|check box outline blank|(?:fa|bi) square$",
    CROSS: r"no|not|false|(?:red )?(?<!fa )x(?! twitter)|xmark|cross(?:ed|mark)?|times|close|cancel|clear"
    r"|excluded|unavailable|unsupported|missing|[✗✘✕✖×❌]",
    TICK: r"yes|true|tick(?:ed)?|check(?:ed|mark)?|done|ok|included|available|supported|[✓✔✅]",
}
_MEANINGS = {sign: re.compile(rf"(?<![a-z])(?:{words})(?![a-z])") for sign, words in _WORDS.items()}
# What a label may say besides. Any other word, as in "not until May", makes it more than a sign.
_FILLER = re.compile(r"\b(?:icon|mark|green|red|white|heavy|grey|gray|is|feature|circle|symbol|offered)\b|\W")
# "no-wrap" and "border-x" say nothing of a cell's meaning.
_NOT_A_MEANING = re.compile(
    r"^(?:no|not|x)[-_](?!circle|lg|mark|icon|incl|avail|supp|square)|(?:border|overflow|gap|space|scale|translate|inset|divide)-x"
)
_LIGATURE_FONT = re.compile(r"material-(?:icons|symbols)")
_STEP = re.compile(r"([MmLl])([^A-Za-z]+)")
_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)")

Point = tuple[float, float]


def read_icons(page: HtmlElement, visibility: Visibility) -> list[tuple[HtmlElement, str]]:
    """Return the cells and items that have an icon, with its meaning. Their hidden words are still needed."""
    found = []
    for holder in page.iter("td", "th", "li"):
        if len(list(islice(holder.iter(), _MAX_ELEMENTS + 1))) > _MAX_ELEMENTS:
            continue
        if holder.tag != "li":
            meaning = _cell_meaning(list(_shown(holder, visibility)))
        else:
            is_first = len(holder) and not (holder.text or "").strip() and holder.find(".//a") is None
            is_icon = is_first and (
                is_for_screen_readers(holder[0])
                or holder[0].tag == "svg"
                or not holder[0].text
                or _is_ligature(holder[0])
            )
            meaning = _cell_meaning(list(_shown(holder[0], visibility))) if is_icon else ""
        if meaning:
            found.append((holder, meaning))
    for element in page.iter("i", "span"):
        if _is_ligature(element):
            element.text = None
    return found


def write_icons(found: list[tuple[HtmlElement, str]]) -> None:
    for holder, meaning in found:
        has_text = bool(holder.text_content().strip())
        if holder.tag in ("td", "th") and not has_text:
            holder.text = meaning
        # A tick before an item is an ornament, but a cross denies it.
        elif holder.tag == "li" and has_text and meaning in (CROSS, UNTICKED):
            holder.text = f"{meaning} "


def _shown(element: HtmlElement, visibility: Visibility) -> Iterator[HtmlElement]:
    if element.tag == "title" or is_for_screen_readers(element) or not visibility.is_hidden(element):
        yield element
        for child in element:
            yield from _shown(child, visibility)


def _is_ligature(element: HtmlElement) -> bool:
    """Such a font draws the word "check" as a tick."""
    return bool(_LIGATURE_FONT.search(element.get("class", "")))


def _cell_meaning(elements: list[HtmlElement]) -> str:
    labels = [label for element in elements for label in _labels(element)]
    for label in labels:
        words = _FILLER.sub(" ", label.lower()) if len(label) > 1 else label.lower()
        if (sign := _meaning(words)) and not _without_meanings(words).strip():
            return sign
    has_picture = any(element.tag in ("svg", "img", "i") for element in elements)
    names = (name for element in reversed(elements) for name in _names(element))
    sign = next(filter(None, map(_meaning, names)), "") or _drawn(elements)
    # "Partly" beside a pale tick says more than the tick.
    label = next((label for label in labels if has_picture and len(label) <= _MAX_LABEL_CHARS), "")
    return label if label and sign != CROSS else sign


def _labels(element: HtmlElement) -> Iterator[str]:
    is_label = element.tag == "title" or is_for_screen_readers(element)
    texts = [element.text_content() if is_label else "", *map(element.get, ("aria-label", "alt", "title"))]
    return filter(None, (clean_line(text or "") for text in texts))


def _names(element: HtmlElement) -> Iterator[str]:
    files = (
        element.get(key, "")[:300].partition("?")[0].rpartition("/")[2]
        for key in ("src", "href", "xlink:href")
    )
    names = [*element.get("class", "").split(), element.get("data-icon", ""), element.get("data-testid", "")]
    names += files if element.tag != "a" and not element.get("src", "").startswith("data:") else ()
    names += [element.text or ""] if _is_ligature(element) else []
    for name in names:
        if name and not _NOT_A_MEANING.search(name):
            yield " ".join(re.findall(r"[A-Z]?[a-z]+|\d\w*", name)).lower()


def _meaning(words: str) -> str:
    return next((sign for sign, pattern in _MEANINGS.items() if pattern.search(words)), "")


def _without_meanings(words: str) -> str:
    for pattern in _MEANINGS.values():
        words = pattern.sub("", words)
    return words


def _drawn(elements: list[HtmlElement]) -> str:
    """Know a tick or a cross that is drawn in straight strokes and has no name."""
    match [stroke for element in elements for stroke in _strokes(element)]:
        case [[_, _, _] as stroke]:
            left, middle, right = sorted(stroke)
            return TICK if middle == stroke[1] and middle[1] > left[1] > right[1] else ""
        case [[a, b], [c, d]]:
            slopes = (a[0] - b[0]) * (a[1] - b[1]) * (c[0] - d[0]) * (c[1] - d[1])
            is_centred = abs(a[0] + b[0] - c[0] - d[0]) + abs(a[1] + b[1] - c[1] - d[1]) < 1
            return CROSS if slopes < 0 and is_centred else ""
    return ""


def _strokes(element: HtmlElement) -> list[list[Point]]:
    ends = " ".join(element.get(key, "") for key in ("x1", "y1", "x2", "y2"))
    path = {"path": element.get("d", ""), "polyline": f"M{element.get('points')}", "line": f"M{ends}"}.get(
        element.tag, ""
    )
    if len(path) > 200 or _STEP.sub("", path).strip():
        return []
    strokes: list[list[Point]] = [[]]
    x = y = 0.0
    for command, written in _STEP.findall(path):
        numbers = list(map(float, _NUMBER.findall(written)))
        strokes += [[]] if command in "Mm" else []
        for across, down in zip(numbers[::2], numbers[1::2], strict=False):
            x, y = (x + across, y + down) if command.islower() else (across, down)
            strokes[-1].append((x, y))
    return list(filter(None, strokes))
