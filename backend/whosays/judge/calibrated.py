"""The default judge: entailment over the best passages, then a small fitted model over what it found."""

from collections.abc import Sequence

from whosays.fitted import FITTED
from whosays.judge.decision import shown_verdict, verdict_probabilities
from whosays.judge.evidence import shown_evidence
from whosays.judge.linear import LinearModel
from whosays.judge.rating import rating_features, shown_rating
from whosays.judge.reading import Reading, read_passages
from whosays.models.interfaces import EntailmentModel
from whosays.trace import Trace
from whosays.types import VERDICTS, Claim, Judgement, Passage, Rating, Verdict

VERDICT_MODEL = FITTED / "verdict.json"
RATING_MODEL = FITTED / "rating.json"


class CalibratedJudge:
    def __init__(self, model: EntailmentModel) -> None:
        self._model = model

    def judge(self, claim: Claim, passages: Sequence[Passage], trace: Trace) -> Judgement:
        if not passages:
            return Judgement(
                "out_of_context", (), dict.fromkeys(VERDICTS, 0.0) | {"out_of_context": 1.0}, 1.0
            )
        reading = read_passages(self._model, claim.text, passages, trace)
        return decide(reading, LinearModel.load(VERDICT_MODEL), LinearModel.load(RATING_MODEL))


def decide(reading: Reading, verdicts: LinearModel[Verdict], ratings: LinearModel[Rating]) -> Judgement:
    probabilities = verdict_probabilities(verdicts, reading)
    verdict = shown_verdict(probabilities, reading)
    rating_probabilities = ratings.probabilities(rating_features(probabilities))
    return Judgement(
        verdict,
        shown_evidence(reading, verdict),
        probabilities,
        probabilities[verdict],
        shown_rating(rating_probabilities, verdict),
        rating_probabilities,
        fact_checks=tuple(ruling.fact_check for ruling in reading.rulings),
    )
