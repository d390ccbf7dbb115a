"""How a Word file's styles make its text look."""

import re
from functools import cache
from itertools import chain
from typing import Any

from whosays.formats.archive import local_name

# By the name of each property, such as "strike", its value.
Look = dict[str, str]
_MAX_INHERITANCE = 30


def attribute(element: Any, name: str = "val", default: str = "") -> str:
    """Strict and ordinary files put attributes in different namespaces."""
    values = () if element is None else element.items()
    return next((str(value) for key, value in values if key.rpartition("}")[2] == name), default)


def is_on(element: Any) -> bool:
    return element is not None and attribute(element) not in ("0", "false", "off")


class Styles:
    def __init__(self, root: Any) -> None:
        styles = [] if root is None else root.findall("{*}style")
        self._by_id = {attribute(style, "styleId"): style for style in styles}
        self._look = cache(self._inherited_look)
        self.is_heading = cache(self._is_heading)

    def look(self, run: Any, paragraph_style: str) -> Look:
        own = _look_of(*run.iterfind("{*}rPr"))
        return self._look(paragraph_style) | self._look(own.get("rStyle", "")) | own

    def _is_heading(self, style_id: str) -> bool:
        for style in self._lineage(style_id):
            if (level := style.find("{*}pPr/{*}outlineLvl")) is not None:
                return attribute(level) != "9"
            if re.fullmatch(r"heading \d|title", attribute(style.find("{*}name")), re.I):
                return True
        return bool(re.fullmatch(r"Heading\d|Title", style_id))

    def _inherited_look(self, style_id: str) -> Look:
        looks = (_look_of(*style.iterfind("{*}rPr")) for style in reversed(self._lineage(style_id)))
        return {name: value for look in looks for name, value in look.items()}

    def _lineage(self, style_id: str) -> list[Any]:
        lineage: list[Any] = []
        while style_id in self._by_id and len(lineage) < _MAX_INHERITANCE:
            lineage.append(self._by_id[style_id])
            style_id = attribute(lineage[-1].find("{*}basedOn"))
        return lineage


def is_live(look: Look) -> bool:
    return all(look.get(name, "0") in ("0", "false", "off") for name in ("strike", "dstrike", "vanish"))


def _look_of(*properties: Any) -> Look:
    """A run in an equation has two sets of properties."""
    look = {}
    for each in chain(*properties):
        name = local_name(each)
        if name != "rFonts":
            look[name] = attribute(each)
        elif font := attribute(each, "ascii") or attribute(each, "hAnsi"):
            look["font"] = font
    return look
