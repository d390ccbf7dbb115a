"""The default reasoner: a language model writes, and only what passes the check is shown."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from itertools import chain, islice

from whosays.errors import ModelError
from whosays.models.interfaces import EntailmentModel, LanguageModel
from whosays.reason.citations import renumber, without_denial
from whosays.reason.draft import MAX_SENTENCES, Draft
from whosays.reason.prompt import attempts, build_prompt, deciding_evidence
from whosays.reason.stream import whole_sentences
from whosays.reason.template import template_reason
from whosays.runtime.cancelling import raise_if_cancelled
from whosays.runtime.trace import Trace
from whosays.schema import Claim, Judgement, Reason

MAX_TOKENS = 120


class CheckedReasoner:
    """`language` is called only when there is something to write, so the model loads no sooner."""

    def __init__(self, language: Callable[[], LanguageModel], entailment: EntailmentModel) -> None:
        self._language = language
        self._entailment = entailment

    def explain(self, claim: Claim, judgement: Judgement, trace: Trace) -> Iterator[Reason]:
        shown = False
        try:
            with closing(self._written(claim, judgement, trace)) as texts:
                for text in texts:
                    shown = True
                    yield Reason(text, by="model")
        except ModelError as error:
            trace.notice(str(error))
        if not shown:
            yield template_reason(claim, judgement)

    def _written(self, claim: Claim, judgement: Judgement, trace: Trace) -> Generator[str, None, None]:
        deciding = deciding_evidence(judgement)
        # No quote states a sum's result, so no sentence about it could pass the check.
        if not deciding or (judgement.working and judgement.working.decides):
            return
        sources = list(deciding.values())
        language = self._language()
        for attempt in attempts(judgement.verdict, sources):
            draft = Draft(claim.text, sources, self._entailment)
            for shown, opening in attempt:
                prompt = build_prompt(claim.text, judgement.verdict, shown, tuned=language.tuned)
                reply = language.generate(prompt, max_tokens=MAX_TOKENS, trace=trace, prefill=opening)
                with closing(reply):
                    for sentence in islice(whole_sentences(chain([opening], reply)), MAX_SENTENCES):
                        raise_if_cancelled()
                        if _kept(draft, sentence) and draft.text:
                            yield renumber(draft.text, list(deciding))
                        if draft.is_complete:
                            break
                if draft.text:
                    return
                if draft.is_complete:
                    break


def _kept(draft: Draft, sentence: str) -> bool:
    """A fact may hold where its ", not X" does not. It is then shown without."""
    if draft.add(sentence) is None:
        return True
    shorter = without_denial(sentence)
    return shorter != sentence and draft.add(shorter) is None
