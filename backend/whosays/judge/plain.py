"""An unfitted judge: the entailment model's own answer on the best passages, joined."""

from collections.abc import Sequence

from whosays.judge.premises import joined_premise, single_premise
from whosays.models.interfaces import EntailmentModel
from whosays.trace import Trace
from whosays.types import STANCES, VERDICTS, Claim, Evidence, Judgement, Passage, Verdict

_VERDICT_OF_COLUMN: tuple[Verdict, ...] = ("supported", "refuted", "inconclusive")


class PlainJudge:
    def __init__(self, model: EntailmentModel) -> None:
        self._model = model

    def judge(self, claim: Claim, passages: Sequence[Passage], trace: Trace) -> Judgement:
        if not passages:
            return Judgement("out_of_context", ())
        passages = passages[:4]
        premises = [joined_premise(passages), *map(single_premise, passages)]
        joined, *singles = self._model.predict([(premise, claim.text) for premise in premises])
        evidence = tuple(
            Evidence(p.quote, p.document.url, p.document.title, STANCES[row.argmax()], p.page, p.lead_in)
            for p, row in zip(passages, singles, strict=True)
        )
        shares = dict.fromkeys(VERDICTS, 0.0) | dict(zip(_VERDICT_OF_COLUMN, map(float, joined), strict=True))
        verdict = _VERDICT_OF_COLUMN[joined.argmax()]
        return Judgement(verdict, evidence, shares, shares[verdict])
