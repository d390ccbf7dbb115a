"""A guess at where a sentence's verb stands, without a tagger."""

import re

_COMMON_VERBS = frozenset(
    "is are was were has have had does do did will would can could cannot may might must should "
    "became began bought broke brought built came chose cost cut drew drove fell flew fought found gave got "
    "grew held hit kept knew led left lost made met paid ran rose said sang sank sat saw sent set shot sold "
    "spent spoke stood struck taught took told went won wrote "
    "becomes carries causes contains costs covers cures employs flows holds includes kills lies lives makes "
    "means owns prevents produces reduces remains runs says serves spans stands takes weighs".split()
)
_PAST_TENSE = re.compile(r"[a-z]+[a-df-z]ed")
_NOT_VERBS = frozenset({"hundred", "sacred", "naked", "bed", "red"})
# A word after one of these is an adjective or a noun: "a tested drug", "the cost".
_DETERMINERS = frozenset("a an the its his her their of most this".split())
_TOKEN = re.compile(r"[\w'’-]+")


def first_verb(text: str) -> int | None:
    """Return the offset of the first word that looks like a finite verb."""
    previous = ""
    for token in _TOKEN.finditer(text):
        word = token[0]
        looks_like_verb = word in _COMMON_VERBS or (_PAST_TENSE.fullmatch(word) and word not in _NOT_VERBS)
        if looks_like_verb and previous not in _DETERMINERS:
            return token.start()
        previous = word.casefold()
    return None
