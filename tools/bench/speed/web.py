"""Both profiles through the stand-in web, and then the same claim again."""

from collections import Counter

from tools.bench.speed.bench import Bench, body_of
from tools.bench.speed.daemon import Json
from tools.bench.speed.figures import Figures, Target, median
from tools.bench.speed.results_page import ROUND_TRIP_SECONDS, real_pages, serve_results
from tools.bench.speed.stages import stage_table
from tools.cases import Row


def measure(bench: Bench) -> Figures:
    pages = real_pages(bench.data)
    # The first page that a daemon reads also imports the parsers.
    serve_results(bench.web, bench.spare_rows[0], len(bench.rows), pages)
    bench.default.check(_searching(bench.spare_rows[0], reason=False))
    bench.paper.check(_searching(bench.spare_rows[0]))

    first, again, paper, sent = [], [], [], 0
    for number, row in enumerate(bench.rows):
        serve_results(bench.web, row, number, pages)
        bench.default.forget()
        first.append(bench.default.check(_searching(row)))
        seen = len(bench.web.requests)
        again.append(bench.default.check(_searching(row, reason=False)))
        sent += len(bench.web.requests) - seen
        paper.append(bench.paper.check(_searching(row, fresh=True)))

    once, twice, given = (median([c.verdict for c in checks]) for checks in (first, again, bench.given))
    allowed = 2 * given + 2 * ROUND_TRIP_SECONDS
    read = Counter("{pages_read} of {pages_found}".format(**check.result["searched"]) for check in first)
    return Figures(
        [
            Target(
                "verdict through the web, 8 pages, one hanging",
                "within twice the time with evidence given, plus two round trips",
                f"{once:.2f} s against {allowed:.2f} s",
                once <= allowed,
            ),
            Target(
                "the same claim again",
                "20× sooner, and no request",
                f"{once / twice:.1f}×: {twice:.3f} s; {sent} requests",
                once >= 20 * twice and not sent,
            ),
        ],
        stage_table({"default": first, "default, again, no reason": again, "paper": paper})
        + "\n\nPages read by the default profile: "
        + ", ".join(f"{pages} in {count} checks" for pages, count in read.most_common())
        + ".",
    )


def _searching(row: Row, **options: object) -> Json:
    return body_of(row, documents=None, fresh=False) | options
