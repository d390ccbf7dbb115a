"""How English states a change, a share, a total, an age or a comparison."""

import math
import re
from dataclasses import dataclass, replace

from whosays.text.english.numerals import NUMERAL, any_of, value_of
from whosays.text.english.quantities import QUALIFIER, Quantity, qualified, quantities

_UP = (
    "rose|risen|rises?|rising|grew|grown|grows?|growing|increas(?:e|es|ed|ing)|climbed|jumped|jump|soared|"
    "surged|gained|raised|lifted|expanded|boosted|hiked|up|higher|more"
)
_DOWN = (
    "fell|fallen|falls?|falling|dropp(?:ed|ing)|drops?|declin(?:e|es|ed|ing)|decreas(?:e|es|ed|ing)|shrank|"
    "shrunk|shrinking|contracted|slipped|slowed|eased|plunged|plummeted|lost|cut|reduced|reduction|lowered|"
    "slashed|down|lower|less|fewer"
)
DIRECTION = re.compile(rf"\b(?:(?P<up>{_UP})|{_DOWN})\b(?! than)", re.I)
_BEFORE_A_CHANGE = re.compile(rf"{DIRECTION.pattern}(?P<link>(?: [^,;.]{{1,60}}?)??(?P<by> by)| of)? $", re.I)
_AFTER_A_CHANGE = re.compile(rf" (?P<word>(?P<up>{_UP})|{_DOWN})\b", re.I)
# As in "a 5% pay rise".
_CHANGE_AS_A_NOUN = re.compile(
    r"(?: [a-z]+)? (?:(?P<up>rise|increase|raise|jump)|fall|drop|cut|decline|decrease)\b"
)
_PLAIN_DIRECTIONS = [
    pair.split("/")
    for pair in "up/down higher/lower more/less more/fewer increase/decrease rise/fall rise/drop".split()
]
_MULTIPLES: dict[str, float] = {
    "doubled": 2,
    "doubles": 2,
    "twice": 2,
    "tripled": 3,
    "trebled": 3,
    "quadrupled": 4,
}
_MULTIPLES |= {"halved": 0.5, "cut in half": 0.5, "half as": 0.5}
_MULTIPLE = re.compile(
    rf"(?:{DIRECTION.pattern} )?{QUALIFIER}\b(?:(?P<word>{any_of(*_MULTIPLES)})"
    rf"|(?P<times>{NUMERAL})(?:-?fold| times(?= (?:as|the|\w+er|more)\b)))\b",
    re.I,
)
_DENOMINATORS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_FRACTION = re.compile(
    rf"{QUALIFIER}\b(?<!first )(?<!second )(?<!other )"
    rf"(?:(?P<above>an?|one|two|three|four|nine)[ -])?(?P<below>{any_of(*_DENOMINATORS)})s?"
    r"(?= of\b| the\b|[.,]|$| (?:in|since|between|last|over|from)\b)",
    re.I,
)
_ONE_IN = re.compile(
    rf"{QUALIFIER}\b(?P<above>{NUMERAL}) (?:in|out of) (?P<below>{NUMERAL})(?<!\d{{4}})\b", re.I
)
_MOST = re.compile(r"^Most\b|\b(?:[Aa]|[Tt]he) majority(?= of\b)")
# "A third" and "doubled" are rougher than "33%" and "100%".
_FRACTION_MARGIN, _MULTIPLE_MARGIN = 0.06, 0.05

