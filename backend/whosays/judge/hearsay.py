"""Spot a passage that only reports a claim: "posts say that…", "Myth: …", a question in a headline."""

import re

from whosays.types import Passage

_SPREADERS = (
    r"posts?|tweets?|memes?|rumou?rs?|hoax(?:es)?"
    r"|(?:chain|viral|whatsapp|text) (?:e-?mails?|messages?|videos?)"
    r"|(?:social media|facebook|twitter|tiktok|instagram|internet) users?|conspiracy theor(?:y|ies|ists?)"
    r"|(?:some|many) people|sceptics|skeptics|deniers|legend|folklore"
)
_REPORTING = re.compile(
    # "Post" with a capital, inside a sentence, is a newspaper.
    rf"(?:^|\b(?!(?-i:Post\b)))(?:{_SPREADERS})\b[^.!?]{{0,80}}?"
    r"\b(?:claim(?:s|ed|ing)?|says?|saying|said|alleg\w+|suggest\w*|assert\w*|believe[sd]?|think|reads?|purport\w*"
    r"|insist\w*|states?|has it|holds?)\b"
    r"|\b(?:falsely|wrongly|incorrectly|mistakenly|baselessly|erroneously) \w+"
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


def only_reports(passage: Passage, claim: str) -> bool:
    """Say whether the passage repeats something without vouching for it.

    A claim that is itself about a rumour ("posts said that…") is borne out by just such a passage.
    """
    if _REPORTING.search(claim):
        return False
    if _QUESTION.search(passage.quote) or _LABEL.fullmatch(passage.heading):
        return not passage.quote.casefold().startswith(("fact", "truth", "reality"))
    return any(_LABEL.match(text) or _REPORTING.search(text) for text in (passage.quote, passage.lead_in))
