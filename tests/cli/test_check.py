import datetime as dt
import json
import re
import signal
import socket
import subprocess
import sys
from dataclasses import replace

import pytest

from tests.support.command import COMMAND, whosays
from tests.support.texts import FALSE_CLAIM, LIGHTHOUSE, TRUE_CLAIM
from tools.standin import Article, StandInWeb
from whosays.batch.cells import result_cells
from whosays.cli.report import Report, summary_line
from whosays.pipeline.store import Store
from whosays.schema import Difference, Evidence, FactCheck, Reason, Result, Searched
from whosays.settings import load_settings


def test_people_get_verdict_quotes_and_reason(command, tmp_path):
    (tmp_path / "guide.md").write_text(LIGHTHOUSE, encoding="utf-16")
    run = command("check", FALSE_CLAIM, "--source", tmp_path / "guide.md")
    assert run.returncode == 0, run.stderr
    assert run.stdout.startswith("Refuted: ")
    assert re.search(r"^Confidence: \d+%", run.stdout, re.MULTILINE)
    assert re.search(r'^\[\d\] refutes: ".*first lit in 1874\."$', run.stdout, re.MULTILINE)
    assert re.search(r"^Reason.*\[\d\]", run.stdout, re.MULTILINE)


@pytest.mark.models
def test_a_file_a_page_and_pasted_text_are_read_together_without_the_language_model(tmp_path, monkeypatch):
    (tmp_path / "notes.txt").write_text("The Harrow Point lighthouse is built on a ledge of granite.")
    monkeypatch.setenv("WHOSAYS_REASONER", str(tmp_path / "absent.gguf"))
    with StandInWeb([Article("harrow", "Harrow Point", LIGHTHOUSE)]) as web:
        for name, value in web.environment().items():
            monkeypatch.setenv(name, value)
        url = web.url("harrow")
        sources = ["--source", tmp_path / "notes.txt", "-", "--source", url]
        pasted = "A granite ledge carries the Harrow Point lighthouse."
        run = whosays("check", "--json", "--no-reason", TRUE_CLAIM, *sources, stdin=pasted)
    result = json.loads(run.stdout)
    assert (run.returncode, result["verdict"], result["reason"], result["notices"]) == (
        0,
        "supported",
        None,
        [],
    )
    assert len({evidence["title"] for evidence in result["evidence"]}) == 3
    assert result["receipt"]["queries"] == []
    assert [request["url"] for request in result["receipt"]["requests"]] == [url]


def test_a_failed_search_exits_1_with_its_result(command):
    run = command("check", TRUE_CLAIM, "--json", "--no-reason")
    assert (run.returncode, json.loads(run.stdout)["status"]) == (1, "search_failed")


def test_the_cause_of_a_failed_search_is_told_once(command):
    run = command("check", TRUE_CLAIM, "--offline", "--no-reason")
    assert "the search failed" in run.stdout
    assert (run.stdout + run.stderr).count("whosays library add") == 1


def test_a_question_is_turned_away_with_the_way_to_check_it_anyway(command):
    asking = ("check", "Is the lighthouse on a ledge?", "--source", "-", "--no-reason")
    run = command(*asking, stdin=LIGHTHOUSE)
    assert run.returncode == 1
    assert "question" in run.stdout
    assert "--force" in run.stderr
    assert command(*asking, "--force", stdin=LIGHTHOUSE).returncode == 0


def test_a_repeated_search_comes_from_the_cache_unless_fresh_and_offline_sends_nothing(command, monkeypatch):
    with StandInWeb([Article("harrow", "Harrow Point", LIGHTHOUSE)]) as web:
        for name, value in (web.environment() | {"WHOSAYS_SOURCES": "searxng"}).items():
            monkeypatch.setenv(name, value)

        def run(*arguments, **options):
            web.requests.clear()
            return command(*arguments, "--no-reason", **options).stdout, bool(web.requests)

        assert not run("check", TRUE_CLAIM, "--offline")[1]
        assert not run("batch", "-", "--offline", stdin=json.dumps({"claim": TRUE_CLAIM}))[1]
        for flags, cached in (([], False), ([], True), (["--fresh"], False)):
            output, sent = run("check", TRUE_CLAIM, *flags)
            assert "Read 1 of 1 page." in output
            assert ("add --fresh" in output, sent) == (cached, not cached)
    assert Store(load_settings()).history.search() == []


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["check"], "no claim"),
        (["check", "a" * 20_000], "limit"),
        (["check", "--source", "absent\x1b[2J.txt", TRUE_CLAIM], "absent"),
        (["check", TRUE_CLAIM, "--profile", "paper", "--no-reason"], "Triple-R"),
        (["batch", "absent.jsonl"], "absent.jsonl"),
        (["--port", "70000"], "--port"),
    ],
    ids=range(6),
)
def test_bad_input_exits_2_with_one_line(command, arguments, said):
    run = command(*arguments)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (2, "", 1)
    assert said in run.stderr
    assert "\x1b" not in run.stderr


