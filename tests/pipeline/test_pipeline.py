import json
import re
from dataclasses import replace

import pytest

from tools.standin import Article, Response, StandInWeb
from whosays import BadInput, CheckRequest, Document, Pipeline, Trace
from whosays.formats.content import MAX_SOURCE_CHARACTERS
from whosays.pipeline.request_json import request_from_json
from whosays.schema import PAGE_BREAK

TEXT = "The Holm ferry takes 45 minutes. The island of Holm has one chapel. The chapel was built in 1874."
TRUE, FALSE = "The Holm ferry takes 45 minutes.", "The chapel on Holm was built in 1950."


def request(claim, **options):
    return CheckRequest(
        claim, **{"documents": (Document(TEXT, "https://holm.example/"),), "reason": False} | options
    )


def test_stages_are_announced_in_order_and_the_verdict_precedes_the_reason(pipeline):
    seen = []
    result = pipeline.check(request(TRUE, reason=True), check_id="a", on_update=seen.append)
    stages = list(dict.fromkeys(each.stage for each in seen if each.stage))
    assert stages == ["models", "retrieve", "rank", "judge", "reason"]
    assert next(each for each in seen if each.verdict).reason is None
    assert (result.id, result.status, result.verdict) == ("a", "done", "supported")
    assert "[1]" in result.reason.text
    assert 0 < result.timings["verdict"] <= result.timings["total"]
    assert "parts" not in result.to_json()


def test_that_a_selection_was_cut_short_is_a_notice_of_the_whole(pipeline):
    result = pipeline.check(request(" ".join(f"Is pier {number} open?" for number in range(12))))
    assert ["12 sentences" in notice for notice in result.notices] == [True]
    assert [part.notices for part in result.parts] == [()] * 8


def test_each_claim_of_a_selection_gets_its_own_verdict(pipeline):
    seen = []
    result = pipeline.check(
        request(f"{TRUE} {FALSE} Is it worth a visit?", reason=True), on_update=seen.append
    )
    assert [(part.status, part.verdict) for part in result.parts] == [
        ("done", "supported"),
        ("done", "refuted"),
        ("not_checkable", None),
    ]
    assert (result.status, result.verdict) == ("done", "mixed")
    assert result.basis[0] == f"Claim 2 is refuted: “{FALSE}”"
    assert sum(result.probabilities.values()) == pytest.approx(1)
    assert any(each.parts[0].verdict and not each.parts[1].verdict for each in seen)
    assert all(each.verdict for each in seen if each.stage == "reason")
    last_cited = int(re.findall(r"\[(\d+)]", result.reason.text)[-1])
    assert "1874" in result.evidence[last_cited - 1].quote


@pytest.mark.parametrize(
    ("rest", "basis"),
    [
        ("Is it worth a visit?", "Claim 2 was not checked: “Is it worth a visit?”"),
        ("She built the chapel.", "Claim 2 could not be checked, as “She” is not named"),
        (" ".join([TRUE] * 8), "What follows claim 8 was not checked."),
    ],
)
def test_an_unchecked_part_blocks_supported(pipeline, rest, basis):
    result = pipeline.check(request(f"{TRUE} {rest}", as_source=True))
    assert (result.parts[0].verdict, result.verdict) == ("supported", "inconclusive")
    assert result.probabilities["supported"] == 0
    assert sum(result.probabilities.values()) == pytest.approx(1)
    assert [line.startswith(basis) for line in result.basis] == [True]


def test_a_call_to_share_is_no_part_and_a_selection_has_no_rating(pipeline):
    result = pipeline.check(request(f"{TRUE} The chapel was built in 1874. SHARE NOW!!", as_source=True))
    assert (len(result.parts), result.verdict, result.rating, result.basis) == (2, "supported", None, ())


def test_force_checks_what_looks_uncheckable(pipeline):
    question = "Does the Holm ferry take 45 minutes?"
    refused = pipeline.check(request(question))
    assert (refused.status, refused.verdict, refused.error.code) == ("not_checkable", None, "not_checkable")
    assert pipeline.check(request(question, force=True)).status == "done"


def test_cancelling_ends_the_check_without_a_verdict(pipeline):
    trace = Trace()
    result = pipeline.check(
        request(TRUE), trace=trace, on_update=lambda each: each.stage == "rank" and trace.cancelled.set()
    )
    assert (result.status, result.verdict) == ("cancelled", None)


def test_a_failed_search_is_not_a_verdict(pipeline):
    result = pipeline.check(request(TRUE, documents=None))
    assert (result.status, result.verdict, result.error.code) == ("search_failed", None, "search_failed")


def test_a_second_round_is_searched_only_when_the_first_leaves_it_undecided(settings, models, tmp_path):
    with StandInWeb([Article("holm", "Holm", TEXT)]) as web:
        pipeline = Pipeline(replace(web.settings(settings), sources=("wikipedia",)), models)
        for claim, second_round in ((TRUE, False), ("The Holm ferry was painted green by Ada Roe.", True)):
            seen = []
            pipeline.check(request(claim, documents=None), on_update=seen.append)
            stages = [each.stage for each in seen]
            assert ("retrieve" in stages[stages.index("judge") :]) == second_round


def test_a_results_documents_replay_it(pipeline):
    first = json.loads(json.dumps(pipeline.check(request(FALSE)).to_json()))
    again = pipeline.check(
        request_from_json({"claim": FALSE, "documents": first["documents"], "reason": False})
    )
    assert (again.verdict, again.evidence[0].quote) == ("refuted", first["evidence"][0]["quote"])


def test_a_fact_on_the_last_page_of_200_000_words_is_found(pipeline):
    pages = [
        " ".join(f"Parcel {page * 50 + n} of barley left the mill by cart that morning." for n in range(50))
        for page in range(364)
    ]
    book = Document(PAGE_BREAK.join([*pages, TEXT]), title="ledger.pdf", paged=True)
    assert len(book.text.split()) > 200_000
    result = pipeline.check(request(FALSE, documents=(book,), as_source=True))
    assert (result.verdict, result.evidence[0].title, result.evidence[0].page) == (
        "refuted",
        "ledger.pdf",
        365,
    )


def test_triple_r_cannot_run_without_its_reason(pipeline):
    with pytest.raises(BadInput, match="--no-reason"):
        pipeline.check(request(TRUE, profile="paper"))


@pytest.mark.parametrize(("status", "verdicts"), [(200, ["supported", "refuted"]), (403, [None, None])])
def test_a_source_address_is_fetched_once_for_a_selection(pipeline, web, status, verdicts):
    web.responses["holm"] = Response(TEXT.encode(), "text/plain", status=status)
    result = pipeline.check(request(f"{TRUE} {FALSE}", documents=None, source_urls=(web.url("holm"),)))
    assert [part.verdict for part in result.parts] == verdicts
    assert len(web.requests) == len(result.receipt.requests) == 1


def test_a_program_too_is_held_to_the_source_limit(settings):
    with pytest.raises(BadInput, match="characters of source text"):
        Pipeline(settings).check(request(TRUE, documents=(Document("a" * (MAX_SOURCE_CHARACTERS + 1)),)))
