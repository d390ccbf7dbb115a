"""The default judge: entailment over the best passages, then a small fitted model over what it found."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from whosays.errors import ModelError
from whosays.fitted import FITTED
from whosays.judge.basis import basis_of
from whosays.judge.decision import (
    VerdictModels,
    is_close_call,
    shown_verdict,
    unsettled,
    verdict_probabilities,
)
from whosays.judge.evidence import shown_evidence, with_working
from whosays.judge.linear import shipped
from whosays.judge.rating import informed_ratings, shown_rating
from whosays.judge.reading import read_passages, with_second_opinion, with_sums
from whosays.models.interfaces import EntailmentModel
from whosays.runtime.cancelling import raise_if_cancelled
from whosays.runtime.trace import Trace
from whosays.schema import VERDICTS, Claim, Judgement, Passage

FIRST_MODEL = FITTED / "verdict.json"
CLOSE_CALL_MODEL = FITTED / "close-calls.json"
CORROBORATION_MODEL = FITTED / "corroboration.json"


class CalibratedJudge:
    """`arbiter` is called only on a close call or a sum, so that model loads no sooner."""

    def __init__(self, model: EntailmentModel, arbiter: Callable[[], EntailmentModel]) -> None:
        self._model = model
        self._arbiter = arbiter

    def judge(self, claim: Claim, passages: Sequence[Passage], trace: Trace) -> Judgement:
        if not passages:
            return Judgement(
                "out_of_context", (), dict.fromkeys(VERDICTS, 0.0) | {"out_of_context": 1.0}, 1.0
            )
        verdict_models = shipped_verdict_models()
        reading = read_passages(self._model, claim.text, passages, trace)
        try:
            reading = with_sums(self._model, self._arbiter, reading)
            if is_close_call(verdict_models.first, reading):
                raise_if_cancelled()
                reading = with_second_opinion(self._arbiter(), reading)
        except ModelError as error:
            trace.notice(f"This close call was judged without a second opinion. {error}")

        probabilities = verdict_probabilities(verdict_models, reading)
        verdict = shown_verdict(probabilities, reading)
        if claim.unknown_subject and verdict != "out_of_context":
            # Whatever was found may be about someone else.
            verdict, probabilities = "inconclusive", unsettled(probabilities)
        evidence = shown_evidence(reading, verdict)
        if claim.unknown_subject:
            evidence = tuple(replace(item, stance="neutral", difference=None) for item in evidence)
        cues = [each.position.cue for each in reading.mentions if each.position.cue]
        working = None
        if reading.worked and verdict != "out_of_context":
            evidence, working = with_working(reading.worked, verdict, evidence)
            cues += (*reading.worked.passages, *reading.worked.sum.context)
        ratings = informed_ratings(probabilities, reading)
        return Judgement(
            verdict,
            evidence,
            probabilities,
            probabilities[verdict],
            shown_rating(ratings, verdict),
            ratings,
            fact_checks=tuple(ruling.fact_check for ruling in reading.rulings),
            basis=basis_of(claim, reading, verdict, evidence),
            cues=tuple(cues),
            working=working,
        )


def shipped_verdict_models() -> VerdictModels:
    return VerdictModels(*map(shipped, (FIRST_MODEL, CLOSE_CALL_MODEL, CORROBORATION_MODEL)))
