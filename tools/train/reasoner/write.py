"""Step 2, after `collect`: a teacher writes each reason, and is given the label where it gets that wrong."""

import argparse
import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

from tools.cases import Row
from tools.journal import Journal
from tools.train.reasoner.collect import CASES
from tools.train.reasoner.demonstrations import mentions_hint, teacher_prompt
from tools.train.reasoner.local_teacher import LocalTeacher
from tools.train.reasoner.server_teacher import ServerTeacher
from tools.train.reasoner.steps import begin, require, step_parser, write_json
from tools.train.reasoner.teacher import Question, Teacher
from whosays.errors import WhosaysError
from whosays.models.interfaces import EntailmentModel
from whosays.models.shelf import GGUF_FILE
from whosays.models.store import ModelStore
from whosays.papers.triple_r import MAX_NEW_TOKENS, read_reply
from whosays.reason.backing import FactChecker
from whosays.reason.citations import without_citations
from whosays.runtime.paths import typed_path
from whosays.runtime.trace import Trace
from whosays.schema import Evidence
from whosays.settings import Settings, load_settings
from whosays.settings.catalogue import CATALOGUE
from whosays.text.english.reasons import split_clauses
from whosays.text.sentences import sentences

EXAMPLES = Path("write/examples.json")
REPORT = Path("write/report.json")
_REPLIES = Path("write/replies.jsonl")
DIRECT, RATIONALISED = "direct", "rationalised"
MENTIONS_HINT, WRONG_LABEL, NO_REASON = "mentions the hint", "wrong label", "no reason or no label"


def write_reasons(
    teacher: Teacher,
    cases: Sequence[Row],
    journal: Journal,
    samples: int,
    seed: int,
    backing: Callable[[Row, str], float],
) -> tuple[list[Row], Counter[str]]:
    """Return the examples, and how many claims went each way. An example holds no hint."""
    examples: list[Row] = []
    outcomes: dict[str, str] = {}
    for route in (DIRECT, RATIONALISED):
        asked = {case["id"]: _questions(case, route, samples, seed) for case in cases}
        unanswered = [q for questions in asked.values() for q in questions if q.id not in journal.records]
        for question, reply in tqdm(teacher.answer(unanswered), route, len(unanswered), mininterval=10):
            journal.add({"id": question.id, "reply": reply})
        for case in cases:
            read = [_reason(case, journal.records[q.id]["reply"], route) for q in asked[case["id"]]]
            reasons = list(dict.fromkeys(reason for reason, _ in read if reason))
            outcomes[case["id"]] = route if reasons else read[0][1]
            if len(reasons) > 1:
                scores = {reason: backing(case, reason) for reason in reasons}
                reasons.sort(key=scores.__getitem__, reverse=True)
            if reasons:
                examples.append(case | {"reason": reasons[0], "route": route})
        cases = [case for case in cases if outcomes[case["id"]] != route]
    return examples, Counter(outcomes.values())


def backed_share(entailment: EntailmentModel, case: Row, reason: str) -> float:
    """Return the share of the reason's facts that the product's check finds backed by a paragraph."""
    checker = FactChecker(case["claim"], entailment)
    sources = [Evidence(paragraph, "", "", "neutral") for paragraph in case["paragraphs"]]
    parts = (split_clauses(without_citations(sentence)) for sentence in sentences(reason))
    backed = [
        any(not checker.fault(part.fact, part.denied, [source]) for source in sources)
        for part in parts
        if part.fact
    ]
    return sum(backed) / len(backed) if backed else 0.0


def _questions(case: Row, route: str, samples: int, seed: int) -> list[Question]:
    prompt = teacher_prompt(case["claim"], case["paragraphs"], None if route == DIRECT else case["label"])
    ids = (f"{case['id']}/{route}/{sample}" for sample in range(samples))
    # Each question has its own seed, so that its reply does not depend on where a run was resumed.
    return [
        Question(key, prompt, int.from_bytes(hashlib.sha256(f"{seed}/{key}".encode()).digest()[:3]))
        for key in ids
    ]


def _reason(case: Row, reply: str, route: str) -> tuple[str, str]:
    """Return the reply's reason, or else why it is dropped."""
    reason, label = read_reply(reply) or ("", None)
    if not reason:
        return "", NO_REASON
    if label != case["label"]:
        return "", WRONG_LABEL
    if route == RATIONALISED and mentions_hint(reason):
        return "", MENTIONS_HINT
    return " ".join(reason.split()), ""


def _teacher(args: argparse.Namespace, settings: Settings, models: ModelStore) -> Teacher:
    if "://" in args.teacher:
        return ServerTeacher(args.teacher, args.teacher_model, args.temperature, args.max_tokens)
    model = CATALOGUE.get(args.teacher)
    path = models.pull(model, Trace()) / GGUF_FILE if model else typed_path(args.teacher)
    return LocalTeacher(path, args.temperature, args.max_tokens, settings.threads)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = step_parser(__doc__)
    parser.add_argument("--teacher", default="smollm2-1.7b", help="a model's name, a GGUF file or a URL")
    parser.add_argument("--teacher-model", default="", help="the model to ask the server for")
    parser.add_argument("--temperature", type=float, default=0.3)
    parser.add_argument("--max-tokens", type=int, default=MAX_NEW_TOKENS)
    parser.add_argument("--samples", type=int, default=1, help="of several, the best backed is kept")
    args = parser.parse_args(arguments)

    cases = [case for case in Journal(require(args.run / CASES)).records.values() if case["paragraphs"]]
    if not cases or args.samples < 1:
        parser.error("this needs a claim with evidence from `collect`, and at least one sample")
    begin(args.run / EXAMPLES.parent, vars(args))
    try:
        settings = load_settings()
        with closing(ModelStore(settings)) as models, closing(_teacher(args, settings, models)) as teacher:
            examples, outcomes = write_reasons(
                teacher,
                cases,
                Journal(args.run / _REPLIES),
                args.samples,
                args.seed,
                lambda case, reason: backed_share(models.entailment(Trace()), case, reason),
            )
    except WhosaysError as error:
        raise SystemExit(str(error)) from None
    write_json(args.run / EXAMPLES, examples)
    write_json(args.run / REPORT, outcomes)
    for outcome, count in outcomes.most_common():
        fate = "kept" if outcome in (DIRECT, RATIONALISED) else "dropped"
        print(f"{count / len(cases):6.1%} {fate}: {outcome} ({count} of {len(cases)})")


if __name__ == "__main__":
    main()
