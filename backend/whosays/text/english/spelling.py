"""A premise and a claim in spellings that the entailment model reads rightly."""

import math
import re

from whosays.text.english.numerals import in_digits, value_of
from whosays.text.english.quantities import RAISED_MARK, single_quantities

_METRES = re.compile(r"\b(?:metres?|meters?|m)\b")
_SHORT_SCALES = {
    "million": re.compile(r"(?<=\d)mn?\b(?![ -](?:long|high|tall|wide|deep|above|below|away|from|in )|/)"),
    "billion": re.compile(r"(?<=\d) ?bn\b"),
}
_UNFAMILIAR = re.compile(
    r"lakh|crore|\d\s\d|,\d\d,|(?:hundred|thousand|illion),? \w|half|quarter|dozen", re.I
)
_ONE_SCALE = re.compile(
    r"((?<![\w,.])\d{1,3}(?:\.\d+)?)( to |[–-]| and )([$£€₹]?\d{1,3}(?:\.\d+)?)( (?:[mb]illion|lakh|crore))"
)
# The model knows that "three" is 3.
_KNOWN_BELOW = 100
_SIGNS = {
    RAISED_MARK: "",
    re.compile(r"(?<=[a-z] )(?:d|def|bt)\.(?= [A-Z][^.]{1,40} \d+[-–]\d)"): "defeated",
    re.compile("(?<=: )[✓✔]"): "yes",
    re.compile("(?<=: )[✗✘]"): "no",
    # Beside a ticked box, the others are choices that were not taken.
    re.compile("☐[^☐☒☑;]*+(?=[☐☒☑;])|(?<=[^\\s.] )☐[^☐☒☑;.]*|[☒☑] ?"): "",
}


def spelled_alike(premise: str, claim: str) -> tuple[str, str]:
    """Return premise and hypothesis, spelled alike: the model misreads "5.2m" beside "5 million"."""
    for sign, word in _SIGNS.items():
        premise = sign.sub(word, premise)
    premise, claim = (_ONE_SCALE.sub(r"\1\4\2\3\4", text) for text in (premise, claim))
    for word, short in _SHORT_SCALES.items():
        # Only where the other text calls for it, since "330m" is as often metres.
        if word in claim and not short.search(claim):
            premise = short.sub(f" {word}", premise)
        elif word in premise and not short.search(premise) and not _METRES.search(premise):
            claim = short.sub(f" {word}", claim)
    if not (claimed := [each.numeral for each in single_quantities(claim) if each.numeral]):
        return premise, claim
    return _respelled(premise, [_familiar(numeral) for numeral in claimed]), _respelled(claim, [])


def _respelled(text: str, models: list[str]) -> str:
    """Write each number as one of `models` does, where it is the same."""
    for figure in reversed(single_quantities(text)):
        if not figure.numeral:
            continue
        value = value_of(figure.numeral)
        same = (each for each in models if value >= _KNOWN_BELOW and math.isclose(value_of(each), value))
        spelling = figure.numeral if figure.numeral in models else next(same, _familiar(figure.numeral))
        start = text.index(figure.numeral, figure.start)
        text = text[:start] + spelling + text[start + len(figure.numeral) :]
    return text


def _familiar(numeral: str) -> str:
    return in_digits(value_of(numeral)) if _UNFAMILIAR.search(numeral) else numeral
