"""A page's position on one of its sentences: does it say this itself, or only pass it on, or deny it?

The lines around the sentence, the title, the opening and the end each have a role (`roles.py`). A second
small regression weighs those roles by where they stand, and by whether they are about anything else.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal, get_args

from whosays.fitted import FITTED
from whosays.judge.linear import shipped
from whosays.judge.roles import ROLES, Role, RoleModel, shipped_role_model
from whosays.models.interfaces import CONTRADICTS, ENTAILS, Floats
from whosays.schema import Passage
from whosays.text.english.arithmetic import NOTHING_ELSE
from whosays.text.english.clauses import THAT_CLAUSE
from whosays.text.english.quantities import quantities
from whosays.text.english.tense import NOT_YET, UNREAL
from whosays.text.sentences import sentence_spans
from whosays.text.words import HEADING_MARK, terms

Stand = Literal["asserts", "reports", "denies", "withdrawn", "plans"]
STANDS: tuple[Stand, ...] = get_args(Stand)
DISOWNING: tuple[Stand, ...] = ("denies", "withdrawn")
POSITION_MODEL = FITTED / "page-position.json"
SECOND_LOOK_MODEL = FITTED / "page-denial.json"
# From this chance of a denial, the entailment model takes a second look.
IN_DOUBT = 0.15
# A sentence with this share of the claim's terms restates it.
RESTATING = 0.7

_CUE_ROLES: Mapping[Stand, tuple[Role, ...]] = {
    "reports": ("reports",),
    "denies": ("denies", "withdraws"),
    "withdrawn": ("denies", "withdraws"),
    "plans": ("plans",),
}
# Only this much is read on each side of the sentence, and at each end of the page, however long it is.
_REACH_CHARS = 900
_NEAR, _AT_AN_END = 5, 4
_TELLING, _CONFIRMS = 0.4, 0.9
_CELL = re.compile(r": (?:[✓✗]|\W?\d[\d.,]*+(?: ?\S+)?(?:;|$))")
_FINISHED = re.compile(r"""[.!?…:]["'”’)]*$""")


@dataclass(frozen=True)
class Position:
    shares: Mapping[Stand, float]
    # The line that best shows it. None where the page asserts, or only its title tells.
    cue: Passage | None = None
    # Whether the sentence itself reads as someone else's words, and the title as a question or a denial.
    is_quoted: bool = False
    title_doubts: bool = False
    # Whether anything ties a denial to this sentence, and not to its neighbours or its subject.
    is_singled_out: bool = False

    @property
    def stand(self) -> Stand:
        """A page asserts only where that is likelier than all the rest together."""
        others = (stand for stand in self.shares if stand != "asserts")
        other = max(others, key=self.shares.__getitem__)
        # The entailment model mostly tells a plan from a deed by itself.
        return "asserts" if self.shares["asserts"] >= (0.35 if other == "plans" else 0.5) else other

    @property
    def disowned(self) -> float:
        return sum(self.shares[stand] for stand in DISOWNING)


@dataclass(frozen=True)
class Line:
    zone: str
    text: str
    # None for the title and the heading.
    passage: Passage | None
    roles: Mapping[Role, float]
    # How many of the claim's terms it holds.
    shared: int
    is_a_restatement: bool
    # From 0, where it has a subject of its own, to 1, where it can only be about the claim.
    bearing: float
    # As in "claims that it spilled gas are untrue", where the claim is that it derailed.
    names_another_story: bool

    def does(self, *roles: Role) -> float:
        return sum(self.roles[role] for role in roles)