# What stands before the earlier of two values, and what marks the later one.
BEFORE_THE_OLD = re.compile(r"\b(?:from|compared (?:with|to)|against|versus|vs\.?|(?:up|down) on) (?:\w+ )?$")
BEFORE_THE_NEW = re.compile(r"\bto (?:[a-z]+ )?$")
LATER = re.compile(r"\b(?:now|today|latest|later|this (?:year|month|season)|currently)\b", re.I)
PERIOD = re.compile(r" (?:(?:between|from) \d{4} (?:and|to) \d{4}|(?:since|in) \d{4})")
RIVAL = re.compile(r"(?: [\w ]{1,30}?)? (?:as|than) (?P<other>[^\d.]+?)(?: does| did)?\.?")
NUMBERED = re.compile(r"\b(?:Year|Grade|Class|Ward|Zone|Phase|Stage|Route|Line|Table|Figure|No\.) $")
ROUGHLY = re.compile(r"(?:(?P<short>nearly|almost)|about|around|roughly|approximately|some) ", re.I)
ONLY = re.compile(r"\b(?:only|just) $", re.I)
ADDS_UP = re.compile(r"\b(?:add(?:s|ed)? up to|(?:comes?|came|amount(?:s|ed)?) to|totall?ed)(?= \W?\d)")
ADJUSTED = re.compile(r"\b(?:in real terms|after inflation|on average|per (?:head|capita|person))\b")
ONE_YEAR = re.compile(r"\b(?:(?:a|per|each|every|last|this|one) (?:year|month)|annual(?:ly)?)\b")
LOSS = re.compile(r"\b(?:loss|deficit) of $")
AFTER_A_WHOLE = re.compile(r"[^.;\d]{0,40}\bof (?:which|whom|them)\b")
EACH_TIME = re.compile(r"\b(?:daily|weekly|monthly|apiece|on average)\b")
SCORE = re.compile(r"\d{1,3}[-–]\d{1,3}")
AFTER_ITS_PART = re.compile(r"\d (?:out )?of (?:the )?$")
SINCE = re.compile(r"\b(?:since|from|than(?: in)?|on|compared (?:with|to)) $")
RATE = re.compile(
    r"\b(?:(?P<prices>(?:price )?inflation)|growth|rate of (?:growth|increase))(?: rate)?\b", re.I
)
BEFORE_A_LEVEL = re.compile(r"\b(?:to|at|was|is|of) $")
OTHER_LEVEL = re.compile(r"(?:, |,? (?:down |up )?from \d).*")
BEFORE_A_WHOLE = re.compile(r"\b(?:of|among|in) (?:the |its |their |all |[A-Z][\w ]{0,30}['’]s? )?$", re.I)
IN_ALL = re.compile(
    r" ?\b(?:in all|(?:in |a )?total(?: of)?|altogether|combined|together|between them)\b", re.I
)
EVERY = re.compile(r"\b(?:all|every|each|both)\b ?", re.I)
OPEN_LIST = re.compile(
    r"\b(?:among|includ\w+|of (?:whom|which|them)|such as|for example|so far|(?<!no )others?|some|a few"
    r"|several|sample|selected|at random|(?:two|three|four|five|six) of (?:the|its|their))\b",
    re.I,
)
NOTHING_ELSE = re.compile(
    r"^[^.,;]{0,40}\b(?:no other|(?:nobody|no one|nothing) else)\b[^.,;]{0,40}\.?$", re.I
)
CLOSED_LIST = re.compile(
    r"\b(?:no other|(?:nobody|no one|nothing) else|(?:its|their|the) only|consists? of|"
    r"made up of|compris\w+|the rest|remaining|in all|all of)\b",
    re.I,
)
MARGIN = re.compile(r" (?:goals|points|runs|games|sets|votes)\b")
LIST_GAP = re.compile(r"[^.;]{0,60}?(?:,|\band\b|\bplus\b)[^.;]{0,40}")
AGE = re.compile(
    r"(?:\b(?:was|were) (?:only |just |aged )?|,? \b(?:at (?:the )?age (?:of )?|aged )|(?<=died) at "
    r"|\b(?P<lived>lived to (?:be )?))$"
)
AFTER_AN_AGE = re.compile(
    r"(?:[ -]years?)?(?:[ -]old)?(?: when (?:he|she|they)\b"
    r"|(?P<death> at (?:the time of )?(?:his|her) death))?"
)
BEFORE_A_BIRTH = re.compile(r"(?:\b[Bb]orn\b[^.;]{0,40}|\bb\. |\()$")
BEFORE_A_DURATION = re.compile(r"\b(?:for|in|after|over) $")
AFTER_NO_DURATION = re.compile(r"[ -](?:old|ago|earlier|later|before|a|per|each)\b")


