"""The simple rules of a page's own `<style>` elements."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice

from lxml.html import HtmlElement

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.S)
_SIMPLE = re.compile(r"(?:[a-z][a-z0-9]*)?[.#][\w-]+")
# Such as "li.done > span". It has a class or an id somewhere.
_DESCENDANT = re.compile(r"(?=.*[.#])[\w.#>\s-]{1,200}")
_NAME = re.compile(r"[.#]?[\w-]+")
_MAX_DISTANCE = 20
_MAX_RULES_FOR_A_NAME = 20


def compact(style: str) -> str:
    return "".join(_COMMENT.sub("", style).lower().split()) if style else ""


class Selection:
    """The elements that some selectors name."""

    def __init__(self, selectors: list[str]) -> None:
        self._by_name: defaultdict[str, list[list[set[str]]]] = defaultdict(list)
        for selector in selectors:
            if names := _NAME.findall(selector):
                steps = [set(_NAME.findall(step)) for step in selector.replace(">", " ").split()]
                self._by_name[names[-1]].append(steps)

    def __contains__(self, element: HtmlElement) -> bool:
        names = _names(element) if self._by_name else set()
        rules = (steps for name in names for steps in self._by_name.get(name, ())[:_MAX_RULES_FOR_A_NAME])
        return any(steps[-1] <= names and _stands_in(element, steps[:-1]) for steps in rules)


class StyleSheet:
    def __init__(self, page: HtmlElement) -> None:
        sheets = (style.text or "" for style in page.iter("style") if style.get("media", "all") != "print")
        self.text = "".join(sheets)
        self._rules = list(_rules(self.text))

    def selecting(
        self, applies: Callable[[str], object], undone_by: str, is_simple: bool = False
    ) -> Selection:
        """Select what a top-level rule gives a style, unless a later rule, even under @media, undoes it."""
        chosen: dict[str, None] = {}
        for selectors, style, is_top_level in self._rules:
            if not applies(style):
                for selector in selectors if undone_by in style else ():
                    chosen.pop(selector, None)
            elif is_top_level:
                chosen |= dict.fromkeys(filter((_SIMPLE if is_simple else _DESCENDANT).fullmatch, selectors))
        return Selection(list(chosen))


def _rules(css: str) -> Iterator[tuple[list[str], str, bool]]:
    open_rules: list[str] = []
    pieces = re.split(r"([{}])", _COMMENT.sub("", css).replace("<!--", ""))
    for text, brace in zip(pieces[0::2], pieces[1::2], strict=False):
        if brace == "{":
            open_rules.append(text.rpartition(";")[2])
        elif open_rules:
            yield (
                [selector.strip() for selector in open_rules.pop().split(",")],
                compact(text),
                not open_rules,
            )


def _names(element: HtmlElement) -> set[str]:
    return {
        element.tag,
        f"#{element.get('id', '')}",
        *(f".{name}" for name in element.get("class", "").split()),
    }


def _stands_in(element: HtmlElement, steps: list[set[str]]) -> bool:
    holders = map(_names, islice(element.iterancestors(), _MAX_DISTANCE))
    return all(any(step <= names for names in holders) for step in reversed(steps))