class PageReader:
    """Reads pages for one claim."""

    def __init__(self, claim: str, roles: RoleModel | None = None) -> None:
        self._roles = roles or shipped_role_model()
        self._claimed = frozenset(terms(claim))
        # A claim that is itself about a rumour, a denial or a plan is borne out by just such a line.
        own = self._roles.roles(claim)
        self._own_roles = [role for role in ROLES[1:] if own[role] > 0.5]
        if NOT_YET.search(claim):
            self._own_roles.append("plans")
        self._read: dict[str, Line] = {}

    def lines(self, passage: Passage, others: Sequence[Passage] = ()) -> list[Line]:
        """`others` are further sentences on the subject, wherever on the page they stand."""
        labels = {"title": passage.document.title, "heading": passage.heading}
        return [
            *(self._line(zone, text, None) for zone, text in labels.items() if text),
            *(self._line(zone, each.quote, each) for zone, each in _surroundings(passage, others)),
        ]

    def _line(self, zone: str, text: str, passage: Passage | None) -> Line:
        if text not in self._read:
            roles = {**self._roles.roles(text, self._claimed), **dict.fromkeys(self._own_roles, 0.0)}
            for role in self._ruled_out(text):
                roles |= {"plain": roles["plain"] + roles[role], role: 0.0}
            shared, own = self._subject(text)
            clause = THAT_CLAUSE.search(text)
            shared_in_clause, own_in_clause = self._subject(clause[1] if clause else "")
            bearing = (1 + shared) / (1 + shared + own)
            restates = shared >= RESTATING * len(self._claimed)
            self._read[text] = Line(
                "", text, None, roles, shared, restates, bearing, own_in_clause >= 2 > shared_in_clause
            )
        return replace(self._read[text], zone=zone, passage=passage)

    def _ruled_out(self, text: str) -> Iterator[Role]:
        """The roles that a line only looks like."""
        # A row of figures or ticks is no rumour, though it is full of colons, nor a plan for naming "plans".
        if len(_CELL.findall(text)) > 1:
            yield from ("reports", "plans")
        # "From 4 to 6" and "by 2023" are common in plans, but do not make one.
        if not (UNREAL.search(text) or any(map(self._roles.speaks_of_a_plan, terms(text)))):
            yield "plans"
        if NOTHING_ELSE.search(text):
            yield "denies"

    def _subject(self, text: str) -> tuple[int, int]:
        """Count the claim's terms in `text`, and its others that are not just a frame."""
        found = set(terms(text))
        own = (term for term in found - self._claimed if term.isalpha() and not self._roles.is_telling(term))
        return len(found & self._claimed), sum(1 for _ in own)


def position_of(lines: Sequence[Line], shares: Mapping[Stand, float] | None = None) -> Position:
    shares = shares or shipped(POSITION_MODEL).probabilities(position_features(lines))
    stand = Position(shares).stand
    roles = _CUE_ROLES.get(stand, ())
    about_this = (line for line in lines if line.zone == "match" or not line.names_another_story)
    cues = (line for line in about_this if line.passage and line.does(*roles) > _TELLING)
    cue = max(cues, key=lambda line: line.does(*roles) * (1 + line.bearing), default=None)
    zones = {line.zone: line.roles for line in lines}
    is_quoted = zones["match"]["reports"] > 0.5
    title_doubts = "title" in zones and zones["title"]["plain"] < 0.5
    if any(line.roles["confirms"] > _CONFIRMS for line in lines):
        # A page that also bears something out is too unclear to be quoted as a denial.
        cue, title_doubts = None, False
    return Position(
        shares, cue.passage if cue else None, is_quoted, title_doubts, _is_singled_out(lines, stand)
    )


def position_features(lines: Sequence[Line]) -> dict[str, float]:
    found: dict[str, float] = {}

    def note(name: str, value: float) -> None:
        found[name] = max(found.get(name, 0.0), value)

    match = next(line for line in lines if line.zone == "match")
    introductions = (line.roles["reports"] for line in lines if line.zone in ("previous", "heading", "title"))
    is_framed = max([match.does("reports", "denies", "withdraws"), *introductions])
    earlier, is_another_story = match, False
    for line in lines:
        # "That was wrong" is about whatever story the line before passed on.
        goes_on = earlier is not match and earlier.roles["plain"] < 0.5 and not line.shared
        is_another_story = line.names_another_story or (goes_on and is_another_story)
        earlier = line if line.passage else match
        whose = "another story" if is_another_story else "this story"
        for role in ROLES[1:]:
            share = line.roles[role]
            where = "match" if line is match else "page"
            if line is match or not is_another_story:
                note(f"{line.zone} {role}", share)
            note(f"{where} {role} {whose}", share)
            note(f"{where} {role} {whose}, closely", share * line.bearing)
            if line is not match:
                note(f"{role} {whose}, which is framed", share * is_framed)
                note(f"{role} in the claim's words", share * min(line.shared, 2) / 2)
    found |= {f"how often {r}": math.log1p(sum(line.roles[r] ** 2 for line in lines)) for r in ROLES[1:]}
    # Tag and index pages are lists of headlines.
    unfinished = sum(not _FINISHED.search(line.text) for line in lines if line.passage) / (len(lines) + 1)
    is_examined = match.is_a_restatement and match.passage and match.passage.document.kind == "fact-checker"
    return found | {
        "confirmed, and yet denied": max(line.roles["confirms"] for line in lines)
        * max(line.does("denies", "withdraws") for line in lines),
        "restated by a fact-checker": float(bool(is_examined)),
        "among headlines": unfinished * (not _FINISHED.search(match.text)),
        "withdraws a figure": float(_withdraws_a_figure(match, lines)),
        "lines": math.log1p(len(lines)),
    }