@dataclass(frozen=True)
class Change:
    """`size` is signed. As a percentage, "doubled" is 100 and "halved" -50."""

    size: Quantity
    # As the claim puts it.
    says: str
    # The sentence without the size, with "{}" for the word that gives the direction.
    frame: tuple[str, str]
    word: str

    def restated(self, is_up: bool, ending: str = "") -> str:
        before, after = self.frame
        return f"{before}{turned(self.word, is_up)}{after}".rstrip(". ") + f"{ending}."


def turned(word: str, is_up: bool) -> str:
    """Return a word for that direction which can stand where `word` does."""
    for pair in _PLAIN_DIRECTIONS:
        if word.lower() in pair:
            return pair[not is_up]
    ending = next((end for end in ("ing", "es") if word.endswith(end)), "ed")
    return ("increas" if is_up else "decreas") + ending


def changes(text: str) -> list[Change]:
    found = [_multiple(match) for match in _MULTIPLE.finditer(text)]
    for size in () if found else (*proportions(text), *quantities(text)):
        if size.kind == "date" or size.ends:
            continue
        if size.kind == "count" and re.match(r" points?\b", text[size.end :]):
            size = replace(
                size, kind="points", end=text.index("point", size.end) + len(size.text.split()[-1])
            )
        is_relative = size.kind in ("percent", "points")
        rest = re.sub(r"^ of(?= )", "", text[size.end :])
        if (before := _BEFORE_A_CHANGE.search(text, max(0, size.start - 90), size.start)) and (
            is_relative or before["by"]
        ):
            word = before[0].split()[0]
            between = (before["link"] or "").removesuffix(" by").removesuffix(" of")
            frame, is_up = (text[: before.start()], between + rest), bool(before["up"])
        elif is_relative and (noun := _CHANGE_AS_A_NOUN.match(text, size.end)):
            before_it = text[: size.start] + noun[0].rpartition(" ")[0].lstrip()
            word, frame, is_up = "rise", (f"{before_it.rstrip()} ", text[noun.end() :]), bool(noun["up"])
        elif after := _AFTER_A_CHANGE.match(text, size.end):
            word, frame, is_up = after["word"], (text[: size.start], text[after.end() :]), bool(after["up"])
        else:
            continue
        figure = text[size.start : size.end]
        signed = size if is_up else replace(size, low=-size.high, high=-size.low, value=-size.value)
        says = f"{'+' if is_up else '−'}{figure}" if not figure[0].isalpha() else ""
        found.append(Change(signed, says or f"{'up' if is_up else 'down'} by {figure}", frame, word))
    return found


def _multiple(match: re.Match[str]) -> Change:
    times = value_of(match["times"]) if match["times"] else _MULTIPLES[match["word"].lower()]
    size, margin = 100 * abs(times - 1), 100 * times * _MULTIPLE_MARGIN
    low, high = qualified(match["qualifier"], size, size, margin, 2 * margin)
    low, high = (low, high) if times > 1 else (-high, -low)
    change = Quantity(
        match[0], "percent", low, high, start=match.start(), end=match.end(), value=100 * (times - 1)
    )
    return Change(change, match[0], (match.string[: match.start()], match.string[match.end() :]), "changed")


def proportions(text: str) -> list[Quantity]:
    """Return the shares that are put in words, as percentages."""
    found = [
        Quantity(
            most[0],
            "percent",
            math.nextafter(50, 100),
            math.inf,
            start=most.start(),
            end=most.end(),
            value=50,
        )
        for most in _MOST.finditer(text)
    ]
    for match in (*_FRACTION.finditer(text), *_ONE_IN.finditer(text)):
        above = value_of(match["above"] or "a") or 1
        below = _DENOMINATORS.get(match["below"].lower()) or value_of(match["below"])
        # "59 out of 100" is a score, and no rough share.
        if above < min(below, 10) and (match["above"] or below == 2):
            share = 100 * above / below
            margin = _FRACTION_MARGIN * min(share, 100 - share)
            bounds = qualified(match["qualifier"], share, share, margin, 2 * margin)
            found.append(Quantity(match[0], "percent", *bounds, frozenset(), *match.span(), share))
    return found
