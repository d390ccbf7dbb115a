"""Read figures, ranges and dates out of a sentence, as intervals that can be compared."""

import datetime as dt
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from whosays.text.english.calendar import MONTHS, YEAR
from whosays.text.english.numerals import (
    NUMERAL,
    SCALES,
    any_of,
    rounding_of,
    scale_of,
    shares_its_scale,
    value_of,
)
from whosays.text.words import STOP_WORDS, stem


@dataclass(frozen=True)
class Quantity:
    """`text` says that something of this `kind` lies between `low` and `high`."""

    text: str
    # "date", "percent", a currency sign, a dimension such as "length", or "count".
    kind: str
    low: float
    high: float
    # The stems of what is counted, as in "80 foreign languages".
    of: frozenset[str] = frozenset()
    # Where it stands, without what is counted.
    start: int = 0
    end: int = 0
    # As written, before any "about" or "more than".
    value: float = 0.0
    numeral: str = ""
    # Each end of "2 to 3 million", as a figure of its own.
    ends: tuple["Quantity", ...] = ()

    @property
    def is_open(self) -> bool:
        return math.isinf(self.low) or math.isinf(self.high)


_MEASURES = {
    name: (kind, factor)
    for kind, factor, names in (
        ("percent", 1, "%|percent|per cent"),
        ("points", 1, "percentage point|percentage points|percentage-point"),
        ("$", 1, "dollar|dollars"),
        ("€", 1, "euro|euros"),
        ("₹", 1, "rupee|rupees"),
        ("length", 1, "m|metre|metres|meter|meters"),
        ("length", 1e3, "km|kilometre|kilometres|kilometer|kilometers"),
        ("length", 1e-2, "cm|centimetre|centimetres|centimeter|centimeters"),
        ("length", 1e-3, "mm|millimetre|millimetres|millimeter|millimeters"),
        ("length", 1609.344, "mi|mile|miles"),
        ("length", 0.3048, "ft|foot|feet"),
        ("length", 0.0254, "inch|inches"),
        ("mass", 1, "kg|kilogram|kilograms|kilos"),
        ("mass", 1e-3, "g|gram|grams"),
        ("mass", 1e-6, "mg|milligram|milligrams"),
        ("mass", 1e3, "tonne|tonnes"),
        ("mass", 0.45359237, "lb|lbs"),
        ("duration", 1 / 3600, "seconds"),
        ("duration", 1 / 60, "minute|minutes"),
        ("duration", 1, "hour|hours"),
        ("duration", 24, "day|days"),
        ("duration", 168, "week|weeks"),
        ("duration", 730.5, "month|months"),
        ("duration", 8766, "year|years"),
        ("duration", 87660, "decade|decades"),
    )
    for name in names.split("|")
}

_ABOVE = ("more than", "over", "above", "greater than", "higher than", "in excess of", "upwards of", "after")
_AT_LEAST = ("at least", "no fewer than", "no less than", "since")
_BELOW = ("less than", "fewer than", "lower than", "under", "below", "before", "prior to")
_AT_MOST = ("at most", "up to", "no more than")
_ROUGHLY = ("about", "around", "approximately", "roughly", "nearly", "almost", "some", "an estimated")
_ROUGH_MARGIN = 0.1
# Dates are counted on a calendar whose months all have 31 days: only their order matters.
MONTH_DAYS = 31
YEAR_DAYS = 12 * MONTH_DAYS