def with_its_denial(lines: Sequence[Line]) -> str:
    """Return the sentence beside the line that most seems to deny it, for the entailment model to read."""
    doubt = max(
        range(len(lines)), key=lambda at: lines[at].does("denies", "withdraws") * (1 + lines[at].bearing)
    )
    return " ".join(
        line.text if _FINISHED.search(line.text) else f"{line.text}."
        for at, line in enumerate(lines)
        if line.zone == "match" or at in (doubt, doubt + 1) or (at == doubt - 1 and line.roles["plain"] < 0.5)
    )


def on_second_look(lines: Sequence[Line], position: Position, stances: Floats) -> Position:
    """Words alone cannot tell what a denial is about. `stances` is the reading of `with_its_denial`."""
    disowned = shipped(SECOND_LOOK_MODEL).probabilities(second_look_features(position, stances))["disowned"]
    scales = {True: disowned / position.disowned, False: (1 - disowned) / max(1 - position.disowned, 1e-9)}
    return position_of(
        lines, {each: share * scales[each in DISOWNING] for each, share in position.shares.items()}
    )


def second_look_features(position: Position, stances: Floats) -> dict[str, float]:
    shares = {
        "disowned": position.disowned,
        "entailed": stances[ENTAILS],
        "contradicted": stances[CONTRADICTS],
    }
    found = {name: math.log((share + 0.005) / (1.005 - share)) for name, share in shares.items()}
    # The entailment model knows a denial when it reads one, but seldom a correction.
    withdrawn = position.shares["withdrawn"] / position.disowned
    return found | {f"{name}, if withdrawn": withdrawn * value for name, value in found.items()}


def _is_singled_out(lines: Sequence[Line], stand: Stand) -> bool:
    """In "The skull was shown in 1912. It was a hoax.", nothing marks the first sentence as a claim."""
    match = next(line for line in lines if line.zone == "match")
    if match.roles["plain"] < 0.5 or match.text[0] in '"“':
        return True
    if stand == "withdrawn":
        corrections = (line for line in lines if line.roles["withdraws"] > 0.5)
        return _withdraws_a_figure(match, lines) or any(line.shared for line in corrections)
    labels = (line for line in lines if line.zone in ("previous", "heading", "title"))
    is_examined = match.passage is not None and match.passage.document.kind == "fact-checker"
    return is_examined or any(
        line.roles["reports"] > 0.5
        or (line.roles["denies"] > 0.5 and (line.shared > 1 or line.text[-1] == ":"))
        for line in labels
    )


def _withdraws_a_figure(match: Line, lines: Sequence[Line]) -> bool:
    corrections = (pair for pair in pairwise([*lines, lines[-1]]) if pair[0].roles["withdraws"] > 0.5)
    has_one = any(quantities(line.text) for pair in corrections for line in pair if line is not match)
    return has_one and bool(quantities(match.text))


def _surroundings(passage: Passage, others: Sequence[Passage]) -> list[tuple[str, Passage]]:
    """Return the lines that are read, in the page's order, each under the nearest zone that holds it."""
    length = len(passage.document.text)
    before = list(_sentences(passage, passage.start - _REACH_CHARS, passage.start))[-_NEAR:]
    after = list(_sentences(passage, passage.end, passage.end + _REACH_CHARS))[:_NEAR]
    zones = {
        "match": [passage],
        "previous": before[-1:],
        "next": after[:1],
        "after": after[1:],
        "before": before[:-1],
        "opening": list(_sentences(passage, 0, min(_REACH_CHARS, passage.start)))[:_AT_AN_END],
        "end": list(_sentences(passage, max(length - _REACH_CHARS, passage.end), length))[-_AT_AN_END:],
        "elsewhere": [each for each in others if each.document is passage.document],
    }
    placed: dict[int, tuple[str, Passage]] = {}
    for zone, passages in zones.items():
        for each in passages:
            placed.setdefault(each.end, (zone, each))
    return [placed[end] for end in sorted(placed)]


def _sentences(passage: Passage, start: int, end: int) -> Iterator[Passage]:
    """Yield the whole sentences between two offsets of the passage's page."""
    text = passage.document.text
    start = max(start, 0)
    spans = sentence_spans(text[start:end])
    first = 0 if start in (0, passage.end) else 1
    last = len(spans) if end >= len(text) or end == passage.start else -1
    for left, right in spans[first:last]:
        mark = HEADING_MARK.match(text, start + left, start + right)
        sentence = Passage(passage.document, mark.end() if mark else start + left, start + right)
        if any(character.isalnum() for character in sentence.quote):
            yield sentence
