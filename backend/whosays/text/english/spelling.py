"""A premise and a claim in spellings that the entailment model reads rightly."""

import math
import re

from whosays.text.english.numerals import in_digits, shares_its_scale, value_of
from whosays.text.english.quantities import RAISED_MARK, quantities, single_quantities

_METRES = re.compile(r"\b(?:metres?|meters?|m)\b")
_SHORT_SCALES = {
    "million": re.compile(r"(?<=\d)mn?\b(?![ -](?:long|high|tall|wide|deep|above|below|away|from|in )|/)"),
    "billion": re.compile(r"(?<=\d) ?bn\b"),
}
_UNFAMILIAR = re.compile(
    r"lakh|crore|\d\s\d|,\d\d,|(?:hundred|thousand|illion),? \w|half|quarter|dozen", re.I
)
_SPACED = re.compile(r"\d\s\d")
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
    premise, claim = _with_both_scales(premise), _with_both_scales(claim)
    for word, short in _SHORT_SCALES.items():
        # Only where the other text calls for it, since "330m" is as often metres.
        if word in claim and not short.search(claim):
            premise = short.sub(f" {word}", premise)
        elif word in premise and not short.search(premise) and not _METRES.search(premise):
            claim = short.sub(f" {word}", claim)
    if not (claimed := [each.numeral for each in single_quantities(claim) if each.numeral]):
        return premise, claim
    return _respelled(premise, [_familiar(numeral) for numeral in claimed]), _respelled(claim, [])


def _with_both_scales(text: str) -> str:
    """Turn "2 to 3 million" into "2 million to 3 million"."""
    for first, last in sorted(
        {each.ends for each in quantities(text) if each.ends}, key=lambda ends: -ends[0].end
    ):
        scale = last.numeral.partition(" ")[2] if last.numeral[:1].isdigit() else ""
        if (
            scale.isalpha()
            and text.endswith(first.numeral, 0, first.end)
            and shares_its_scale(first.numeral, last.numeral)
        ):
            text = f"{text[: first.end]} {scale}{text[first.end :]}"
    return text


def _respelled(text: str, models: list[str]) -> str:
    """Write each number as one of `models` does, where it is the same."""
    for figure in reversed(single_quantities(text)):
        if not figure.numeral:
            continue
        value = value_of(figure.numeral)
        same = (each for each in models if value >= _KNOWN_BELOW and math.isclose(value_of(each), value))
        # At the end of a row, "412 365" may be two cells.
        is_two = _SPACED.search(figure.numeral) and figure.kind == "count" and not figure.of
        otherwise = figure.numeral if is_two else _familiar(figure.numeral)
        spelling = figure.numeral if figure.numeral in models else next(same, otherwise)
        start = text.index(figure.numeral, figure.start)
        text = text[:start] + spelling + text[start + len(figure.numeral) :]
    return text


def _familiar(numeral: str) -> str:
    return in_digits(value_of(numeral)) if _UNFAMILIAR.search(numeral) else numeral
