"""The words with which a table gives its units, and a claim ranks its rows."""

import re

from whosays.text.english.numerals import NUMERAL, SCALES, scale_of

_MONEY = r"[$£€₹]|\b(?:USD|EUR|GBP|INR|Rs|dollars|euros|pounds|rupees)\b"
MONEY = re.compile(_MONEY)
_SCALE = re.compile(
    r"(?<!per )(?<!\d )(?<!\d)"
    r"(?:\b(?P<word>thousand|million|billion|trillion|lakh|crore)s?\b(?! of [a-z]+ \w+ \w)"
    rf"|(?:{_MONEY}) ?(?P<short>m|mn|bn|k)\b|(?:['’(]|{_MONEY} ?)['’]?(?P<zeros>000)s?\b)",
    re.I,
)
NOT_SCALED = re.compile(r"%|\b(?:per|eps|percent\w*|rate|ratio|margin|share|average|mean|year)\b", re.I)
PERCENT = re.compile(r"%|\bper ?cent", re.I)
SUMMARY_ROW = re.compile(r"(?i:.*\b(?:sub)?totals?\b|of which)|(?i:all|overall|average|mean|sum)(?: [a-z]|$)")
# The highest rank is the lowest number.
PLACING = re.compile(r"\b(?:rank\w*|pos|position|place)\b|^(?:#|no\.?)$", re.I)

# The greater value and the smaller, by the sign of the difference.
DEGREES = {1: ("higher", "highest"), -1: ("lower", "lowest")}
_SUPERLATIVE = re.compile(
    r"(?<!at )\b(?:most|least|tops?|[a-z]{3,}(?<!inter)(?<!harv)(?<!prot)(?<!for)est)\b"
)
_NOT_FIRST = re.compile(r"\b(?:one of|among) the\b")
THAN = re.compile(r"\bthan\b(?! \W?\d(?!\d{3}\b))|(?<=\w) as(?= (?!\w+ as\b))")


def is_superlative(claim: str) -> bool:
    return len(_SUPERLATIVE.findall(claim)) == 1 and not _NOT_FIRST.search(claim)


def ranked(name: str, measure: str, kind: str, sign: int) -> str:
    return (
        f"{_figure(measure)} is {DEGREES[sign][1]} for {name}, of every {kind.lower() or 'one'} in the table."
    )


def compared(name: str, measure: str, other: str, sign: int, by: str = "") -> str:
    degree = f"{by.lstrip('+−')} {DEGREES[sign][0]}".lstrip()
    return f"{_figure(measure)} is {degree} for {name} than for {other}."


def _figure(measure: str) -> str:
    return f"The figure for {measure}" if measure else "The figure"


def scale_in(label: str) -> str:
    """Return the scale that a header or a caption sets for its figures, as a word."""
    # "Half a million people live here" sets none.
    label = re.sub(NUMERAL, lambda each: each[0] * (scale_of(each[0]) == 1), label, flags=re.I)
    if not (found := _SCALE.search(label)):
        return ""
    value = 1e3 if found["zeros"] else (SCALES | {"m": 1e6})[(found["word"] or found["short"]).lower()]
    return next(word for word, scale in SCALES.items() if scale == value)
