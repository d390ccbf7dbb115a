"""Checks on a sentence's words. They catch what an entailment model overlooks, such as one changed digit."""

import re
from collections import Counter
from itertools import takewhile

from whosays.text.words import STOP_WORDS, stem, terms, words

# Web and mail addresses, bare ones such as example.org included.
_ADDRESS = re.compile(r"://|@|\bwww\b|\w\.[a-z]{2,}\b|\d+(?:\.\d+){3}", re.IGNORECASE)
_MARKUP = re.compile(r"[<>\[\]{}|*`\\\ufffd]|#(?!\d)")
_LETTERS = re.compile(r"[^\W\d_]+")
_NEGATIVE_NUMBER = re.compile(r"(?<![\w%])[-−](\d[\d.,]*\d|\d)")
_PRONOUN_ONE = re.compile(r"\bone (?=(?:of|in|for)\b)", re.IGNORECASE)
_THOUSANDS = re.compile(r",(?=\d{3}(?!\d))")
_SMALL_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
).split()
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_TENS = "thirty forty fifty sixty seventy eighty ninety".split()
_QUANTITIES = "hundred thousand million billion trillion dozen half quarter twice double triple".split()
_NUMBER_WORDS = (
    {word: str(value) for value, word in enumerate(_SMALL_NUMBERS)}
    | {word: str(value) for value, word in enumerate(_ORDINALS, 1)}
    | {word: str(10 * value) for value, word in enumerate(_TENS, 3)}
    | {word + plural: word for word in _QUANTITIES for plural in ("", "s")}
)
# Fewer are often a date and a figure, whose order does not matter.
_FIGURES_IN_A_LIST = 4
# Words that may come and go when a claim is reported.
_FILLERS = frozenset("a an the it he she they that is was are were s".split())


def is_plain_prose(text: str) -> bool:
    return text.isprintable() and not _ADDRESS.search(text) and not _MARKUP.search(text)


def numbers(text: str) -> set[str]:
    """Return the numbers in `text`, such that "1,200" is "1200" and "three" is "3"."""
    found = {
        _THOUSANDS.sub("", word) if word[0].isdigit() else _NUMBER_WORDS.get(word)
        for word in words(_PRONOUN_ONE.sub("", text))
    }
    return {number for number in found if number} | {
        f"-{number}" for number in _NEGATIVE_NUMBER.findall(text)
    }


def keeps_figures_in_order(text: str, source: str) -> bool:
    """Whether a list of figures runs as in `source`. Among many, a model gives one to the wrong item."""
    listed, given = ([word for word in _sequence(each) if word[0].isdigit()] for each in (text, source))
    remaining = iter(given)
    return len(listed) < _FIGURES_IN_A_LIST or all(figure in remaining for figure in listed)


def unknown_names(text: str, known: str) -> list[str]:
    """Return the capitalised words of `text` that `known` lacks."""
    known_words = set(words(known))
    known_stems = set(terms(known))
    unknown = []
    for position, word in enumerate(_LETTERS.findall(text)):
        folded = "".join(words(word))
        if word.islower() or not folded or folded in known_words:
            continue
        # The first word has its capital whatever it is.
        if position > 0 or not (
            folded in STOP_WORDS or folded in _NUMBER_WORDS or stem(folded) in known_stems
        ):
            unknown.append(word)
    return unknown


def opening_name(text: str) -> str:
    """Return the name of two or more words that `text` opens with, if it does."""
    name = list(takewhile(lambda word: word[0].isupper(), text.removeprefix("The ").split()))
    return " ".join(name) if len(name) > 1 and name[0].casefold() not in STOP_WORDS else ""


def is_excerpt(part: str, whole: str) -> bool:
    """Whether `part` is `whole` with words left out, but none added or moved."""
    remaining = iter(_sequence(whole))
    wanted = _sequence(part)
    return bool(wanted) and all(word in remaining for word in wanted)


def uses_only_words_of(part: str, whole: str) -> bool:
    return Counter(_sequence(part)) <= Counter(_sequence(whole))


def share_covered(text: str, by: str) -> float:
    """Return the share of the meaningful words of `text` that `by` holds too."""
    wanted = set(terms(text))
    return len(wanted & set(terms(by))) / len(wanted) if wanted else 1.0


def _sequence(text: str) -> list[str]:
    return [stem(_NUMBER_WORDS.get(word, word)) for word in words(text) if word not in _FILLERS]
