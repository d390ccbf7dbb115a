"""Writes a run's figures into the doc. A run of some measures leaves the others' figures standing."""

from collections.abc import Mapping
from pathlib import Path

from tools.bench.markdown import fill, section, table
from tools.bench.speed.figures import Figures

_HEADER = ("measure", "target", "found", "outcome")


def targets_table(measured: Mapping[str, Figures], earlier: str = "") -> str:
    lines = earlier.splitlines()[2:]
    rows = {cells[0]: cells for cells in (tuple(line[2:-2].split(" | ")) for line in lines)}
    rows |= {target.measure: target.cells for figures in measured.values() for target in figures.targets}
    return table(_HEADER, rows.values())


def write_figures(doc: Path, hardware: str, measured: Mapping[str, Figures], is_whole: bool) -> bool:
    """Return False, and write nothing, where that would mix the figures of two setups."""
    if not is_whole and section(doc, "hardware") not in ("", hardware):
        return False
    targets = targets_table(measured, "" if is_whole else section(doc, "targets"))
    details = {name: figures.details for name, figures in measured.items()}
    fill(doc, {"hardware": hardware, "targets": targets, **details})
    return True
