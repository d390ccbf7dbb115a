"""Cuts a selection into sentences, and widens a fragment to the sentence that it came from."""

import re
from dataclasses import dataclass

from whosays.claims.grammar import FUNCTION_WORDS, WORD, likely_verb, quotation_spans
from whosays.text.sentences import Span, sentence_spans
from whosays.text.verbs import first_verb

_SENTENCES_REMEMBERED = 12
# A drag often runs this many words into the next sentence.
_OVERSHOOT_WORDS = 2

# "Mamma Mia! Here We Go Again", and tokenised text such as "Dr . Strange".
_FALSE_ENDING = re.compile(r"(?:\b[A-Z]\w* ?[!?]|\b(?:[A-Z][a-z]?|Mrs|Bros|vs) \.)$")
_BEFORE_A_CLAUSE = re.compile(
    r"""(?:\b(?:that|said|says|say|claims?|claimed|and|but|because|although|though|while|yet|However)|[;:—–]"""
    r"""|^According to [^,]+),? ?["“‘']?$|["“]$"""
)
_AFTER_A_CLAUSE = re.compile(
    r"""[,"”’']* ?(?:[;:—–]|(?:but|because|although|though|while|whereas|according to|which|who)\b"""
    r"""|and (?P<rest>.+)|(?:[\w.]+ ){0,5}(?:said|says|reported|wrote|added|told)\b)"""
)
_DENIAL = re.compile(
    r"\b(?:not|no|never|nobody|false(?:ly)?|untrue|myth|hoax|wrong(?:ly)?|den(?:y|ies|ied)|debunked|if|unless"
    r"|whether)\b|n['’]t\b",
    re.IGNORECASE,
)
_DENIED = (
    "The sentence around the selection denies it or makes it conditional, so the verdict is on the whole "
    "sentence. To check the selected words alone, edit the claim."
)


@dataclass(frozen=True)
class Piece:
    given: str
    text: str
    # The sentences that lead up to it, nearest last.
    before: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()


def pieces_of(selection: str, context: str) -> list[Piece]:
    """Return at least one piece. Both texts must be clean."""
    start = _place_of(selection, context)
    if start is None:
        context, start = selection, 0
    end = start + len(selection)
    plain = sentence_spans(context)
    touched = [
        (left, right)
        for left, right in _whole_spans(context, plain, (start, end))
        if left < end and right > start
    ]
    pieces = []
    for left, right in touched:
        chosen = max(left, start), min(right, end)
        given = context[chosen[0] : chosen[1]]
        lead, tail = context[left : chosen[0]], context[chosen[1] : right]
        is_cut = bool(WORD.search(lead + tail))
        if len(touched) > 1 and len(WORD.findall(given)) <= (_OVERSHOOT_WORDS if is_cut else 0):
            continue
        before = tuple(
            context[a:b] for a, b in [span for span in plain if span[1] <= left][-_SENTENCES_REMEMBERED:]
        )
        pieces.append(_widened(given, lead, tail, before) if is_cut else Piece(given, given, before))
    whole = " ".join(selection.split())
    return pieces or [Piece(whole, whole)]


def _place_of(selection: str, context: str) -> int | None:
    """Find the selection in its context. Where it occurs twice, which was meant is unknown."""
    needle, haystack = selection.replace("\n", " "), context.replace("\n", " ")
    return haystack.find(needle) if needle and haystack.count(needle) == 1 else None


def _whole_spans(text: str, spans: list[Span], selected: Span) -> list[Span]:
    """Join sentences that a selected quotation runs across, or that were cut inside a name."""
    offset = selected[0]
    quotations = [(a + offset, b + offset) for a, b in quotation_spans(text[offset : selected[1]])]
    whole: list[Span] = []
    for start, end in spans:
        if whole and text[whole[-1][1] : start] in ("", " "):
            previous = text[whole[-1][0] : whole[-1][1]]
            if any(a < start < b for a, b in quotations) or _runs_on(previous, text[start:end]):
                start = whole.pop()[0]
        whole.append((start, end))
    return whole


def _runs_on(sentence: str, following: str) -> bool:
    if not _FALSE_ENDING.search(sentence[-40:]):
        return False
    if sentence.endswith("?") and sentence.split()[0].lower() in FUNCTION_WORDS - {"the", "a"}:
        return False
    return first_verb(sentence) is None or likely_verb(following) is None


def _widened(given: str, lead: str, tail: str, before: tuple[str, ...]) -> Piece:
    sentence = lead + given + tail
    if not _is_whole_clause(given, lead, tail):
        return Piece(given, sentence, before)
    governing = re.split(r"[;:—]|,? \b(?:but|and)\b", lead)[-1]
    if _DENIAL.search(governing):
        return Piece(given, sentence, before, (_DENIED,))
    return Piece(given, given.rstrip(",;:"), (*before, lead.strip()) if WORD.search(lead) else before)


def _is_whole_clause(given: str, lead: str, tail: str) -> bool:
    verb = likely_verb(given)
    words = WORD.findall(given)
    if (
        not verb
        or words[-1] in FUNCTION_WORDS
        or words[0] in ("and", "but", "which", "who", "that", "also", "then")
    ):
        return False
    if (lead[-1:].isalnum() and given[0].isalnum()) or (given[-1].isalnum() and tail[:1].isalnum()):
        return False
    if WORD.search(lead):
        # "Tom and | Ann won" joins two names, not two clauses.
        joins_names = lead.endswith("and ") and first_verb(lead) is None
        if joins_names or not _BEFORE_A_CLAUSE.search(lead):
            return False
    if not WORD.search(tail):
        return True
    after = _AFTER_A_CLAUSE.match(tail)
    return after is not None and (not after["rest"] or likely_verb(after["rest"]) is not None)
