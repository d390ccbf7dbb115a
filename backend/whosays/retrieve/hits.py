"""Put a round's queries to one engine, and choose which of its hits to read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from whosays.retrieve.cooldowns import Cooldowns
from whosays.retrieve.engines.base import Engine, Hit
from whosays.retrieve.memory import Memory
from whosays.retrieve.net.network import Network
from whosays.retrieve.unreadable import Unreadable


@dataclass(frozen=True)
class Plan:
    """Ask `engine` the `queries` in turn, and read `pages` of the hits."""

    engine: Engine
    queries: Sequence[str]
    pages: int
    # Says whether a hit is the very page sought. Such a hit goes first, and spares the later queries.
    is_sought: Callable[[Hit], bool] = lambda _: False
    is_wanted: Callable[[Hit], bool] = lambda _: True


def find_hits(plan: Plan, network: Network, memory: Memory, cooldowns: Cooldowns) -> list[Hit]:
    """Return the hits of all queries, each query's best before any query's second best."""
    answers: list[list[Hit]] = []
    for query in plan.queries:
        try:
            answers.append(_ask(plan.engine, query, network, memory, cooldowns))
        except Unreadable as problem:
            # A later query only adds to the hits, so its failure does not spoil them.
            if not any(answers):
                raise
            network.trace.notice(problem.explain(f"Could not finish searching {plan.engine.label}"))
            break
        if any(map(plan.is_sought, answers[-1])):
            break
    hits: dict[str, Hit] = {}
    for hit in filter(None, chain.from_iterable(zip_longest(*answers))):
        hits.setdefault(hit.url, hit)
    return sorted(filter(plan.is_wanted, hits.values()), key=lambda hit: not plan.is_sought(hit))


def _ask(engine: Engine, query: str, network: Network, memory: Memory, cooldowns: Cooldowns) -> list[Hit]:
    if (hits := memory.hits(engine, query)) is None:
        with cooldowns.asking(engine.identity):
            hits = engine.search(query, network)
        memory.keep_hits(engine, query, hits)
    return hits
