"""Runs checks in this process, and keeps all that each stage gave to a runtime."""

from collections import Counter, defaultdict
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any
from unittest.mock import patch

from whosays.models.encoders.session import Session
from whosays.models.gguf.client import GgufModel
from whosays.models.interfaces import Message
from whosays.pipeline import Pipeline
from whosays.types import CheckRequest, Result


@dataclass
class Reply:
    messages: Sequence[Message]
    prefill: str
    # As far as the stage read it.
    text: str = ""


@dataclass
class StageWork:
    seconds: float = 0.0
    batches: list[tuple[Session, Mapping[str, Any]]] = field(default_factory=list)
    replies: list[Reply] = field(default_factory=list)


def record(pipeline: Pipeline, requests: Sequence[CheckRequest]) -> dict[str, StageWork]:
    work: defaultdict[str, StageWork] = defaultdict(StageWork)
    stage = ""
    run, generate = Session.run, GgufModel.generate

    def follow(result: Result) -> None:
        nonlocal stage
        stage = result.stage or stage

    def recorded_run(session: Session, inputs: Mapping[str, Any]) -> Any:
        work[stage].batches.append((session, inputs))
        return run(session, inputs)

    def recorded_reply(
        model: GgufModel, messages: Sequence[Message], **options: Any
    ) -> Generator[str, None, None]:
        work[stage].replies.append(reply := Reply(messages, options.get("prefill", "")))
        with closing(generate(model, messages, **options)) as pieces:
            for piece in pieces:
                reply.text += piece
                yield piece

    seconds: Counter[str] = Counter()
    with patch.object(Session, "run", recorded_run), patch.object(GgufModel, "generate", recorded_reply):
        for request in requests:
            seconds.update(pipeline.check(request, on_update=follow).timings)
    for name, done in work.items():
        done.seconds = seconds[name]
    return dict(work)