@pytest.mark.models
def test_ctrl_c_during_a_search_stops_quietly(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(240)
        monkeypatch.setenv("WHOSAYS_SEARXNG_URL", f"http://127.0.0.1:{silent.getsockname()[1]}")
        command = [*COMMAND, "check", TRUE_CLAIM, "--no-reason"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process, silent.accept()[0]:
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 130


def test_starting_up_imports_no_model_library():
    code = "import sys, whosays.cli, whosays.server.daemon; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"onnxruntime", "llama_cpp", "xllamacpp", "sklearn", "numpy", "tokenizers"} & set(
        loaded.split()
    )


@pytest.mark.parametrize(("profile", "is_shown"), [("default", False), ("paper", True)])
def test_only_the_paper_profile_prints_a_rating_of_its_own(capsys, profile, is_shown):
    Report().print_news(Result("", "a", "a", "done", profile=profile, verdict="refuted", rating="false"))
    assert ("Rating: false" in capsys.readouterr().out) == is_shown


def test_the_report_tells_every_part(capsys):
    evidence = Evidence(
        "Lit in 1874.", "", "guide.pdf", "refutes", 12, "It is old.", Difference("1902", "1874"), "Dated."
    )
    reason = Reason("It says 1874 [1].", "model", checked=False)
    result = Result("", "a", "a", "done", verdict="refuted", confidence=0.999, rating="false", reason=reason)
    Report().print_news(Result(**vars(result) | {"evidence": (evidence,), "notices": ("One page failed.",)}))
    assert capsys.readouterr().out.splitlines() == [
        "Refuted: the evidence contradicts this claim.",
        "Confidence: 99%",
        "",
        '[1] refutes: "Lit in 1874."',
        '    Just before it: "It is old."',
        "    The claim says 1902, the source says 1874.",
        "    Note: Dated.",
        "    guide.pdf, page 12",
        "",
        "Reason (unchecked: as the model wrote it): It says 1874 [1].",
        "",
        "Notice: One page failed.",
    ]


def test_several_claims_are_told_as_they_arrive_with_their_quotes_numbered_through(capsys):
    quote = Evidence("Lit in 1874.", "", "", "refutes")
    marked = replace(quote, site="coast.example", kind="news", date=dt.date(2024, 3, 5), snippet=True)
    first = Result("", "It is new.", "The tower is new.", "running", verdict="refuted", evidence=(quote,))
    second = Result("", "It is unlit.", "It is unlit.")
    whole = Result("", "", "", "running", parts=(first, second))
    report = Report()
    report.print_news(whole)
    assert capsys.readouterr().out.splitlines()[:2] == [
        "Claim 1 of 2: It is new.",
        "Checked as: The tower is new.",
    ]

    second = replace(
        second,
        verdict="refuted",
        evidence=(marked,),
        searched=Searched(4, 7, dt.datetime.now(dt.UTC) - dt.timedelta(hours=3, minutes=5)),
        fact_checks=(
            FactCheck("Checkers", "", "Unlit", "False"),
            FactCheck("Others", "", "Lit", "True", True),
        ),
    )
    report.print_news(replace(whole, status="done", verdict="refuted", parts=(first, second)))
    assert list(filter(None, capsys.readouterr().out.splitlines())) == [
        "Claim 2 of 2: It is unlit.",
        "Refuted: the evidence contradicts this claim.",
        "Read 4 of 7 pages.",
        "From a search made 3 hours ago. To search again, add --fresh.",
        "Already checked by Checkers: False",
        '    Their claim: "Unlit"',
        "The opposite claim was checked by Others: True",
        '    Their claim: "Lit"',
        '[2] refutes: "Lit in 1874."',
        "    coast.example, news, 2024-03-05, search snippet only",
        "As a whole: Refuted: the evidence contradicts this claim.",
    ]


def test_control_characters_never_reach_the_terminal(capsys):
    text = "a\x1b]0;title\x07\x9b2J\r\nSupported\x00\x08\u202e"
    evidence = Evidence(text, text, text, "neutral", None, text, Difference(text, text), text, text)
    reason = Reason(text, "template")
    result = Result(
        text, text, f"{text}!", "done", verdict="mixed", evidence=(evidence,), reason=reason, notices=(text,)
    )
    part = replace(result, fact_checks=(FactCheck(text, text, text, text),))
    Report().print_news(replace(result, parts=(part, part)))
    lines = [*capsys.readouterr().out.split("\n"), *summary_line(result).split("\t")]
    assert sum("]0;title" in line for line in lines) > 2
    assert all(line.isprintable() and not line.startswith("Supported") for line in lines)


@pytest.mark.parametrize("verdict", ["inconclusive", "out_of_context"])
def test_an_undecided_verdict_has_its_basis_and_no_figure(capsys, verdict):
    related = Evidence("The mill ground barley.", "", "", "neutral")
    basis = ("4 pages repeat this,\x1b[2J none as its own finding.",)
    result = Result("a", "It shut.", "It shut.", "done", verdict=verdict, confidence=0.97, basis=basis)
    Report().print_news(replace(result, evidence=(related,)))
    printed = capsys.readouterr().out
    assert printed.splitlines()[1].startswith("- 4 pages repeat this,")
    assert "does not back the claim" in printed
    assert not {"%", "\x1b"} & set(printed)
    assert summary_line(result) == f"a\t{verdict}\t-\tIt shut."
    cells = result_cells(replace(result, basis=("Claim 2 was not checked.",), parts=(result,)), "")
    assert (cells["confidence"], cells["notices"]) == ("", f"Claim 2 was not checked. Claim 1: {basis[0]}")
