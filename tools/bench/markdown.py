"""Measured figures as Markdown, written into the one place in the docs where they stand."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from tools.bench.metrics import Estimate


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def percent(figure: Estimate) -> str:
    return f"{figure.value:.1%} ({figure.low * 100:.0f}–{figure.high * 100:.0f})"


def decimal(figure: Estimate) -> str:
    return f"{figure.value:.3f} ({figure.low:.2f}–{figure.high:.2f})"


def fill(document: Path, sections: Mapping[str, str]) -> None:
    """Replace what stands between `<!-- name -->` and `<!-- /name -->`, and leave the prose alone."""
    text = document.read_text(encoding="utf-8")
    for name, body in sections.items():
        place = _place(name, text)
        if not place:
            raise SystemExit(f"{document} has no <!-- {name} --> section. Add it, with its closing mark.")
        text = f"{text[: place.start(1)]}\n{body}\n{text[place.end(1) :]}"
    document.write_text(text, encoding="utf-8")


def section(document: Path, name: str) -> str:
    """What `fill` last wrote under `name`, if anything."""
    place = _place(name, document.read_text(encoding="utf-8"))
    return place[1].strip() if place else ""


def _place(name: str, text: str) -> re.Match[str] | None:
    return re.search(f"<!-- {name} -->(.*?)<!-- /{name} -->", text, re.DOTALL)
