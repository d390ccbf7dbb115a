"""An Office chart as the table of the values that it draws."""

import re
from typing import Any

from whosays.formats.allowance import Allowance
from whosays.formats.blocks import Table
from whosays.formats.number_formats import shown_number

_PERCENT = re.compile(r"0(?:\.0+)?%")


def chart_table(chart: Any, allowance: Allowance) -> Table:
    """A row for each category, and a column for each series."""
    axis_code = _axis_code(chart)
    names: list[str] = []
    rows: dict[tuple[int, str], dict[int, str]] = {}
    for series in chart.iterfind("{*}chart/{*}plotArea/*/{*}ser"):
        categories = _points(series.find("{*}cat"))
        for index, value in _points(series.find("{*}val"), axis_code).items():
            if category := categories.get(index):
                rows.setdefault((index, category), {})[len(names)] = value
        names.append(" ".join(name.text or "" for name in series.iterfind("{*}tx//{*}v")))
    allowance.spend(len(rows) * len(names))
    body = [[key[1], *(rows[key].get(column, "") for column in range(len(names)))] for key in sorted(rows)]
    # An axis's title often gives the unit.
    titles = ("".join(run.text or "" for run in title.iter("{*}t")) for title in chart.iter("{*}title"))
    return Table([["", *names], *body] if body else [], 1, " ".join(titles))


def _axis_code(chart: Any) -> str:
    """Values without a format of their own are read off the axis, unless that shows shares of a stack."""
    codes = [each.get("formatCode") for each in chart.iterfind("{*}chart/{*}plotArea/{*}valAx/{*}numFmt")]
    is_stack = chart.find("{*}chart/{*}plotArea/*/{*}grouping[@val='percentStacked']") is not None
    return "General%" if codes and all(map(_PERCENT.fullmatch, codes)) and not is_stack else "General"


def _points(data: Any, default_code: str = "General") -> dict[int, str]:
    # Under categories of several levels, the lowest alone would pass for the whole label.
    if data is None or len(data.findall(".//{*}lvl")) > 1:
        return {}
    own_code, points = data.findtext(".//{*}formatCode") or "General", {}
    code = default_code if own_code == "General" else own_code
    for point in data.iter("{*}pt"):
        text = point.findtext("{*}v") or ""
        is_number = point.getparent().tag.endswith(("numCache", "numLit")) and text[-1:].isdigit()
        points[int(point.get("idx"))] = shown_number(float(text), code) if is_number else text
    return points
