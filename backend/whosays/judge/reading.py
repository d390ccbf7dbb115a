"""What the entailment model makes of the passages: each alone, each voice's together, and all together."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum

import numpy as np

from whosays.formats.blocks import UNTICKED
from whosays.judge.mentions import Mention, find_mentions
from whosays.judge.position import DISOWNING, Stand
from whosays.judge.precedence import overruled
from whosays.judge.premises import JOINED, joined_premise, single_premise
from whosays.judge.rebuttals import Rebuttal, find_rebuttals
from whosays.judge.rulings import Ruling, find_rulings
from whosays.judge.sums import Worked, likely_sums, work_out
from whosays.models.interfaces import CONTRADICTS, ENTAILS, EntailmentModel, Floats
from whosays.runtime.cancelling import raise_if_cancelled
from whosays.runtime.trace import Trace
from whosays.schema import Passage
from whosays.text.addresses import is_listing
from whosays.text.english.clauses import claim_parts
from whosays.text.english.spelling import spelled_alike
from whosays.text.words import is_negated

# The best few, joined without the rest, which can drown them.
FOCUSED = 2
_BOX = re.compile("[☐☑☒]")
_SAYS_NOTHING: Floats = np.array([0.01, 0.01, 0.98], np.float32)


class Muting(Enum):
    """Why a passage takes no side. Each value is the note that the reader sees."""

    SATIRE = "This is satire, so it does not count."
    LISTING = "This page only lists other pages, and does not vouch for them."
    OTHER_SPEAKER = "The page gives the claim's words to someone else."
    IN_DOUBT = "The page denies or corrects something close by, which may be this."
    REPORTED = "This only reports what others say, and does not vouch for it."
    DENIED = "The page repeats this only to dispute it."
    WITHDRAWN = "The page has corrected or withdrawn this."
    UNTICKED = "The box beside this is not ticked."
    PLANNED = "This is a plan, a proposal or a condition, not something that happened."


_NOT_ASSERTED: Mapping[Stand, Muting] = {
    "reports": Muting.REPORTED,
    "denies": Muting.DENIED,
    "withdrawn": Muting.WITHDRAWN,
    "plans": Muting.PLANNED,
}


@dataclass(frozen=True, eq=False)
class ReadPassage:
    passage: Passage
    # Entails, contradicts, neutral.
    stances: Floats
    # Whether it takes no side at all. An overruled passage does take one, but gives way.
    muted: bool = False
    overruled: bool = False
    # Why it does not count towards the verdict, for the reader.
    note: str = ""

    @property
    def counts(self) -> bool:
        return not (self.muted or self.overruled)


@dataclass(frozen=True)
class Reading:
    claim: str
    passages: tuple[ReadPassage, ...]
    joined: Floats
    focused: Floats
    # Each independent voice's passages, joined.
    voices: Mapping[str, Floats]
    # A row for each part of a claim that says two things.
    parts: Floats
    rulings: tuple[Ruling, ...]
    mentions: tuple[Mention, ...]
    rebuttals: tuple[Rebuttal, ...]
    # Everything that was ranked, read or not.
    ranked: tuple[Passage, ...]
    # The arbiter's reading of the joined passages, on a close call.
    second_opinion: Floats | None = None
    worked: Worked | None = None

    @property
    def computed(self) -> Worked | None:
        """The sum that decides the claim, if one does."""
        return self.worked if self.worked and self.worked.decides else None

    @property
    def counted(self) -> list[ReadPassage]:
        return [read for read in self.passages if read.counts]

    @property
    def is_searched(self) -> bool:
        """Only search results are weighed. A source text that the reader gave has no voice."""
        return any(passage.document.voice for passage in self.ranked)


def read_passages(model: EntailmentModel, claim: str, passages: Sequence[Passage], trace: Trace) -> Reading:
    ask = _Asker(model)
    rulings = find_rulings(model, claim, passages)
    mentions = find_mentions(ask, claim, passages, JOINED)
    rebuttals = find_rebuttals(claim, mentions)
    singles = ask([(single_premise(passage), claim) for passage in passages[:JOINED]])
    heard = list(zip(mentions, singles, strict=False))
    mutings = {mention: _muting(claim, mention, row, rulings, rebuttals) for mention, row in heard}
    by_quote = {mention.passage.quote: muting for mention, muting in mutings.items() if muting}
    read = []
    for mention, row in heard:
        # A sentence is read after its lead-in, which would speak through it.
        inherited = None if row.argmax() == CONTRADICTS else by_quote.get(mention.passage.lead_in)
        muting = mutings[mention] or inherited
        # "The page has withdrawn this" would be wrong beside a sentence about something else.
        is_told = muting in (Muting.SATIRE, Muting.UNTICKED) or (
            mention.is_on_the_subject and mutings[mention]
        )
        note = muting.value if muting and is_told else ""
        read.append(ReadPassage(mention.passage, row, muted=bool(muting), note=note))

    by_voice: dict[str, list[Passage]] = {}
    for passage in (one.passage for one in read if not one.muted):
        by_voice.setdefault(passage.voice, []).append(passage)
    voices = dict(
        zip(by_voice, ask([(joined_premise(group), claim) for group in by_voice.values()]), strict=True)
    )
    notes = overruled(claim, voices, by_voice)
    for place, one in enumerate(read):
        if one.counts and one.passage.voice in notes:
            read[place] = replace(one, overruled=True, note=notes[one.passage.voice])

    counted = [one.passage for one in read if one.counts]
    joined, focused = joined_premise(counted), joined_premise(counted[:FOCUSED])
    rows = ask([(joined, claim), (focused, claim), *((joined, part) for part in claim_parts(claim))])
    return Reading(
        claim, tuple(read), rows[0], rows[1], voices, rows[2:], rulings, (*mentions,), rebuttals, (*passages,)
    )


def with_sums(model: EntailmentModel, arbiter: Callable[[], EntailmentModel], reading: Reading) -> Reading:
    sums = likely_sums(_Asker(model), reading.claim, [read.passage for read in reading.counted])
    if not sums:
        return reading
    worked = work_out(_Asker(arbiter()), sums)
    # One page's sum does not outvote another page that says the opposite.
    opposite = CONTRADICTS if worked.sum.agrees else ENTAILS
    others = (row for voice, row in reading.voices.items() if voice != worked.passages[0].voice)
    is_disputed = any(row.argmax() == opposite for row in others)
    return replace(reading, worked=Worked(worked.sum) if is_disputed else worked)


def with_second_opinion(arbiter: EntailmentModel, reading: Reading) -> Reading:
    pair = spelled_alike(joined_premise([read.passage for read in reading.counted]), reading.claim)
    return replace(reading, second_opinion=arbiter.predict([pair])[0])


def _muting(
    claim: str, mention: Mention, stances: Floats, rulings: Sequence[Ruling], rebuttals: Sequence[Rebuttal]
) -> Muting | None:
    page, position = mention.passage.document, mention.position
    if page.kind == "satire" and not page.trusted:
        return Muting.SATIRE
    if _is_unticked(mention.passage):
        return Muting.UNTICKED
    if is_listing(page.url):
        return Muting.LISTING
    if stances.argmax() == CONTRADICTS:
        # A rival rumour refutes nothing, but a denial in the page's own words does.
        in_own_words = is_negated(mention.passage.quote) and not is_negated(claim) and not position.is_quoted
        if position.stand in ("asserts", "plans") or mention.restates > 0.5 or in_own_words:
            return None
    elif rebuttal := next((each for each in rebuttals if each.repeats.document is page), None):
        # What a page rebuts in one place it does not assert in another.
        return _NOT_ASSERTED.get(rebuttal.stand, Muting.OTHER_SPEAKER)
    elif stances.argmax() == ENTAILS and any(r.document is page and r.verdict == "refuted" for r in rulings):
        return Muting.DENIED
    if position.stand in DISOWNING and not position.is_singled_out:
        return Muting.IN_DOUBT
    return _NOT_ASSERTED.get(position.stand)


def _is_unticked(passage: Passage) -> bool:
    """A box stands before all the sentences of its line, or else after its label."""
    text = passage.document.text
    before = re.split("[\n\f]", text[max(0, passage.start - 1000) : passage.start])[-1]
    boxes = _BOX.findall(passage.quote) or _BOX.findall(before)[-1:]
    return set(boxes) == {UNTICKED} or (
        not boxes and text[passage.end :][:3].rstrip("\n\f") == f" {UNTICKED}"
    )


class _Asker:
    """Asks the model each question once: with few passages, many of the groups are the same."""

    def __init__(self, model: EntailmentModel) -> None:
        self._model = model
        self._answers: dict[tuple[str, str], Floats] = {}

    def __call__(self, questions: Sequence[tuple[str, str]]) -> Floats:
        pairs = [spelled_alike(premise, claim) for premise, claim in questions]
        if unanswered := list(dict.fromkeys(pair for pair in pairs if pair[0] and pair not in self._answers)):
            raise_if_cancelled()
            self._answers |= zip(unanswered, self._model.predict(unanswered), strict=True)
        return np.array([self._answers.get(pair, _SAYS_NOTHING) for pair in pairs]).reshape(-1, 3)
