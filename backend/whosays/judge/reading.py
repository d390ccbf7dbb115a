"""What the entailment model makes of the passages: each alone, each voice's together, and all together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from whosays.judge.hearsay import may_refute, only_reports
from whosays.judge.parts import claim_parts
from whosays.judge.precedence import overruled
from whosays.judge.premises import JOINED, joined_premise, question, single_premise
from whosays.judge.rulings import Ruling, find_rulings
from whosays.models.interfaces import CONTRADICTS, ENTAILS, EntailmentModel, Floats
from whosays.trace import Trace
from whosays.types import Passage

# The best few, joined without the rest, which can drown them.
FOCUSED = 2
HEARSAY = "This only reports what others say, and does not vouch for it."
SATIRE = "This is satire, so it does not count."
_SAYS_NOTHING: Floats = np.array([0.01, 0.01, 0.98], np.float32)


@dataclass(frozen=True, eq=False)
class ReadPassage:
    passage: Passage
    # Entails, contradicts, neutral.
    stances: Floats
    # Why the passage does not count towards the verdict, if it does not.
    note: str = ""

    @property
    def muted(self) -> bool:
        """Whether it takes no side at all. An overruled passage does take one."""
        return self.note in (HEARSAY, SATIRE)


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
    # The arbiter's reading of the joined passages, on a close call.
    second_opinion: Floats | None = None

    @property
    def counted(self) -> list[ReadPassage]:
        return [read for read in self.passages if not read.note]


def read_passages(model: EntailmentModel, claim: str, passages: Sequence[Passage], trace: Trace) -> Reading:
    ask = _Asker(model, trace)
    rulings = find_rulings(model, claim, passages)
    best = passages[:JOINED]
    singles = ask([(single_premise(passage), claim) for passage in best])
    read = [
        ReadPassage(passage, row, _muting(claim, passage, row, rulings))
        for passage, row in zip(best, singles, strict=True)
    ]

    by_voice: dict[str, list[Passage]] = {}
    for passage in (one.passage for one in read if not one.muted):
        by_voice.setdefault(passage.voice, []).append(passage)
    voices = dict(
        zip(by_voice, ask([(joined_premise(group), claim) for group in by_voice.values()]), strict=True)
    )
    notes = overruled(claim, voices, by_voice)
    read = [replace(one, note=one.note or notes.get(one.passage.voice, "")) for one in read]

    counted = [one.passage for one in read if not one.note]
    joined, focused = joined_premise(counted), joined_premise(counted[:FOCUSED])
    rows = ask([(joined, claim), (focused, claim), *((joined, part) for part in claim_parts(claim))])
    return Reading(claim, tuple(read), rows[0], rows[1], voices, rows[2:], rulings)


def with_second_opinion(arbiter: EntailmentModel, reading: Reading) -> Reading:
    pair = question(joined_premise([read.passage for read in reading.counted]), reading.claim)
    return replace(reading, second_opinion=arbiter.predict([pair])[0])


def _muting(claim: str, passage: Passage, stances: Floats, rulings: Sequence[Ruling]) -> str:
    if passage.document.kind == "satire" and not passage.document.trusted:
        return SATIRE
    # A page that rules the claim false states it only in order to deny it.
    ruled_false = any(r.document is passage.document and r.verdict == "refuted" for r in rulings)
    if ruled_false and stances.argmax() == ENTAILS:
        return HEARSAY
    denies = stances.argmax() == CONTRADICTS and may_refute(passage, claim)
    return HEARSAY if only_reports(passage, claim) and not denies else ""


class _Asker:
    """Asks the model each question once: with few passages, many of the groups are the same."""

    def __init__(self, model: EntailmentModel, trace: Trace) -> None:
        self._model = model
        self._trace = trace
        self._answers: dict[tuple[str, str], Floats] = {}

    def __call__(self, questions: Sequence[tuple[str, str]]) -> Floats:
        pairs = [question(premise, claim) for premise, claim in questions]
        if unanswered := list(dict.fromkeys(pair for pair in pairs if pair[0] and pair not in self._answers)):
            self._trace.raise_if_cancelled()
            self._answers |= zip(unanswered, self._model.predict(unanswered), strict=True)
        return np.array([self._answers.get(pair, _SAYS_NOTHING) for pair in pairs]).reshape(-1, 3)
