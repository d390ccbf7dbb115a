"""A number however it is spelt: "12,50,000", "9 400", "two hundred thousand", "12.5 lakh"."""

import math
import re

from whosays.text.english.numbers import CARDINALS, TENS, UNITS

SCALES = {"dozen": 12, "hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
SCALES |= {"lakh": 1e5, "lakhs": 1e5, "crore": 1e7, "crores": 1e7, "k": 1e3, "mn": 1e6, "bn": 1e9, "tn": 1e12}
_PARTS = {"half a": 0.5, "a quarter of a": 0.25, "three quarters of a": 0.75, "a": 1.0}


def any_of(*choices: str) -> str:
    return "|".join(re.escape(choice) for choice in sorted(choices, key=len, reverse=True))


_DIGITS = (
    r"(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,2}(?:,\d\d){1,4},\d{3}|[1-9]\d{0,2}(?:[ \xa0\u202f]\d{3}){1,5}|\d{1,18})"
    r"(?:\.\d{1,12})?"
)
_SCALE = rf"(?:[ -]?(?:{any_of(*SCALES)})\b)"
_SMALL = rf"(?:(?:{any_of(*TENS)})[- ](?:{any_of(*UNITS)})|{any_of(*CARDINALS)})\b"
# "Two thousand and three" goes on, but "two thousand and three thousand" is two numbers.
_AFTER_A_SCALE = "|".join(
    rf"(?<={scale}),? (?:and )?(?>{_SMALL})(?! {scale})"
    for scale in ("hundred", "thousand", "lakh", "million", "billion")
)
_IN_WORDS = (
    rf"(?:(?:{any_of(*_PARTS)})(?= )(?:{_SCALE}|(?= percentage point))|{_SMALL}(?: and a half)?)"
    rf"(?:{_SCALE}|{_AFTER_A_SCALE}){{0,14}}"
)
# To be matched without regard to case.
NUMERAL = rf"(?:{_DIGITS}{_SCALE}{{0,2}}|{_IN_WORDS})"
_TOKEN = re.compile(rf"{_DIGITS}|and a half|(?:{any_of(*_PARTS)})\b|[a-z]+")


def value_of(numeral: str) -> float:
    # "Two million three hundred" is two terms, and a larger scale takes in the smaller ones before it.
    terms: list[float] = [0.0]
    for token in _TOKEN.findall(numeral.casefold()):
        if token in SCALES:
            taken = terms.pop()
            while terms and terms[-1] < SCALES[token]:
                taken += terms.pop()
            terms += [taken * SCALES[token], 0.0]
        elif token[0].isdigit():
            terms[-1] += float(re.sub(r"[,\s]", "", token))
        else:
            terms[-1] += (CARDINALS | _PARTS | {"and a half": 0.5}).get(token, 0)
    return sum(terms)


def scale_of(numeral: str) -> float:
    """Return the scale that it ends in, or 1. "Lakh crore" is one scale, and "dozen" none."""
    scales = [SCALES.get(token, 1.0) for token in _TOKEN.findall(numeral.casefold()) if token != "dozen"]
    return math.prod(scales) if numeral[0].isdigit() else scales[-1]


def shares_its_scale(first: str, last: str) -> bool:
    """Say whether the first number of a range leans on the scale of the last."""
    return scale_of(first) == 1 and value_of(first) <= 10 * value_of(last) / scale_of(last)


def rounding_of(numeral: str) -> float:
    """Return how far the true value may lie from one written so: "5.2" spans 5.15 to 5.25."""
    scale = scale_of(numeral)
    mantissa = value_of(numeral) / scale
    written = re.match(r"[\d,\s]*(?:\.(\d+))?", numeral) if numeral[0].isdigit() else None
    decimals = len(written[1] or "") if written else len(f"{mantissa % 1:g}"[2:])
    whole = f"{mantissa:.0f}"
    if not decimals and whole.endswith("00"):
        # "3,000" is seldom exact, but it does not stand for 3,400 either.
        return scale * min(0.49 * 10.0 ** (len(whole) - len(whole.rstrip("0"))), 0.05 * mantissa)
    return scale * 0.49 * 10.0**-decimals


def in_digits(value: float) -> str:
    return f"{value:,.6f}".rstrip("0").removesuffix(".")
