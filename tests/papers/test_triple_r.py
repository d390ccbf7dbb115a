import pytest

from tests.support.scripted_model import ScriptedModel
from whosays.errors import ModelError
from whosays.papers.triple_r import INSTRUCTION, TripleRJudge, build_prompt, read_reply
from whosays.rank.passages import paragraph_passages
from whosays.runtime.trace import Trace
from whosays.schema import RATINGS, VERDICT_OF_RATING, Claim, Document, Passage, Reason

CLAIM = Claim("The Holm ferry takes 20 minutes.")
PARAGRAPHS = [f"Paragraph {word} is about the ferry." for word in ("one", "two", "three", "four", "five")]
PASSAGES = [Passage(Document(text, "http://holm.test/", "Holm"), 0, len(text)) for text in PARAGRAPHS]


def judge(model, passages=PASSAGES):
    return TripleRJudge(model).judge(CLAIM, passages, Trace())


@pytest.mark.parametrize("rating", RATINGS)
def test_the_label_gives_rating_and_verdict(rating):
    judgement = judge(ScriptedModel(f"It takes 99 minutes.\nLabel: {rating}"))
    assert (judgement.rating, judgement.verdict) == (rating, VERDICT_OF_RATING[rating])
    assert judgement.reason == Reason("It takes 99 minutes.", by="model", checked=False)
    assert (judgement.probabilities, judgement.confidence) == (None, None)
    assert {each: share for each, share in judgement.rating_probabilities.items() if share} == {rating: 1.0}


def test_the_prompt_is_instruction_four_paragraphs_and_claim():
    model = ScriptedModel("Label: false")
    judgement = judge(model)
    [((system, user), max_tokens)] = model.calls
    assert (system.content, max_tokens) == (INSTRUCTION, 200)
    assert [paragraph in user.content for paragraph in PARAGRAPHS] == [True] * 4 + [False]
    assert user.content.endswith(CLAIM.text)
    assert [(item.quote, item.stance) for item in judgement.evidence] == [
        (p, "neutral") for p in PARAGRAPHS[:4]
    ]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Close. **Label:** Mostly True.", ("Close.", "mostly-true")),
        ('Absurd.\nlabel: "pants on fire"', ("Absurd.", "pants-fire")),
        ("Label: false\n\nIt is slower.", ("It is slower.", "false")),
        ("Label: false, since it is slower.", ("since it is slower.", "false")),
    ],
)
def test_labels_are_read_as_models_write_them(reply, expected):
    assert read_reply(reply) == expected


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "The claim is true.",
        "Label: x",
        "Label: mostly-false",
        "Label: truely",
        "Label: true or false",
        "Label: true, mostly-true, half-true",
        "Label: true\nOn reflection,\nLabel: false",
    ],
)
def test_no_readable_label_is_an_error(reply):
    with pytest.raises(ModelError, match="no readable label"):
        judge(ScriptedModel(reply))


def test_without_passages_the_model_is_not_asked():
    model = ScriptedModel("Label: true")
    assert judge(model, []).verdict == "out_of_context"
    assert model.calls == []


def test_the_longest_prompt_of_prose_fits_the_real_model(models):
    prompt = build_prompt(
        CLAIM.text, ["In 2019 the ferry carried 48,000 people across the sound. " * 100] * 4
    )
    pieces = models.language(Trace()).generate(prompt, max_tokens=200, trace=Trace())
    assert next(pieces)
    pieces.close()


class Scoring(ScriptedModel):
    def next_tokens(self, messages, prefill):
        assert prefill == "It takes 99 minutes.\nLabel:"
        return {" false": 0.4, " False": 0.2, " bare": 0.15, " half": 0.05, " the": 0.2}


@pytest.mark.parametrize("ending", ["\nLabel: false", ""])
def test_the_label_is_read_from_its_probabilities_too(ending):
    judgement = judge(Scoring(f"It takes 99 minutes.{ending}"))
    shares = {each: round(share, 4) for each, share in judgement.rating_probabilities.items() if share}
    assert (judgement.rating, shares) == (
        "false",
        {"false": 0.75, "barely-true": 0.1875, "half-true": 0.0625},
    )


def test_the_end_of_a_long_paragraph_can_reach_the_prompt():
    last = "The crossing takes 45 minutes."
    passages = paragraph_passages(Document(f"{'The ferry is blue. ' * 60}{last}\nShort. Whole."))
    assert [passage.quote for passage in passages[-2:]] == [last, "Short. Whole."]
