"""The prompt that asks for a cited reason for a given verdict. Training builds its examples with it too."""

import textwrap
from collections.abc import Sequence

from whosays.models.interfaces import Message
from whosays.reason.citations import passage_text, plain, with_stance
from whosays.schema import Evidence, Judgement, Verdict, is_headline

# Reading the prompt is most of a reason's cost.
MAX_SOURCES = 2
_MAX_TITLE_CHARS = 60

INSTRUCTION = (
    "Explain the verdict on a claim in one short sentence. Give only the deciding fact, "
    "in the source's words, and cite it like [1]. Add nothing."
)

# The sources that the model is shown, and the words that its reply starts with.
Ask = tuple[Sequence[Evidence], str]
_OPENING_WORDS = 2

_TASKS: dict[Verdict, str] = {
    "supported": "The claim is right. Which detail shows it?",
    "refuted": "The claim is wrong. What differs?",
    "mixed": "The evidence is mixed. What does each source find?",
}


def deciding_evidence(judgement: Judgement) -> dict[int, Evidence]:
    """Return what the model is shown, by its number in the result. Empty where it has nothing to explain."""
    backing, opposing = with_stance(judgement, "supports"), with_stance(judgement, "refutes")
    if judgement.verdict == "supported":
        return dict(backing[:MAX_SOURCES])
    if judgement.verdict == "refuted":
        return dict(opposing[:MAX_SOURCES])
    return dict([backing[0], opposing[0]]) if judgement.verdict == "mixed" and backing and opposing else {}


def attempts(verdict: Verdict, sources: Sequence[Evidence]) -> list[list[Ask]]:
    """Each attempt at a reason keeps the model closer to its sources than the last.

    The second is cheap, as its prompt is cached. The third takes a fact from each source in turn, starting
    in the quote's own words, where a small model would otherwise repeat the claim.
    """
    together: list[list[Ask]] = [[(sources, "")], [(sources, "The source says that")]]
    if verdict == "mixed":
        return together
    return [*together, [([each], " ".join(plain(each.quote).split()[:_OPENING_WORDS])) for each in sources]]


def source_text(evidence: Evidence) -> str:
    """Return a source as both the model and the check read it. The title says whom "he" or "it" means."""
    return under_title(evidence, passage_text(evidence))


def under_title(evidence: Evidence, text: str) -> str:
    title = textwrap.shorten(plain(evidence.title), _MAX_TITLE_CHARS, placeholder="")
    # A headline would back a sentence that the cited quote does not.
    names_subject = title and not is_headline(evidence.title)
    return f"{title}: {text}" if names_subject else text


def build_prompt(claim: str, verdict: Verdict, sources: Sequence[Evidence], *, tuned: bool) -> list[Message]:
    """The sources are numbered from 1. All but the last message is always the same, and so stays cached.

    A model that is tuned on this prompt needs no demonstrations, which are most of its length.
    """
    question = _question(
        plain(claim), verdict, [source_text(source) for source in sources], _findings(sources)
    )
    return [Message("system", INSTRUCTION), *(() if tuned else _DEMONSTRATIONS), question]


def _question(claim: str, verdict: Verdict, sources: Sequence[str], findings: str = "") -> Message:
    listed = "\n".join(f"[{number}] {source}" for number, source in enumerate(sources, 1))
    return Message("user", f"{listed}\nClaim: {claim}\n{findings}{_TASKS[verdict]}")


def _findings(sources: Sequence[Evidence]) -> str:
    """What the judge already knows of the first source against the claim."""
    against = next((source for source in sources if source.stance == "refutes"), None)
    if against and against.difference:
        return f"Note: {plain(against.difference.source_says)}, not {plain(against.difference.claim_says)}.\n"
    return f"Note: {plain(against.note)}\n" if against and against.note else ""


_DEMONSTRATIONS = (
    _question(
        "Ada Roe wrote her first novel in Lisbon.",
        "refuted",
        ["Ada Roe: She moved to Porto, where she wrote her first novel and taught music."],
    ),
    Message("assistant", "Roe wrote her first novel in Porto, not Lisbon [1]."),
    _question(
        "Ben Oru played for two clubs.",
        "supported",
        ["Ben Oru: He played for Tarn from 1990, became its captain, and ended his career at Vale in 1998."],
    ),
    Message("assistant", "Oru played for two clubs, Tarn and Vale [1]."),
    _question(
        "Naps improve memory.",
        "mixed",
        [
            "In a small trial, students who napped recalled more words.",
            "Naps did not help memory, a survey found.",
        ],
    ),
    Message(
        "assistant", "Napping improved recall in one trial [1]. But a survey found no benefit to memory [2]."
    ),
    _question(
        "The Holm ferry takes 20 minutes.",
        "refuted",
        ["Holm ferry: Boats leave hourly, and the crossing lasts 45 minutes."],
    ),
    Message("assistant", "The Holm ferry takes 45 minutes, not 20 [1]."),
    _question(
        "The Tarn dam is over 50 metres high.",
        "supported",
        ["Tarn dam: Finished after long delays, it rises 64 metres and powers three towns."],
    ),
    Message("assistant", "The Tarn dam is 64 metres high [1]."),
)
