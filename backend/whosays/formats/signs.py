"""Boxes, ticks, crosses and superscripts, written the same way whichever way they were typed."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby, pairwise

from whosays.formats.blocks import CROSS, TICK, TICKED, UNTICKED

# Kept apart from `TICKED` until it is known whether the crossed box beside it means "no".
CHECKED = "☑"
_SYMBOL_FONTS = {
    "wingdings": dict(zip("üûþýx¨opqr¡", "✓✗☑☒☒☐☐☐☐☐☐", strict=True)),
    "wingdings 2": dict(zip("POÐÑÒÓRQST£*", "✓✗✗✗✗✗☑☒☒☒☐☐", strict=True)),
    "webdings": dict(zip("arc", "✓✗☐", strict=True)),
    "symbol": dict(zip("£³´»¹¸-Öabcdlmps®·", "≤≥×≈≠÷−✓αβχδλμπσ→•", strict=True)),
}
# Word saves a symbol font's characters at this offset, or as the letters that were typed.
_PRIVATE_USE = 0xF000
_SPELLINGS = str.maketrans(
    {"\ufe0f": "", "\ufe0e": ""}
    | dict.fromkeys("✔✅🗸", TICK)
    | dict.fromkeys("✘❌❎🗴🗶", CROSS)
    | dict.fromkeys("⊠⌧🗵🗷", TICKED)
    | dict.fromkeys("🗹", CHECKED)
    | dict.fromkeys("□◻⬜❏❐❑❒🔲🞎", UNTICKED)
)
_TYPED_BOX = re.compile(r"(?<!\S)\[ ?([xX✓]|[ _]) ?\](?!\S)")
_BOX_AGAINST_WORD = re.compile(r"(?<=[☐☒☑])(?=\w)|(?<=\w)(?=[☐☒☑])")
# The models' tokenizers read "340²" as 3402.
_RAISED_AFTER_FIGURE = re.compile(r"(?<=\d)⁻?[⁰¹²³⁴-⁹]++(?![/⁄])")
_ORDINAL = re.compile(r"st|nd|rd|th|[eè]r?e?|ème|TM|SM|[^\w*†‡§]+")
_EXPONENT = re.compile(r"[-−–+]?(?:\d{1,3}(?:\.\d+)?|[a-z])")
_POWER_OF_TEN = re.compile(r"(?:[×x·*] ?|\b(?:of|to|about|than|over|nearly|roughly|was|is) |[=~≈<>] ?|^)10$")
_LENGTH = re.compile(r"(?:(?<![^\W\d])(?:[kcmµ]?m|ft|yd|mi)|\d ?in|/s)$")
_VARIABLE = re.compile(r"(?<![\w'’.])(?:[a-zRIχ]|mc)$")
_WHOLE_PRICE = re.compile(r"[$£€] ?\d[\d,]*$")
_CENTS = re.compile(r"00|50|95|[1-9]9")


def in_font(text: str, font: str) -> str:
    """Return the characters that `text` shows, where `font` is one of symbols."""
    if not (shown := _SYMBOL_FONTS.get(font.lower())):
        return text
    typed = (chr(ord(each) - _PRIVATE_USE) if "\uf020" <= each <= "\uf0ff" else each for each in text)
    # The Symbol font has ordinary digits and punctuation. The others have only pictures.
    return "".join(shown.get(each, each if font.lower() == "symbol" else " ") for each in typed)


def with_signs(text: str) -> str:
    """Return a line or cell with each box, tick and cross in its usual spelling."""
    if not text.isascii():
        text = _BOX_AGAINST_WORD.sub(" ", text.translate(_SPELLINGS))
        text = _RAISED_AFTER_FIGURE.sub(_as_superscript, text)
    # In the middle of a line, "[x]" alone may be a note's mark or a blank to fill.
    if "[" in text and (_TYPED_BOX.match(text) or len(_TYPED_BOX.findall(text)) > 1):
        text = _TYPED_BOX.sub(lambda box: box_sign(box[1] not in " _"), text)
    return text


def _as_superscript(raised: re.Match[str]) -> str:
    before = raised.string[max(raised.start() - 20, 0) : raised.start()]
    return superscript(before, unicodedata.normalize("NFKC", raised[0]))


def box_sign(is_ticked: bool) -> str:
    return TICKED if is_ticked else UNTICKED


def line_of(pieces: Iterable[tuple[str, str]]) -> str:
    """Join pieces of text, each given after its height: "superscript", "subscript" or any other word."""
    groups = groupby((piece for piece in pieces if piece[1]), lambda piece: piece[0])
    stretches = [(height, "".join(text for _, text in group)) for height, group in groups]
    line: list[str] = []
    for (height, text), (_, after) in pairwise([*stretches, ("", "")]):
        before = "".join(each[-20:] for each in line[-2:])
        if height == "superscript" and after not in ("/", "⁄"):
            text = superscript(before, text)
        elif height.endswith("script") and before[-1:].isdigit() and text[0].isdigit():
            # The 1 of "3 1/2", or an index.
            text = f" {text}" if height == "superscript" else f"_{text}"
        line.append(text)
    return "".join(line)


def superscript(before: str, text: str) -> str:
    """Return raised `text` as it follows `before` in a line: a power, or else a note's mark as "[2]"."""
    raised, before = text.strip(), before[-20:]
    space = " " if text[-1:].isspace() else ""
    if not raised or _ORDINAL.fullmatch(raised) or raised[0] == "[":
        return text
    if raised in ("2", "3") and _LENGTH.search(before):
        return "²³"[int(raised) - 2] + space
    if _CENTS.fullmatch(raised) and _WHOLE_PRICE.search(before):
        return f".{raised}{space}"
    is_base = _POWER_OF_TEN.search(before) or _VARIABLE.search(before)
    if _EXPONENT.fullmatch(raised) and (is_base or not raised[0].isalnum()):
        return f"^{raised}{space}"
    return f" {text}" if len(raised) > 20 else f"[{raised.strip('()')}]{space}"
