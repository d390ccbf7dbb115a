"""Training examples as chats, in the daemon's two prompts."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tools.cases import Row
from tools.train.reasoner.demonstrations import labelled_reply
from tools.train.reasoner.steps import require
from whosays.judge.comparison import telling_difference
from whosays.models.interfaces import Message
from whosays.papers import triple_r
from whosays.reason import prompt
from whosays.schema import Evidence, Stance

CITED_EXAMPLES = Path(__file__).with_name("cited.jsonl")
_STANCES: dict[str, tuple[Stance, ...]] = {
    "supported": ("supports", "supports"),
    "refuted": ("refutes", "refutes"),
    "mixed": ("supports", "refutes"),
}


@dataclass(frozen=True)
class Chat:
    prompt: Sequence[Message]
    reply: str
    # The rating that the reply ends with, if any, and where the example came from.
    label: str = ""
    route: str = ""


def chat_of(example: Row) -> Chat:
    if "sources" in example:
        question = prompt.build_prompt(example["claim"], example["verdict"], sources_of(example), tuned=True)
        return Chat(question, example["reason"])
    question = triple_r.build_prompt(example["claim"], example["paragraphs"])
    reply = labelled_reply(example["reason"], example["label"])
    return Chat(question, reply, example["label"], example.get("route", ""))


def sources_of(example: Row) -> list[Evidence]:
    """Return the quotes with what the judge would know of them."""
    return [
        Evidence(
            source["quote"],
            "",
            source["title"],
            stance,
            difference=telling_difference(example["claim"], source["quote"]) if stance == "refutes" else None,
            note=source.get("note", ""),
        )
        for source, stance in zip(example["sources"], _STANCES[example["verdict"]], strict=False)
    ]


def read_cited(path: Path) -> list[Row]:
    examples = []
    for number, line in enumerate(require(path).read_text(encoding="utf-8-sig").split("\n"), 1):
        try:
            if line.strip():
                examples.append(json.loads(line))
                chat_of(examples[-1])
        except (KeyError, TypeError, ValueError):
            raise SystemExit(
                f"Line {number} of {path} is no cited example. Write it like those in {CITED_EXAMPLES.name}."
            ) from None
    return examples
