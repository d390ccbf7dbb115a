"""Turn into text what a page shows within a line by other means: forms, equations and raised marks."""

import re
from itertools import islice

from lxml.html import HtmlElement

from whosays.formats.css import StyleSheet, compact
from whosays.formats.equations import mathml_text
from whosays.formats.hidden import drop
from whosays.formats.lines import clean_line
from whosays.formats.signs import box_sign, in_font

# The attribute that gives a footnote its mark.
NOTE_MARK = "whosays-note"
# These draw an equation themselves, and hide its MathML.
_TYPESETTERS = frozenset({"katex", "MathJax", "MathJax_CHTML", "MathJax_SVG", "mwe-math-element"})
_TYPED_IN = ("text", "number", "date", "month", "time", "tel", "email", "url")
_RAISED = re.compile(r"vertical-align:(?:super|text-top)")
_SYMBOL_FONT = re.compile(
    r"""(?:^|font-family:)\s*["']?(wingdings(?: 2)?|webdings|symbol)["']?\s*(?:[,;]|$)""", re.I
)
_MARK = re.compile(r"[\[(]?(\d{1,3}|[a-z]|[*†‡§]{1,3})[\])]?")
_NOTE_LINK = re.compile(r"noteref|(?:foot|end)note|\b_?ftn|\bfn", re.I)
_MAX_NOTE_CHARS = 2000


def write_equations(page: HtmlElement) -> None:
    for equation in list(page.iter("math", "mml:math", "m:math")):
        holders = islice(equation.iterancestors(), 3)
        drawn = (each for each in holders if not _TYPESETTERS.isdisjoint(each.get("class", "").split()))
        text = clean_line(mathml_text(equation))
        _replace(next(drawn, equation), f" {text} " if equation.get("display") == "block" else text)


def write_answers(page: HtmlElement) -> None:
    """Put each box before its label, and each filled field's value in its place."""
    labels = {label.get("for"): label for label in page.iter("label") if label.get("for")}
    for box in page.xpath("//input | //*[@aria-checked]"):
        kind = box.get("role", "") if box.tag != "input" else box.get("type", "text").lower()
        if kind in ("checkbox", "radio", "switch"):
            is_ticked = box.get("checked") is not None or box.get("aria-checked") == "true"
            label = labels.get(box.get("id"), next(box.iterancestors("label"), box))
            # A page that draws its own boxes hides the real ones, but not their labels.
            holder = label if label.text_content().strip() or label.xpath("parent::td") else box
            if not (holder.text or "").lstrip().startswith(("☐", "☒")):
                holder.text = f" {box_sign(is_ticked)} {holder.text or ''}"
            box.tag = "span" if box.tag in ("input", "button") else box.tag
        elif kind in _TYPED_IN and box.tag == "input" and box.get("value"):
            box.tag, box.text = "span", f" {clean_line(box.get('value'))} "
    for choice in list(page.iter("select")):
        chosen = choice.xpath(".//option[@selected][not(@disabled or @value='')]")
        choice.tag, choice.text = "span", f" {', '.join(option.text_content() for option in chosen)} "
        del choice[:]


def mark_raised(page: HtmlElement, sheet: StyleSheet) -> None:
    """Make `sup` of all that is raised, write symbol fonts out, and link notes to their marks."""
    raised = sheet.selecting(_RAISED.search, undone_by="vertical-align:")
    for element in page.iter("span", "font", "a", "small"):
        style = element.get("style", "")
        if font := _SYMBOL_FONT.search(element.get("face") or style):
            element.text = in_font(element.text or "", font[1])
        is_raised = (
            _RAISED.search(compact(style)) or element in raised or "sup" in element.get("class", "").split()
        )
        if is_raised and len(element) < 2 and len(element.text_content()) <= 12:
            element.tag = "sup"
    _link_notes(page)


def _link_notes(page: HtmlElement) -> None:
    targets: dict[str, HtmlElement] = {}
    # Backwards, so that the link from a note back to its mark finds no target.
    for element in reversed(page.xpath("//*[@id or @name or starts-with(@href, '#')]")):
        address = element.get("href", "")
        if address.startswith("#") and (mark := _MARK.fullmatch(clean_line(element.text_content()))):
            names = " ".join(element.get(key, "") for key in ("href", "class", "role", "epub:type"))
            if element.tag == "sup" or element.xpath("parent::sup | sup") or _NOTE_LINK.search(names):
                del element[:]
                element.text = f"[{mark[1]}]"
                if (note := targets.get(address[1:])) is not None:
                    note = note.getparent() if note.tag in ("a", "span", "sup") else note
                    if len(note.text_content()) <= _MAX_NOTE_CHARS and note not in element.iterancestors():
                        note.set(NOTE_MARK, mark[1])
        targets[element.get("id") or element.get("name", "")] = element


def _replace(element: HtmlElement, text: str) -> None:
    drop(element)
    element.text = text
