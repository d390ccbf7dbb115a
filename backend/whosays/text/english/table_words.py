"""The words with which a table gives its units, and a claim ranks its rows."""

import re

from whosays.text.english.numerals import SCALES

_MONEY = r"[$£€₹]|\b(?:USD|EUR|GBP|INR|Rs|dollars|euros|pounds|rupees)\b"
MONEY = re.compile(_MONEY)
_SCALE = re.compile(
    r"(?<!per )(?<!\d )(?<!\d)"
    r"(?:\b(?P<word>thousand|million|billion|trillion|lakh|crore)s?\b(?! of [a-z]+ \w+ \w)"
    rf"|(?:{_MONEY}) ?(?P<short>m|mn|bn|k)\b|(?:['’(]|{_MONEY} ?)['’]?(?P<zeros>000)s?\b)",
    re.I,
)
NOT_SCALED = re.compile(r"%|\b(?:per|percent\w*|rate|ratio|margin|share|average|mean|year)\b", re.I)
PERCENT = re.compile(r"%|\bper ?cent", re.I)
SUMMARY_ROW = re.compile(r"(?:grand |sub-?)?total|all\b|overall|average|mean\b|sum\b", re.I)
# The highest rank is the lowest number.
PLACING = re.compile(r"\b(?:rank\w*|pos|position|place)\b|^(?:#|no\.?)$", re.I)

# The greater value and the smaller, by the sign of the difference.
DEGREES = {1: ("higher", "highest"), -1: ("lower", "lowest")}
_SUPERLATIVE = re.compile(
    r"\b(?:the|its|their|\w+['’]s) (?:most|least|\w{3,}(?<!inter)(?<!harv)(?<!prot)est)\b"
)
_NOT_FIRST = re.compile(r"\b(?:one of|among) the\b")
THAN = re.compile(r"\bthan\b(?! \W?\d(?!\d{3}\b))|(?<=\w) as(?= (?!\w+ as\b))")


def is_superlative(claim: str) -> bool:
    return len(_SUPERLATIVE.findall(claim)) == 1 and not _NOT_FIRST.search(claim)


def ranked(name: str, measure: str, sign: int) -> str:
    word = DEGREES[sign][1]
    if not measure[:1].isalpha():
        return f"{name} is the {word}{f' in {measure}' if measure else ''}."
    return f"{name} has the {word} {measure}."


def compared(name: str, measure: str, other: str, sign: int, by: str = "") -> str:
    degree = f"{by.lstrip('+−')} {DEGREES[sign][0]}".lstrip()
    return f"The figure{f' for {measure}' if measure else ''} is {degree} for {name} than for {other}."


def scale_in(label: str) -> str:
    """Return the scale that a header or a caption sets for its figures, as a word."""
    if not (found := _SCALE.search(label)):
        return ""
    value = 1e3 if found["zeros"] else (SCALES | {"m": 1e6})[(found["word"] or found["short"]).lower()]
    return next(word for word, scale in SCALES.items() if scale == value)
