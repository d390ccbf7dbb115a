"""Rulings that a fact-checker's page states in prose, each with the claim that it is about.

An article quotes many statements and recalls earlier rulings. Where it is unclear which statement a ruling
belongs to, the ruling is left unread.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from whosays.text.sentences import paragraph_spans, sentences
from whosays.text.words import terms
from whosays.types import Review

_LABEL = (
    r"""["“‘']?(?P<label>(?:mostly|half|barely|partly)[- ](?:true|false)|pants[- ]on[- ]fire|true|false"""
    r"""|misleading|unproven|mixture|(?:one|two|three|four) pinocchios?)\b["”’']?"""
)
# The label ends its sentence: "we find it true that…" rules on nothing.
_ENDING_LABEL = re.compile(rf"\b{_LABEL}(?: rating)?[.!\"”’' ]*$", re.IGNORECASE)
_RULES = re.compile(
    r"\b(?:we|politifact(?: \w+)?)(?: \w+){0,3}? (?:rate|rule|find|give|award)s?\b"
    r"|\b(?:and|to) (?:rate|rule)\b|\b(?:our|the) (?:rating|ruling|verdict)(?: is\b|:)"
    r"|^(?:rating|ruling|verdict):|\bour definition of\b|\b(?:rates|earns|merits)\b",
    re.IGNORECASE,
)
_RECALLS = re.compile(
    r"\b(?:we|politifact(?: \w+)?|colleagues)(?:[’']ve)?(?: \w+){0,2}? (?:rated|ruled|gave|found)\b"
    r"|\b(?:was|were) rated\b|\b(?:earned|received)\b",
    re.IGNORECASE,
)
_SUPPOSES = re.compile(
    r"\b(?:would|could|might|can(?:not|[’']t)|won[’']t|(?:higher|lower|better|worse) than|short of"
    r"|(?:not|n[’']t) (?:\w+ ){0,2}(?:rate|rule|find|give|earn|merit))\b|\bnot \W?\w+\W*$",
    re.IGNORECASE,
)
_SECTION = re.compile(r"^(?:# )?Our (?:[Rr]uling|[Rr]ating|[Cc]onclusion|[Vv]erdict)\b(?! is):?\s*")
_LABELLED_CLAIM = re.compile(r"^(?:# )?(?:The )?[Cc]laim:\s*(?P<said>.+)")
_OWN_SUBJECT = re.compile(
    r"\b(?:claims?|statements?|assertion),? that (?!is |contains |ignores |leaves |needs )"
    r"(?P<said>.+?),?(?: as| to be| is| an?)?$"
)
_SAYS = r"(?:said|says?|claim(?:s|ed)?|wrote|writes|tweeted|posted|stated|states|asserted|declared)"
_REPORTS = (
    re.compile(rf"""^["“](?P<said>.+),["”] (?P<speaker>[^"“]*?) {_SAYS}\b[^"“]*$"""),
    re.compile(
        rf"""^(?P<speaker>[^"“]+?) {_SAYS}"""
        r"""(?:[^"“]{0,60}?[:,] (?=["“])|,? that |[:,]? (?!(?:in|on|about|based|to) ))(?P<said>.+)"""
    ),
)
_RECALLED_TAIL = re.compile(r"(?:,| --| [–—]) (?:a (?:claim|statement)|which|and we)\b.*$")
_CONSULTED = re.compile(
    r"\b(?:experts?|professor|economists?|analysts?|spokes\w+|officials?|researchers?|director|study|report"
    r"|data|records|bureau|department|office|agency|police)\b",
    re.IGNORECASE,
)
_PRONOUN = re.compile(r"\b(?:he|she|they|it|we)(?: also)?$", re.IGNORECASE)
_NAMED = re.compile(r"\b([A-Z]\w+)[’']s? (?:\w+ )?(?:claim|statement|assertion|comment|remark)")
_QUOTE_MARK = re.compile('["“”]')
_LONGEST_QUOTATION = 3
_FEWEST_TERMS = 3


