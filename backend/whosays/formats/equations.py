"""Equations in MathML and in Word's markup, as a person would type them on one line."""

import re
from collections.abc import Callable
from typing import Any

from whosays.formats.archive import local_name

_ONE_TERM = re.compile(r"[-−]?[\w.,∞]*|\([^()]*\)")
_UNSPOKEN = re.compile("[\u2061-\u2064]")
_SOURCE_ONLY = ("annotation", "annotation-xml", "mphantom")
_MAX_DEPTH = 100


def mathml_text(element: Any, depth: int = 0) -> str:
    name = str(element.tag).rpartition(":")[2]
    if name in _SOURCE_ONLY:
        return ""
    if not len(element) or depth > _MAX_DEPTH:
        text = _UNSPOKEN.sub("", "".join(element.itertext()))
        return f" {text} " if name in ("mtext", "mspace") else text.strip()
    match name, [mathml_text(child, depth + 1) for child in element]:
        case "mfrac", [above, below]:
            return _fraction(above, below)
        case "msup", [base, upper]:
            return _scripts(base, upper=upper)
        case "msub" | "munder", [base, lower]:
            return _scripts(base, lower)
        case "msubsup" | "munderover", [base, lower, upper]:
            return _scripts(base, lower, upper)
        case "mroot", [base, degree]:
            return _root(base, degree)
        case "msqrt", parts:
            return _root(_joined(parts))
        case "mfenced", parts:
            return f"{element.get('open', '(')}{', '.join(parts)}{element.get('close', ')')}"
        case "mtable" | "mtr", parts:
            return ("; " if name == "mtable" else " ").join(parts)
        case _, parts:
            return _joined(parts)
    return ""


def word_equation_text(element: Any, run_text: Callable[[Any], str]) -> str:
    def parts(name: str = "*") -> list[str]:
        return [word_equation_text(child, run_text) for child in element.iterfind("{*}" + name)]

    def part(name: str) -> str:
        return _joined(parts(name))

    def setting(name: str, default: str) -> str:
        found = element.find(f"*/{{*}}{name}")
        return default if found is None else "".join(found.values())

    match local_name(element):
        case "r":
            return run_text(element)
        case "del" | "moveFrom":
            return ""
        case "f":
            return _fraction(part("num"), part("den"))
        case "sSup" | "sSub" | "sSubSup":
            return _scripts(part("e"), part("sub"), part("sup"))
        case "rad":
            return _root(part("e"), part("deg"))
        case "d":
            return setting("begChr", "(") + ", ".join(parts("e")) + setting("endChr", ")")
        case "nary":
            return f"{_scripts(setting('chr', '∫'), part('sub'), part('sup'))} {part('e')}"
        case "func" | "mr" | "limLow" | "limUpp":
            return " ".join(filter(None, parts()))
        case "m" | "eqArr" | "oMathPara":
            return "; ".join(filter(None, parts()))
    return _joined(parts())


def _joined(parts: list[str]) -> str:
    """A whole number stays apart from the fraction after it, and a power from the next figure."""
    pieces = [""]
    for part in filter(None, parts):
        is_apart = "/" in part or re.search(r"[/^_]\w+$", pieces[-1][-20:])
        pieces.append(f" {part}" if is_apart and pieces[-1][-1:].isalnum() and part[0].isalnum() else part)
    return "".join(pieces)


def _fraction(above: str, below: str) -> str:
    return f"{_term(above)}/{_term(below)}"


def _scripts(base: str, lower: str = "", upper: str = "") -> str:
    return base + (lower and f"_{_term(lower)}") + (upper and f"^{_term(upper)}")


def _root(base: str, degree: str = "") -> str:
    return f"{_term(base)}^(1/{_term(degree)})" if degree else f"√{_term(base)}"


def _term(text: str) -> str:
    return text.strip() if _ONE_TERM.fullmatch(text.strip()) else f"({text.strip()})"
