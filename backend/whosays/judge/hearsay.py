"""Spot a passage that only reports a claim: "posts say that…", "Myth: …", a question in a headline."""

import re

from whosays.judge.comparison import compare
from whosays.text.words import is_negated
from whosays.types import Passage

_SPREADERS = (
    r"posts?(?! of| office)|tweets?|memes?|rumou?rs?|hoax(?:es)?"
    r"|(?:chain|viral|whatsapp|text) (?:e-?mails?|messages?|videos?)"
    r"|(?:social media|facebook|twitter|tiktok|instagram|internet) users?|conspiracy theor(?:y|ies|ists?)"
    r"|(?:some|many) people|sceptics|skeptics|deniers|folklore"
)
# Lower case only: "the United States" states nothing.
_SAYS = (
    r"(?-i:claim(?:s|ed|ing)?|says?|saying|said|alleg\w+|suggest\w*|assert\w*|believe[sd]?|think|reads?"
    r"|purport\w*|insist\w*|stat(?:es?|ed|ing) that|report(?:s|ed))"
)
_REPORTING = re.compile(
    # "Post" with a capital, inside a sentence, is a newspaper.
    rf"(?:^|\b(?!(?-i:Post\b)))(?:{_SPREADERS})\b[^.!?]{{0,80}}?\b{_SAYS}\b"
    rf"|\b(?:falsely|wrongly|incorrectly|mistakenly|baselessly|erroneously) {_SAYS}\b"
    r"|\b(?:legend|rumou?r) (?:has it|says|holds that)\b"
    r"|\b(?:myths?|misconceptions?|hoax|rumou?rs?|(?:false|viral|baseless|unfounded|debunked|popular) "
    r"(?:claims?|beliefs?|stor(?:y|ies))|the claims?|conspiracy theory)(?: is| was)? that\b"
    r"|\baccording to (?:\w+ ){0,3}(?-i:posts?|rumou?rs?|memes?|legend)\b"
    r"|\b(?:is|are|was|were) (?:often |widely |commonly |popularly )?rumou?red\b"
    r"|\byou (?:may|might) have (?:heard|read|seen)\b",
    re.IGNORECASE,
)
_LABEL = re.compile(
    r"\W*(?:the |common |popular )?(?:myth|claim|rumou?r|misconception|hoax|false|fake|fiction)s?"
    r"(?: ?(?:#|no\.? ?)?\d+)?(?:\s*[:–—]|\s+-|\.\s|$)",
    re.IGNORECASE,
)
_QUESTION = re.compile(r"""\?["'”’)]*$""")
_DENIES = re.compile(
    r"\b(?:myths?|misconceptions?|hoax|fiction|fake|false(?:ly)?|wrong(?:ly)?|incorrect(?:ly)?|mistaken(?:ly)?"
    r"|baseless(?:ly)?|erroneous(?:ly)?|unfounded|untrue|debunked|not true|no (?:truth|evidence))\b",
    re.IGNORECASE,
)
_CORRECTS = re.compile(r"\b(?:but|however|actually|in fact|in reality)\b", re.IGNORECASE)


def only_reports(passage: Passage, claim: str) -> bool:
    """Say whether the passage repeats something without vouching for it.

    A claim that is itself about a rumour ("posts said that…") is borne out by just such a passage.
    """
    if _REPORTING.search(claim):
        return False
    if _QUESTION.search(passage.quote) or _LABEL.fullmatch(passage.heading):
        return not passage.quote.casefold().startswith(("fact", "truth", "reality"))
    return _reports(passage.quote) or _reports(passage.lead_in)


def may_refute(passage: Passage, claim: str) -> bool:
    """Say whether a report goes on to deny this very claim. A rival rumour refutes nothing."""
    under_label = _LABEL.fullmatch(passage.heading) or _LABEL.fullmatch(passage.lead_in)
    follows_report = not (under_label or _reports(passage.quote) or _QUESTION.search(passage.quote))
    if follows_report or _CORRECTS.search(passage.quote):
        return True
    denies = _DENIES.search(f"{passage.heading} {passage.lead_in} {passage.quote}")
    return bool(denies) and not is_negated(claim) and not compare(claim, passage.quote).differences


def _reports(text: str) -> bool:
    return bool(_LABEL.match(text) or _REPORTING.search(text))