@dataclass(frozen=True)
class _Report:
    speaker: str
    said: str
    # Fact-checkers restate a claim as 'Roe said "…"', and quote those they consult as '"…," Roe said'.
    may_be_subject: bool = True


def stated_reviews(text: str) -> tuple[Review, ...]:
    reviews = []
    # What has been reported since the last ruling, and which of it the page has marked as its subject.
    reports: list[_Report] = []
    marked: _Report | None = None
    after_heading = False
    for start, end in paragraph_spans(text):
        opening = previous = None
        for place, sentence in enumerate(_statements(text[start:end])):
            if heading := _SECTION.match(sentence):
                after_heading, reports = True, []
                if not (sentence := sentence[heading.end() :]):
                    continue
            label = _ENDING_LABEL.search(sentence)
            lead = sentence[: label.start()].rstrip(" \"“‘'") if label else ""
            about = report = None
            if _RECALLS.search(lead):
                about = _own_subject(lead) or _report(_RECALLED_TAIL.sub("", lead)) or previous
                reports = [each for each in reports if each != about]
                opening, marked = (None if each == about else each for each in (opening, marked))
            elif _RULES.search(lead) and not _SUPPOSES.search(sentence):
                clearest = marked or opening
                about = _own_subject(lead) or _subject(lead, [clearest] if clearest else reports)
                reports, opening, marked = [], None, None
            elif report := _report(sentence):
                reports.append(report)
                opening = report if place == 0 else opening
                marked = report if after_heading or _LABELLED_CLAIM.match(sentence) else marked
            if label and about:
                reviews.append(Review(about.said, label["label"]))
            previous, after_heading = report, False
    return tuple(reviews)


def _statements(paragraph: str) -> list[str]:
    """Return its sentences, with those of one quotation together: a ruling is on all of it."""
    whole: list[str] = []
    parts = sentences(paragraph)
    for place, sentence in enumerate(parts):
        is_open = whole and len(_QUOTE_MARK.findall(whole[-1])) % 2
        if is_open and any(map(_QUOTE_MARK.search, parts[place : place + _LONGEST_QUOTATION])):
            whole[-1] += f" {sentence}"
        else:
            whole.append(sentence)
    return whole


def _report(sentence: str) -> _Report | None:
    if labelled := _LABELLED_CLAIM.match(sentence):
        return _statement("", labelled["said"])
    found = next(filter(None, (pattern.match(sentence) for pattern in _REPORTS)), None)
    if not found or not (report := _statement(found["speaker"], found["said"])):
        return None
    return replace(report, may_be_subject=found.start("speaker") == 0 and not _PRONOUN.search(report.speaker))


def _own_subject(lead: str) -> _Report | None:
    found = _OWN_SUBJECT.search(_RECALLED_TAIL.sub("", lead))
    return _statement("", found["said"]) if found else None


def _statement(speaker: str, said: str) -> _Report | None:
    bare = _QUOTE_MARK.sub("", said).strip(" ,")
    return _Report(speaker, bare) if len(terms(bare)) >= _FEWEST_TERMS else None


def _subject(lead: str, reports: Sequence[_Report]) -> _Report | None:
    """Return the one statement that "we rate it" or "we rate Roe's claim" can mean, however often made."""
    named = _NAMED.search(lead)
    candidates = [report for report in reports if not _CONSULTED.search(report.speaker)]
    if named:
        candidates = [report for report in reports if not report.speaker or named[1] in report.speaker]
    if candidates and all(_same_words(candidates[0].said, other.said) for other in candidates):
        return next((report for report in candidates if report.may_be_subject), None)
    return None


def _same_words(first: str, second: str) -> bool:
    ours, theirs = set(terms(first)), set(terms(second))
    return 2 * len(ours & theirs) >= len(ours | theirs)
