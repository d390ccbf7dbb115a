"""Words as search and overlap measures see them."""

import re
import unicodedata

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_NEGATION = re.compile(r"\b(?:not|no|never|none|neither|nor|cannot|without)\b|n['’]t\b", re.IGNORECASE)
_ACCENT = re.compile("[\u0300-\u036f]")

STOP_WORDS = frozenset(
    "a about after all also am an and any are as at be because been before being between both but by can "
    "could did do does during each for from had has have having he her hers him his how i if in into is it "
    "its me more most my no nor not of on once only or other our out over own s same she should so some such "
    "t than that the their them then there these they this those through to too under until up us very was "
    "we were what when where which while who whom whose why will with would you your".split()
)


def words(text: str) -> list[str]:
    """Return the words and numbers of `text`, without case or accents."""
    folded = text.casefold()
    if not folded.isascii():
        folded = _ACCENT.sub("", unicodedata.normalize("NFKD", folded))
    return _WORD.findall(folded)


def terms(text: str) -> list[str]:
    """Return the stems of the words that carry meaning."""
    return [stem(word) for word in words(text) if word not in STOP_WORDS]


def is_negated(text: str) -> bool:
    return bool(_NEGATION.search(text))


def stem(word: str) -> str:
    """Cut a word down far enough that "translated" meets "translations"."""
    if word[0].isdigit():
        return word.replace(",", "")
    for suffix in ("ies", "ing", "ed", "es", "s", "e", "y"):
        if word.endswith(suffix) and len(word) - len(suffix) >= 3:
            return word[: -len(suffix)][:6]
    return word[:6]
