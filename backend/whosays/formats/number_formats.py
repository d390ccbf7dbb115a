"""A number as a spreadsheet's format code shows it: 0.12 under "0%" is 12%.

Two things differ from the screen, since they are easily misread. A date has its month in words, and a
negative number has a minus sign where the sheet may show only brackets or red ink.
"""

import datetime as dt
import operator
import re
from collections.abc import Collection
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

from openpyxl.utils.datetime import WINDOWS_EPOCH, from_excel

from whosays.text.english.calendar import MONTHS

# Excel allows no more.
_MAX_CODE_CHARS = 255
_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|general|am/pm|a/p|[0#?.,]*[0#?][0#?.,]*(?:e[-+]0+)?|.', re.I)
_DIGITS = re.compile(r"general|[.,]*[0#?].*", re.I)
_CONDITION = re.compile(r"\[([<>=]{1,2}) *(-?\d*\.?\d+)\]")
_COMPARISONS = {"<": "lt", "<=": "le", ">": "gt", ">=": "ge", "=": "eq", "<>": "ne"}
_CURRENCY = re.compile(r"\[\$([^-\]]*)")
_ELAPSED = re.compile(r"\[(?:h+|m+|s+)\]", re.I)
_FRACTION = re.compile(r"(?:[0#?,]+\\? )?[0#?]+/[\d#?]+")
_NEGATIVE_MARK = re.compile(r"(?<!\dE)[-−]|[()]")
_ROUNDING = Context(prec=1000, rounding=ROUND_HALF_UP)


def shown_number(value: float, code: str = "General", epoch: dt.datetime = WINDOWS_EPOCH) -> str:
    if code == "General":
        return _general(value)
    tokens = _section_for(value, _sections(code))
    if any(map(_ELAPSED.fullmatch, tokens)):
        minutes, seconds = divmod(round(abs(value) * 86400), 60)
        return f"{'-' * (value < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if fields := _date_fields(tokens):
        try:
            # Below 1, it gives a time without a date.
            return shown_date(from_excel(value, epoch), fields)
        except (OverflowError, ValueError):
            return "#NUM!"
    return _figure(value, tokens)


def shown_date(moment: dt.datetime | dt.time, fields: Collection[str]) -> str:
    """`fields` holds those of "day", "month", "year", "hours" and "seconds" that the cell shows."""
    parts = {"hours": f"{moment:%H:%M:%S}" if "seconds" in fields else f"{moment:%H:%M}"}
    if isinstance(moment, dt.datetime):
        # Scripts save a day as its midnight.
        parts = {} if "day" in fields and moment.time() == dt.time() else parts
        parts = {"day": str(moment.day), "month": MONTHS[moment.month - 1], "year": str(moment.year)} | parts
    return " ".join(text for field, text in parts.items() if field in fields)


def with_minus(shown: str) -> str:
    """Return a negative number with its sign in front, however the cell marks it."""
    return "-" + _NEGATIVE_MARK.sub("", shown).strip()


def is_date_code(code: str) -> bool:
    return not _date_fields(_sections(code)[0]).isdisjoint({"day", "month", "year"})


def _general(value: float) -> str:
    return f"{value:.0f}" if value.is_integer() or abs(value) >= 1e10 else f"{Decimal(f'{value:.10g}'):f}"


@lru_cache(maxsize=1024)
def _sections(code: str) -> list[tuple[str, ...]]:
    sections: list[list[str]] = [[]]
    # A fraction is as well said in decimals.
    for token in _TOKEN.findall(_FRACTION.sub("General", code[:_MAX_CODE_CHARS])):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append("General" if token == "@" else token)
    return [tuple(section) for section in sections[:3]]


def _section_for(value: float, sections: list[tuple[str, ...]]) -> tuple[str, ...]:
    """Without conditions of their own, the sections are for positive numbers, negative ones and zero."""
    usual = [[], [(">=", "0")], [(">", "0"), ("<", "0")]][len(sections) - 1]
    for section, default in zip(sections, usual, strict=False):
        own = next(filter(None, map(_CONDITION.fullmatch, section)), None)
        sign, bound = own.groups() if own else default
        if getattr(operator, _COMPARISONS[sign])(value, float(bound)):
            return section
    return sections[-1]


@lru_cache(maxsize=1024)
def _date_fields(tokens: tuple[str, ...]) -> frozenset[str]:
    # Apart from the zeros of "ss.00", a date has no digits. This tells it from an unquoted unit: "0.0m".
    if any(_DIGITS.fullmatch(token) and not token.startswith(".") for token in tokens):
        return frozenset()
    letters = {token.lower() for token in tokens}
    is_time = not letters.isdisjoint("hs")
    # Beside hours or seconds alone, "m" is minutes.
    has_month = "m" in letters and (not is_time or not letters.isdisjoint("dy"))
    shown = {"day": "d" in letters, "month": has_month, "year": "y" in letters}
    return frozenset(
        key for key, is_shown in (shown | {"hours": is_time, "seconds": "s" in letters}).items() if is_shown
    )


def _figure(value: float, tokens: tuple[str, ...]) -> str:
    pieces = [_literal(token) for token in tokens]
    slots = [index for index, token in enumerate(tokens) if _DIGITS.fullmatch(token)]
    if not slots:
        return "".join(pieces).strip()
    number = Decimal(f"{abs(value):.15g}").scaleb(2 * tokens.count("%"))
    digits = _digits(number, "".join(tokens[slot] for slot in slots))
    is_negative = value < 0 and bool(digits.strip("0.,"))
    # Digits fill a pattern such as "000-0000" from the right.
    for slot in reversed(slots[1:]):
        width = len(tokens[slot])
        digits, pieces[slot] = digits[:-width], digits[-width:]
    pieces[slots[0]] = digits
    text = " ".join("".join(pieces).split())
    return with_minus(text) if is_negative else text


def _digits(number: Decimal, pattern: str) -> str:
    if "general" in pattern.lower():
        return _general(float(number))
    pattern, is_scientific, _ = pattern.lower().partition("e")
    whole, _, fraction = pattern.partition(".")
    places = len(fraction.replace(",", ""))
    if is_scientific:
        return f"{float(number):.{places}E}"
    # Each comma after the last digit divides by a thousand.
    thousands = sum(len(part) - len(part.rstrip(",")) for part in (whole, fraction))
    rounded = _ROUNDING.quantize(number.scaleb(-3 * thousands), Decimal(1).scaleb(-places))
    units, _, decimals = format(rounded, ",f" if "," in whole.rstrip(",") else "f").partition(".")
    decimals = decimals.rstrip("0").ljust(fraction.count("0"), "0")
    return units.zfill(whole.count("0")) + (f".{decimals}" if decimals else "")


def _literal(token: str) -> str:
    if currency := _CURRENCY.match(token):
        return currency[1]
    if len(token) == 1:
        return token
    # What is left in square brackets is a colour or a condition. "_" and "*" only pad.
    return {'"': token[1:-1], "\\": token[1], "_": " "}.get(token[0], "")
