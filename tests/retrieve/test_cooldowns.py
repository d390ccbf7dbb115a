import datetime as dt
from email.utils import format_datetime

import pytest

from tests.retrieve.searching import ENGINES, search
from tools.standin import Response
from whosays.errors import SearchFailed
from whosays.retrieve.cooldowns import Cooldowns


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def asked(web, engine):
    return sum(seen.server == engine for seen in web.requests)


@pytest.mark.parametrize("fault", ["429", "403", "challenge"])
def test_a_blocked_engine_rests_while_the_others_carry_on(web, fault):
    cooldowns = Cooldowns(Clock())
    web.faults["duckduckgo"] = fault
    search(web, cooldowns=cooldowns)
    documents, trace = search(web, cooldowns=cooldowns)
    assert documents[0].title == "Orrin Bridge"
    assert asked(web, "duckduckgo") == 1
    assert {query.source for query in trace.receipt.queries} == {"wikipedia"}
    assert "left alone for another" in trace.notices[0]


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_obeyed(web, engine, as_date):
    clock = Clock()
    options = {"cooldowns": Cooldowns(clock), "sources": (engine,)}
    pause = format_datetime(dt.datetime.now(dt.UTC) + dt.timedelta(hours=1), True) if as_date else "3600"
    web.responses[engine] = Response(status=429, headers={"Retry-After": pause})
    with pytest.raises(SearchFailed, match="429"):
        search(web, **options)
    web.responses.clear()
    clock.now = 3400
    with pytest.raises(SearchFailed, match="left alone"):
        search(web, **options)
    clock.now = 3601
    assert search(web, **options)[0]


def test_an_ordinary_failure_starts_no_rest(web):
    options = {"cooldowns": Cooldowns(Clock()), "sources": ("searxng",)}
    web.faults["searxng"] = "500"
    with pytest.raises(SearchFailed):
        search(web, **options)
    web.faults.clear()
    assert search(web, **options)[0]


def test_a_rate_limit_while_reading_an_article_rests_wikipedia(web):
    options = {"cooldowns": Cooldowns(Clock()), "sources": ("wikipedia",)}
    web.faults["plums"] = "429"
    (snippet,), _ = search(web, "Damsons ripen late.", **options)
    assert snippet.snippet
    with pytest.raises(SearchFailed, match=r"left alone.*WHOSAYS_CONTACT"):
        search(web, **options)