_QUALIFIERS = any_of(*_ABOVE, *_AT_LEAST, *_BELOW, *_AT_MOST, *_ROUGHLY)
# "Adds up to 5" is not "up to 5".
QUALIFIER = rf"(?:\b(?<!add )(?<!adds )(?<!added )(?P<qualifier>(?i:{_QUALIFIERS})) )?"
_CURRENCY = r"(?:[$£€₹]|\bRs\.?)"
_MONTH = rf"(?:{any_of(*MONTHS)}|(?:{any_of('Sept', *(month[:3] for month in MONTHS))})\.?)"
_DAY = r"(?:[12]\d|3[01]|0?[1-9])(?!\d)"
_DATE = re.compile(
    rf"{QUALIFIER}(?<![\w$£€.,-])(?:"
    rf"(?P<iso_year>{YEAR})-(?P<iso_month>0[1-9]|1[0-2])-(?P<iso_day>{_DAY})"
    rf"|(?:(?P<day>{_DAY})(?:st|nd|rd|th)? (?:of )?)?(?P<month>{_MONTH})"
    rf"(?: (?P<day_after>{_DAY})(?:st|nd|rd|th)?)?(?: ?,)? (?P<year>{YEAR})"
    rf"|(?P<decade>(?:1\d|20)\d0)['’]?s"
    rf"|(?:between (?P<first_year>{YEAR}) and |(?P<from_year>{YEAR})(?: to |[–-]))?(?P<lone_year>{YEAR})"
    rf"(?! ?(?:{any_of(*_MEASURES, *SCALES, 'people')})(?!\w))"
    r")(?!\w|[.,]\d)"
)
_DAY_WITHOUT_YEAR = re.compile(rf"\b{_MONTH} {_DAY}|\b{_DAY} {_MONTH}(?!\w)")
_AMOUNT = re.compile(
    rf"{QUALIFIER}(?<![\w.,:/])(?<![^\W\d]-)"
    rf"(?:(?P<between>between )?(?P<first_figure>(?:{_CURRENCY} ?)?(?P<first>{NUMERAL})%?)"
    rf"(?(between) and |(?: to |[–-](?=[$£€₹\d]))))?"
    rf"(?P<figure>(?P<sign>(?<!\S)(?:[-−]|minus ))?(?:(?P<currency>{_CURRENCY}) ?)?(?P<number>{NUMERAL})"
    rf"(?:(?P<gap>[ -]?)(?P<measure>{any_of(*_MEASURES)}))?)"
    r"(?!\w|[.,:/]\d)(?=(?P<following>(?: [^\W\d]+){0,3}))",
    re.IGNORECASE,
)
# "340²" is a figure and its footnote, but "10⁶" a power.
RAISED_MARK = re.compile(r"(?<=\d\d)(?<!\b10)[¹²³⁴-⁹][⁰¹²³⁴-⁹]?")
_FOOTNOTE = re.compile(rf"\[\d{{1,3}}\]|{RAISED_MARK.pattern}")
_PLURAL = re.compile(r" ([a-z]{2,}[a-rt-z]s|staff|children|men|women)\b")
_BEFORE_A_YEAR = re.compile(r"\b(?:in|since|until|by|during|before|after|of|from|c\.) $", re.I)
# "The 2020 elections", "Ohio's 2019 figures".
_BEFORE_A_RECENT_YEAR = re.compile(r"(?:^|\W|\b(?:the|its|his|her|their|on|to|for|and|[A-Z]\w*)|['’]s) ?$")


def quantities(text: str) -> list[Quantity]:
    found = [match for match in _DATE.finditer(text) if not _counts_things(match)]
    undated = list(text)
    for match in (*found, *_DAY_WITHOUT_YEAR.finditer(text), *_FOOTNOTE.finditer(text)):
        undated[match.start() : match.end()] = "|" * len(match[0])
    amounts = (quantity for match in _AMOUNT.finditer("".join(undated)) for quantity in _amounts(match))
    return [*map(_date, found), *amounts]


def single_quantities(text: str) -> list[Quantity]:
    """In the text's order, with a range as its two ends, and only the first reading of each."""
    found = {each.start: each for whole in reversed(quantities(text)) for each in whole.ends or (whole,)}
    return [found[start] for start in sorted(found)]


