"""Search engines, one file each. To add one, subclass `Engine` and list it here and in `SourceName`."""

from whosays.errors import SearchFailed
from whosays.retrieve.engines.base import Engine
from whosays.retrieve.engines.duckduckgo import DuckDuckGo
from whosays.retrieve.engines.searxng import SearXNG
from whosays.retrieve.engines.wikipedia import Wikipedia
from whosays.settings import Settings

_ENGINES: tuple[type[Engine], ...] = (DuckDuckGo, Wikipedia, SearXNG)


def chosen_engines(settings: Settings) -> list[Engine]:
    by_name = {engine.name: engine for engine in _ENGINES}
    if not settings.sources:
        raise SearchFailed(f"No source is chosen. Set WHOSAYS_SOURCES to any of {', '.join(by_name)}.")
    return [by_name[name](settings) for name in dict.fromkeys(settings.sources)]
