"""Search queries from a claim. Only the claim's own words go into them."""

import re

from whosays.text.words import STOP_WORDS, words

# Wikipedia refuses longer queries, and the other engines gain nothing from them.
MAX_QUERY_CHARS = 300

_MAX_KEYWORDS = 7
_FOOTNOTE = re.compile(r"\[\d{1,3}\]")
# Phrases, bangs, wildcards, and fields such as "site:" (but not "10:30").
_OPERATORS = re.compile(r"""["“”„«»!*~|\\<>()\[\]{}^?=]|(?<!\d):|:(?!\d)""")
_TOKEN = re.compile(r"[^\W_]+(?:[-.,'’&][^\W_]+)*|[,;]")
_POSSESSIVE = re.compile(r"['’]s$")
# Words that a page on the subject need not hold, although a claim about it does.
_FILLER = frozenset(
    "according actually almost always approximately around called cannot currently ever every exactly "
    "fewer just known least less many may might much must nearly never really roughly said says since "
    "still hundred thousand million billion trillion percent one two three four five six seven eight nine "
    "ten".split()
)


def plain_query(claim: str) -> str:
    """Return the claim as it stands, without anything that an engine would take for a command."""
    printable = "".join(letter if letter.isprintable() else " " for letter in _FOOTNOTE.sub("", claim))
    tokens = (token.lstrip("-+−") for token in _OPERATORS.sub(" ", printable).split())
    query = " ".join(token.lower() if token in ("AND", "OR", "NOT") else token for token in tokens if token)
    if len(query) > MAX_QUERY_CHARS:
        query = query[: MAX_QUERY_CHARS + 1].rsplit(" ", 1)[0][:MAX_QUERY_CHARS]
    return query


def keyword_queries(claim: str) -> list[str]:
    """Return up to three ever looser queries, for an engine that wants every word on the page.

    Figures are left out unless they are part of a name ("Apollo 11"): a false one would hide the true one.
    """
    query = plain_query(claim)
    names, others = _names_and_other_words(query)
    name_words = [word for name in names for word in name]
    if names:
        # A lone capital at the start may be just the sentence's first word, so a longer name goes first.
        subject = next((name for name in names[:2] if len(name) > 1), names[0])
        is_only_name = len(names) == 1
        ladder = [name_words + others, name_words + others[:1] if is_only_name else name_words, subject]
    else:
        ladder = [others, others[:3], others[:2] if len(others) > 3 else others[:1]]
    queries = (" ".join(list(dict.fromkeys(keywords))[:_MAX_KEYWORDS]) for keywords in ladder)
    return [keywords for keywords in dict.fromkeys(queries) if keywords] or [query]


def _names_and_other_words(query: str) -> tuple[list[list[str]], list[str]]:
    names: list[list[str]] = []
    others: list[str] = []
    in_name = False
    for token in _TOKEN.findall(query):
        word = _POSSESSIVE.sub("", token)
        is_acronym = len(word) > 1 and word.isupper()
        is_filler = not is_acronym and all(part in STOP_WORDS or part in _FILLER for part in words(word))
        if is_filler or word.lower().endswith(("n't", "n’t")):
            in_name = False
        elif word[0].isupper() or (in_name and word.isdigit() and len(word) <= 2):
            if not in_name:
                names.append([])
            names[-1].append(word)
            in_name = word == token
        else:
            in_name = False
            if not word[0].isdigit():
                others.append(word)
    return names, others