def calendar_day(day: float) -> int:
    """Return the true number of a day that a date's `low` or `high` gives."""
    year, rest = divmod(int(day), YEAR_DAYS)
    return dt.date(year, rest // MONTH_DAYS + 1, 1).toordinal() + rest % MONTH_DAYS


def _counts_things(match: re.Match[str]) -> bool:
    """As in "1500 rooms"."""
    plural = _PLURAL.match(match.string, match.end())
    if not match["lone_year"] or not plural or plural[1] in STOP_WORDS:
        return False
    start = match.start("lone_year")
    before = match.string[max(0, start - 20) : start]
    is_recent = 1900 < int(match["lone_year"]) < 2040
    return not (
        _BEFORE_A_YEAR.search(before) or (is_recent and _BEFORE_A_RECENT_YEAR.search(before.rstrip()))
    )


def _date(match: re.Match[str]) -> Quantity:
    ends: tuple[Quantity, ...] = ()
    if match["decade"]:
        low, days = int(match["decade"]) * YEAR_DAYS, 10 * YEAR_DAYS
    elif match["lone_year"]:
        names = [name for name in ("first_year", "from_year", "lone_year") if match[name]]
        years = sorted(int(match[name]) for name in names)
        low, days = years[0] * YEAR_DAYS, (years[-1] - years[0] + 1) * YEAR_DAYS
        ends = tuple(_year(match, name) for name in names if len(names) > 1)
    else:
        month = int(match["iso_month"] or [name[:3] for name in MONTHS].index(match["month"][:3]) + 1)
        day = match["iso_day"] or match["day"] or match["day_after"]
        low = int(match["iso_year"] or match["year"]) * YEAR_DAYS + (month - 1) * MONTH_DAYS
        low, days = low + int(day or 1) - 1, 1 if day else MONTH_DAYS
    bounds = qualified(match["qualifier"], low, low + days - 1, 0, 2 * YEAR_DAYS)
    return Quantity(match[0], "date", *bounds, start=match.start(), end=match.end(), value=low, ends=ends)


def _year(match: re.Match[str], name: str) -> Quantity:
    low = int(match[name]) * YEAR_DAYS
    return Quantity(match[name], "date", low, low + YEAR_DAYS - 1, frozenset(), *match.span(name), low)


def _amounts(match: re.Match[str]) -> Iterator[Quantity]:
    """Yield each reading of the match: "5.2m" may be millions or metres."""
    measure = (match["measure"] or "").casefold()
    currency = "₹" if len(match["currency"] or "") > 1 else match["currency"]
    if match["number"].casefold() == "one" and not measure:
        return  # "One of the largest" counts nothing.
    if measure == "m" and (currency or not match["gap"]):
        yield from _reading(match, currency or "count", 1e6)
    if currency and measure != "m":
        yield from _reading(match, currency, 1.0)
    elif not currency:
        yield from _reading(match, *_MEASURES.get(measure, ("count", 1.0)))


def _reading(match: re.Match[str], kind: str, factor: float) -> Iterator[Quantity]:
    counted: list[str] = []
    for word in match["following"].split() if kind == "count" else ():
        if word.casefold() in STOP_WORDS:
            break
        counted.append(word)
    of = frozenset(stem(word.casefold()) for word in counted)

    def figure(place: str, numeral: str, factor: float) -> Quantity:
        value, rounding = value_of(numeral) * factor, rounding_of(numeral) * abs(factor)
        bounds = value - rounding, value + rounding
        return Quantity(match[place], kind, *bounds, of, *match.span(place), value, numeral)

    last = figure("figure", match["number"], -factor if match["sign"] else factor)
    ends: tuple[Quantity, ...] = ()
    if first := match["first"]:
        # "2 to 3 million" and "9 to 2 million" share their scale. "500 to 2 million" does not.
        is_shared = shares_its_scale(first, match["number"])
        scale = scale_of(match["number"]) * factor if is_shared else 1.0 if factor == 1e6 else factor
        ends = figure("first_figure", first, scale), last
        if scale_of(first) > 1 and not match["between"]:
            # "From $7 billion to $50 billion" is a change more often than a range.
            yield from ends
            return
    low, high = sorted((last.value, ends[0].value if ends else last.value))
    rounding = last.high - last.value
    low, high = qualified(match["qualifier"], low, high, rounding, abs(last.value) * _ROUGH_MARGIN + rounding)
    text = " ".join([match[0], *counted[:1]])
    yield replace(last, text=text, low=low, high=high, start=match.start(), ends=ends)


def qualified(
    qualifier: str | None, low: float, high: float, rounding: float, rough: float
) -> tuple[float, float]:
    qualifier = (qualifier or "").casefold()
    if qualifier in _ABOVE:
        return math.nextafter(high, math.inf), math.inf
    if qualifier in _AT_LEAST:
        return low, math.inf
    if qualifier in _BELOW:
        return -math.inf, math.nextafter(low, -math.inf)
    if qualifier in _AT_MOST:
        return -math.inf, high
    margin = rough if qualifier else rounding
    return low - margin, high + margin
