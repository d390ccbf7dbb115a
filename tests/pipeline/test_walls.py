"""A wall ends a check as "could not read", however it arrives, though its teaser states the claim."""

from dataclasses import replace

import pytest

from tests.support.stored import Indexing
from tools.standin import Article, Response, StandInWeb
from whosays import CheckRequest, Pipeline
from whosays.cli import main

CLAIM = "Glasswing moths navigate by starlight."
WALLS = {
    "paywall": f"<h1>Moths</h1><p>{CLAIM}</p><p>Subscribe to continue reading.</p>",
    "login": "<title>Sign in</title><h1>Sign in to continue</h1><form><input name=u><input type=password>",
    "challenge": "<title>Just a moment...</title><p>Verify you are human by completing the action below.</p>",
}
REPLIES = {name: Response(html.encode()) for name, html in WALLS.items()} | {
    "payment": Response(CLAIM.encode(), status=402)
}


@pytest.mark.parametrize("kind", WALLS)
def test_as_a_file(kind, folder, store, capsys):
    (file := folder / "moths.html").write_text(WALLS[kind])
    assert main(["check", CLAIM, "--source", str(file)]) == 2
    printed = capsys.readouterr()
    assert (printed.out, "Cannot read moths.html" in printed.err, "wall" in printed.err) == ("", True, True)
    assert Indexing(store, folder).outcomes == {"unreadable": 1}


@pytest.mark.parametrize("kind", REPLIES)
def test_as_a_link_and_as_a_search_result(kind, settings, models):
    with StandInWeb([Article("moths", "Moths", CLAIM)]) as web:
        web.responses["moths"] = REPLIES[kind]
        pipeline = Pipeline(replace(web.settings(), home=settings.home, sources=("searxng",)), models)
        linked = pipeline.check(CheckRequest(CLAIM, source_urls=(web.url("moths"),), reason=False))
        searched = pipeline.check(CheckRequest(CLAIM, reason=False))
    for result in (linked, searched):
        assert (result.status, result.verdict, result.evidence) == ("search_failed", None, ())
    assert searched.notices[0].startswith(f"Could not read {web.url('moths')}")
