"""Triple-R's reasoner (Kanaani et al., 2024): a language model writes a reason, then a six-point label."""

import re
from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import cast

from whosays.errors import ModelError
from whosays.judge.evidence import evidence_of
from whosays.models.interfaces import LanguageModel, Message, ScoringModel
from whosays.rank.passages import MAX_PARAGRAPH_CHARS
from whosays.runtime.trace import Trace
from whosays.schema import RATINGS, VERDICT_OF_RATING, Claim, Judgement, Passage, Rating, Reason

PARAGRAPHS = 4
MAX_NEW_TOKENS = 200

INSTRUCTION = (
    "You are a fact-checker. Read the evidence and the claim. First explain in a few sentences how far the "
    'evidence bears the claim out. Then end with a line "Label: x", where x is one of: '
    f"{', '.join(RATINGS)}."
)
NO_LABEL = (
    "The language model's reply had no readable label. Use the default profile, or choose a "
    "model that is tuned for this prompt with `whosays models use`."
)

_LABEL = re.compile(
    r"""\**\blabel[\s*]*:[\s*"'`]*"""
    r"(mostly[- ]true|half[- ]true|barely[- ]true|pants[- ](?:on[- ])?fire|true|false)(?![\w-])"
    # "true or false" and "true, mostly-true, ..." are the choices read back, not a choice.
    r"""(?![ "'*]*(?:[,/|]|or\b)[ "'*]*(?:mostly|half|barely|pants|true|false))""",
    re.IGNORECASE,
)


def build_prompt(claim: str, paragraphs: Sequence[str]) -> list[Message]:
    evidence = "\n".join(
        f"[{number}] {' '.join(paragraph.split())[:MAX_PARAGRAPH_CHARS]}"
        for number, paragraph in enumerate(paragraphs[:PARAGRAPHS], 1)
    )
    question = f"Evidence:\n{evidence}\n\nClaim: {' '.join(claim.split())}"
    return [Message("system", INSTRUCTION), Message("user", question)]


def read_reply(reply: str) -> tuple[str, Rating] | None:
    """Return the reason and the label, or None where there is no label or there are two that differ."""
    labels = list(_LABEL.finditer(reply))
    ratings = {label[1].lower().replace(" ", "-").replace("-on-", "-") for label in labels}
    if len(ratings) != 1:
        return None
    # An untuned model may give its label first.
    reason = reply[: labels[0].start()].strip() or reply[labels[0].end() :].lstrip("*\"'`.,").strip()
    return reason, cast(Rating, ratings.pop())


def label_shares(tokens: Mapping[str, float]) -> dict[Rating, float]:
    """Return each label's probability, from the tokens that may follow "Label:". Empty if they are others."""
    found = dict.fromkeys(RATINGS, 0.0)
    for token, probability in tokens.items():
        if start := token.strip().lower():
            for rating in (each for each in RATINGS if each.startswith(start)):
                found[rating] += probability
    total = sum(found.values())
    return {rating: share / total for rating, share in found.items()} if total > 0.5 else {}


class TripleRJudge:
    def __init__(self, language: LanguageModel) -> None:
        self._language = language

    def judge(self, claim: Claim, passages: Sequence[Passage], trace: Trace) -> Judgement:
        if not passages:
            return Judgement("out_of_context", ())
        evidence = tuple(evidence_of(passage, "neutral") for passage in passages[:PARAGRAPHS])
        prompt = build_prompt(claim.text, [item.quote for item in evidence])
        with closing(self._language.generate(prompt, max_tokens=MAX_NEW_TOKENS, trace=trace)) as pieces:
            reply = "".join(pieces).strip()
        text, rating = read_reply(reply) or (reply, None)
        shares: dict[Rating, float] = {}
        if isinstance(self._language, ScoringModel):
            shares = label_shares(self._language.next_tokens(prompt, f"{text}\nLabel:"))
        if not (rating := rating or max(shares, key=shares.__getitem__, default=None)):
            raise ModelError(NO_LABEL)
        if rating != max(shares, key=shares.__getitem__, default=None):
            # A server gives no probabilities, so its label has them all.
            shares = {each: float(each == rating) for each in RATINGS}
        reason = Reason(text, by="model", checked=False) if text else None
        return Judgement(VERDICT_OF_RATING[rating], evidence, None, None, rating, shares, reason)
