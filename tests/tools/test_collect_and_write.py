import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tools.journal import Journal
from tools.standin import Article, StandInWeb
from tools.train.reasoner import collect, server_teacher, write
from tools.train.reasoner.claims import read_claims
from tools.train.reasoner.collect import CASES, SiteRule
from tools.train.reasoner.steps import read_json

FERRY = Article(
    "ferry",
    "Holm ferry",
    "The Holm ferry takes 45 minutes to cross the sound, in all but the worst weather.\n"
    "Boats leave the north quay every hour, and carry twelve cars and sixty passengers each.\n"
    "The service began with a rowing boat, which a farmer kept for taking sheep to the island.",
)
FACT = "The Holm ferry takes 45 minutes."


def test_liars_tsv_is_read_with_its_unclosed_quotes(tmp_path):
    path = tmp_path / "train.tsv"
    path.write_text('1.json\tfalse\t"Taxes rose.\ttaxes\n2.json\ttrue\tIt rained.\tweather\n')
    assert [row["claim"] for row in read_claims(path)] == ['"Taxes rose.', "It rained."]
    path.write_text("1.json\tmaybe\tTaxes rose.\n")
    with pytest.raises(SystemExit, match="Line 1 of"):
        read_claims(path)


def test_site_rules():
    urls = ("https://www.politifact.com/a", "https://notpolitifact.com/a", "https://www.snopes.com/a")
    assert [SiteRule(["politifact.com"], False).allows(url) for url in urls] == [True, False, False]
    assert [SiteRule([], True).allows(url) for url in urls] == [False, True, False]


@pytest.mark.parametrize(("options", "found"), [([], True), (["--only-sites", "politifact.com"], False)])
def test_collect_searches_once_for_each_claim(tmp_path, monkeypatch, options, found):
    (tmp_path / "claims.tsv").write_text(f"1\ttrue\t{FACT}\n")
    arguments = [str(tmp_path), "--claims", str(tmp_path / "claims.tsv"), "--pause", "0", *options]
    with StandInWeb([FERRY]) as web:
        for name, value in (web.environment() | {"WHOSAYS_SOURCES": "searxng"}).items():
            monkeypatch.setenv(name, value)
        collect.main(arguments)
    # The web is gone, and is not needed.
    collect.main(arguments)
    [case] = Journal(tmp_path / CASES).records.values()
    assert case["paragraphs"][:1] == (FERRY.text.splitlines()[:1] if found else [])


def test_a_line_cut_short_by_a_kill_is_dropped(tmp_path):
    (tmp_path / "log").write_text('{"id": "a"}\n{"id": "b", "rep')
    Journal(tmp_path / "log").add({"id": "c"})
    assert list(Journal(tmp_path / "log").records) == ["a", "c"]


@pytest.fixture
def teach(tmp_path):
    """Run step 2 against a server whose `answer(body)` gives a reply, or a status and headers."""

    def run(claims, answer, *options):
        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                given = answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                status, headers = (200, {}) if isinstance(given, str) else given
                self.send_response(status)
                for header in headers.items():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(json.dumps({"choices": [{"message": {"content": given}}]}).encode())

            def log_message(self, *_):
                pass

        (tmp_path / CASES).parent.mkdir(exist_ok=True)
        cases = ({"id": claim, "claim": claim, "label": "false", "paragraphs": [FACT]} for claim in claims)
        (tmp_path / CASES).write_text("".join(f"{json.dumps(case)}\n" for case in cases))
        with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            try:
                write.main(
                    [str(tmp_path), "--teacher", f"http://127.0.0.1:{server.server_port}/v1", *options]
                )
            finally:
                server.shutdown()
        return read_json(tmp_path / write.EXAMPLES), read_json(tmp_path / write.REPORT)

    return run


def test_each_route_is_taken_and_no_hint_is_kept(teach):
    replies = {
        "easy": ("It takes 45.\nLabel: false", None),
        "hard": ("It is so.\nLabel: true", "It takes longer.\nLabel: false"),
        "telltale": ("Label: true", "As the hint says, it is wrong.\nLabel: false"),
        "stubborn": ("It is so.\nLabel: true", "It is so.\nLabel: true"),
    }

    def answer(body):
        _, *shown, question = (message["content"] for message in body["messages"])
        hinted = "(hint: the label is false)" in question
        assert len({reply.split("Label: ")[1] for reply in shown[1::2]}) == 6
        assert all(("(hint" in each) == hinted for each in shown[::2])
        return replies[question.split("Claim: ")[1].split()[0]][hinted]

    examples, report = teach(replies, answer)
    assert [(each["claim"], each["reason"]) for each in examples] == [
        ("easy", "It takes 45."),
        ("hard", "It takes longer."),
    ]
    assert report == {"direct": 1, "rationalised": 1, "mentions the hint": 1, "wrong label": 1}


def test_of_several_samples_the_best_backed_is_kept(teach):
    replies = iter(["The ferry sank in 1990.", FACT, "The Holm ferry takes 80 minutes."])
    claims = ["The Holm ferry takes 20 minutes."]
    [example], _ = teach(claims, lambda _: f"{next(replies)}\nLabel: false", "--samples", "3")
    assert example["reason"] == FACT


def test_a_busy_server_is_asked_again_when_it_says(teach, monkeypatch):
    waits, replies = [], iter([(429, {"Retry-After": "7"}), (503, {}), "It takes 45.\nLabel: false"])
    monkeypatch.setattr(server_teacher.time, "sleep", waits.append)
    assert teach(["a"], lambda _: next(replies))[1] == {"direct": 1}
    assert waits == [7, 2 * server_teacher.FIRST_WAIT_SECONDS]


def test_a_refusal_is_explained(teach):
    with pytest.raises(SystemExit, match=r"HTTP 401.*TEACHER_API_KEY"):
        teach(["a"], lambda _: (401, {}))
