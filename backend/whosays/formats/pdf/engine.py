"""What PDFium finds on each page: words, drawn lines, pictures and form fields."""

import ctypes
import math
import re
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import islice, pairwise, repeat
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from whosays.errors import Unreadable
from whosays.formats.pdf.forms import Field, Shape, drawn_boxes, with_fields
from whosays.formats.pdf.spans import Box, Page, Span, spans_of
from whosays.formats.signs import box_sign, in_font, with_signs
from whosays.runtime.cancelling import holding, raise_if_cancelled
from whosays.text.ligatures import without_ligatures

# No two threads may call PDFium at once, even on different files. Nor may the garbage collector, so
# everything is closed by hand.
LOCK = threading.Lock()

# More than this is a map or a chart, not a table.
_MAX_OBJECTS = 20_000
_MAX_LINES = 3000
_LEADERS = re.compile(r"(?:[.·…] ?){5,}|_{3,}")
# PDFium has signs of its own for a hyphen at a line's end.
_SIGNS = str.maketrans(dict.fromkeys("\x02\xad\ufffe", "-") | dict.fromkeys("\x00\x0e\x0f", " "))
_WINGDINGS = re.compile("[\uf06f\uf0a8\uf0fb-\uf0fe]")
_BOLD = re.compile(rb"bold|black|demi|-medi$|cmbx|sfbx", re.I)

_Edges = tuple[float, float, float, float]
_Placing = Callable[[_Edges], Box]


class _QuickCalls:
    """PDFium's functions, keeping Python's lock: beside a busy thread, taking it back costs 5 ms a call."""

    def __getattr__(self, name: str) -> Any:
        function = getattr(raw, name)
        address = ctypes.cast(function, ctypes.c_void_p).value or 0
        setattr(self, name, ctypes.PYFUNCTYPE(function.restype, *function.argtypes)(address))
        return getattr(self, name)


api = _QuickCalls()


@contextmanager
def opened(data: bytes) -> Iterator[pdfium.PdfDocument]:
    """Hold `LOCK` for each use of the document."""
    document = None
    try:
        with holding(LOCK):
            document = pdfium.PdfDocument(data)
            if document.get_formtype() != raw.FORMTYPE_XFA_FULL:
                document.init_forms()
        yield document
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Unreadable(
                "it is a password-protected PDF", "Open it and save a copy without the password."
            ) from None
        raise Unreadable("it is a damaged PDF", "Save or download it again.") from None
    finally:
        if document is not None:
            with LOCK:
                document.close()


def pages_of(data: bytes, limit: int | None) -> Generator[Page]:
    with opened(data) as document:
        with holding(LOCK):
            count = len(document)
        for index in range(count)[:limit]:
            with holding(LOCK), closing(document[index]) as source:
                page = _page(source)
            yield page


def _turned(edges: _Edges, paper: _Edges, turns: int) -> Box:
    """From PDF's left, bottom, right and top, for text that is so many quarter turns anticlockwise."""
    left, top, right, bottom = (
        edges[0] - paper[0],
        paper[3] - edges[3],
        edges[2] - paper[0],
        paper[3] - edges[1],
    )
    width, height = paper[2] - paper[0], paper[3] - paper[1]
    for _ in range(turns):
        left, top, right, bottom, width, height = height - bottom, left, height - top, right, height, width
    return Box(left, top, right, bottom)


def _page(source: pdfium.PdfPage) -> Page:
    paper = source.get_bbox()
    with closing(source.get_textpage()) as text:
        by_turn, is_recognised = _words(text.raw, paper)
    turns = max(by_turn, key=lambda turns: sum(len(word.text) for word in by_turn[turns]), default=0)
    words = by_turn.pop(turns, [])

    def place(edges: _Edges) -> Box:
        return _turned(edges, paper, turns)

    page = Page(*place(paper)[2:], spans=[])
    shapes, pictures = _drawings(source.raw, place)
    lines = [line for shape in shapes for line in shape.lines]
    page.rules = [line for line in lines if line.width > 3 > line.height][:_MAX_LINES]
    page.bars = [line for line in lines if line.height > 3 > line.width][:_MAX_LINES]
    fields, strikes = _annotations(source, place)
    fields += drawn_boxes(shapes, words, fields)
    page.spans = with_fields(_unstruck(words, page.rules + strikes), fields, page)
    page.asides = [spans_of(others, Page(0, 0, [])) for others in by_turn.values()]
    picture = sum(box.width * box.height for box in pictures)
    ink = sum((span.right - span.left) * span.size for span in page.spans)
    page.has_picture = bool(pictures)
    page.is_picture = picture > max(0.2 * page.width * page.height, 12 * ink) and not is_recognised
    return page


def _pieces(text: Any) -> Iterator[tuple[str, int, int, Any]]:
    """Each word, or each part of it that is drawn apart: its first and last index, and what draws it."""
    codes = map(api.FPDFText_GetUnicode, repeat(text), range(api.FPDFText_CountChars(text)))
    letters = "".join(chr(code) if code <= sys.maxunicode else " " for code in codes).translate(_SIGNS)
    owner_of = partial(api.FPDFText_GetTextObject, text)
    for word in re.finditer(r"\S+", _LEADERS.sub(lambda leader: " " * len(leader[0]), letters)):
        first, end = word.span()
        while first < end:
            owner, last = owner_of(first), end - 1
            if bytes(owner) != bytes(owner_of(last)):
                last = next(n for n in range(first, end) if bytes(owner) != bytes(owner_of(n + 1)))
            yield letters[first : last + 1], first, last, owner
            first = last + 1


def _words(text: Any, paper: _Edges) -> tuple[dict[int, list[Span]], bool]:
    """Return the words by their quarter turns, and whether any is invisible, as those from OCR are."""
    by_turn: dict[int, list[Span]] = defaultdict(list)
    start, end, x, y = raw.FS_RECTF(), raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    drawn, size, turns, is_bold, invisible = b"", 0.0, 0, False, False
    for letters, first, last, owner in _pieces(text):
        if bytes(owner) != drawn:
            raise_if_cancelled()
            drawn, (size, turns, is_bold) = bytes(owner), _style(text, first)
            invisible |= api.FPDFTextObj_GetTextRenderMode(owner) == raw.FPDF_TEXTRENDERMODE_INVISIBLE
        api.FPDFText_GetCharOrigin(text, first, x, y)
        if size > 0.5 and paper[0] - 5 < x.value < paper[2] and paper[1] - 5 < y.value < paper[3]:
            api.FPDFText_GetLooseCharBox(text, first, start)
            api.FPDFText_GetLooseCharBox(text, last, end)
            # A word may run in any direction.
            box = _turned(
                (
                    min(start.left, end.left),
                    min(start.bottom, end.bottom),
                    max(start.right, end.right),
                    max(start.top, end.top),
                ),
                paper,
                turns,
            )
            baseline = _turned((x.value, y.value) * 2, paper, turns).top
            by_turn[turns].append(Span(letters, box.left, box.right, baseline, size, is_bold))
    for words in by_turn.values():
        for word in words:
            if not word.text.isascii():
                whole = word.text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
                word.text = with_signs(_WINGDINGS.sub(lambda sign: in_font(sign[0], "wingdings"), whole))
                word.text = without_ligatures(word.text)
        for capital, word in pairwise(words):
            is_dropped = capital.size > 2 * word.size and 0 < capital.y - word.y < capital.size
            if is_dropped and len(capital.text) == 1 and abs(word.left - capital.right) < word.size:
                capital.y, capital.size, capital.right = word.y, word.size, word.left
    return by_turn, invisible


def _style(text: Any, index: int) -> tuple[float, int, bool]:
    """Return the size, quarter turns and boldness. Slanting text, such as a watermark, has no size."""
    matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    api.FPDFText_GetMatrix(text, index, matrix)
    api.FPDFText_GetFontInfo(text, index, name, len(name), None)
    size = api.FPDFText_GetFontSize(text, index)
    angle = math.atan2(matrix.b * size, matrix.a * size) / (math.pi / 2)
    scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
    if not math.isfinite(angle + scale) or abs(angle - round(angle)) > 0.15:
        return 0, 0, False
    return abs(size) * scale, round(angle) % 4, bool(_BOLD.search(name.value))


def _objects(page: Any) -> Iterator[tuple[int, Any, pdfium.PdfMatrix]]:
    """Each path and picture, with what takes its points to the page."""
    own = raw.FS_MATRIX()
    waiting = [
        (api.FPDFPage_GetObject(page, n), pdfium.PdfMatrix()) for n in range(api.FPDFPage_CountObjects(page))
    ]
    for item, outer in waiting:
        if (kind := api.FPDFPageObj_GetType(item)) != raw.FPDF_PAGEOBJ_TEXT and api.FPDFPageObj_GetMatrix(
            item, own
        ):
            matrix = pdfium.PdfMatrix.from_raw(own).multiply(outer)
            if kind == raw.FPDF_PAGEOBJ_FORM:
                waiting += [
                    (api.FPDFFormObj_GetObject(item, n), matrix)
                    for n in range(api.FPDFFormObj_CountObjects(item))
                ]
            else:
                yield kind, item, matrix


def _drawings(page: Any, place: _Placing) -> tuple[list[Shape], list[Box]]:
    """Return the paths and the pictures."""
    shapes, pictures = [], []
    for kind, item, matrix in islice(_objects(page), _MAX_OBJECTS):
        raise_if_cancelled()
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            pictures.append(place(matrix.on_rect(0, 0, 1, 1)))
        elif kind == raw.FPDF_PAGEOBJ_PATH and 1 < api.FPDFPath_CountSegments(item) < _MAX_LINES:
            shapes.append(_shape(item, matrix, place))
    return shapes, pictures


def _shape(path: Any, matrix: pdfium.PdfMatrix, place: _Placing) -> Shape:
    x, y, is_filled, is_stroked = ctypes.c_float(), ctypes.c_float(), ctypes.c_int(), ctypes.c_int()
    colour = [ctypes.c_uint() for _ in "rgba"]
    api.FPDFPath_GetDrawMode(path, is_filled, is_stroked)
    api.FPDFPageObj_GetFillColor(path, *colour)
    parts: list[list[tuple[float, float]]] = [[]]
    for index in range(api.FPDFPath_CountSegments(path)):
        segment = api.FPDFPath_GetPathSegment(path, index)
        api.FPDFPathSegment_GetPoint(segment, x, y)
        if api.FPDFPathSegment_GetType(segment) != raw.FPDF_SEGMENT_LINETO:
            parts.append([])
        parts[-1].append(matrix.on_point(x.value, y.value))
    outline = place(_around(point for part in parts for point in part))
    is_coloured = bool(is_filled) and min(each.value for each in colour[:3]) < 230
    if is_stroked:
        return Shape(
            outline, is_coloured, [place(_around(pair)) for part in parts for pair in pairwise(part)]
        )
    # Many programs draw a line as a thin rectangle.
    boxes = (place(_around(part)) for part in parts if len(part) > 1)
    return Shape(outline, is_coloured, [box for box in boxes if min(box.width, box.height) < 3])


def _around(points: Iterable[tuple[float, float]]) -> _Edges:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _annotations(source: pdfium.PdfPage, place: _Placing) -> tuple[list[Field], list[Box]]:
    """Return the form's fields, and the lines with which a reviewer struck text out."""
    fields, strikes, form = [], [], source.formenv
    rect, quad = raw.FS_RECTF(), raw.FS_QUADPOINTSF()
    for index in range(api.FPDFPage_GetAnnotCount(source)):
        note = api.FPDFPage_GetAnnot(source, index)
        is_hidden = api.FPDFAnnot_GetFlags(note) & (raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW)
        kind = None if is_hidden else api.FPDFAnnot_GetSubtype(note)
        if kind == raw.FPDF_ANNOT_STRIKEOUT:
            for number in range(api.FPDFAnnot_CountAttachmentPoints(note)):
                api.FPDFAnnot_GetAttachmentPoints(note, number, quad)
                left, top, right, bottom = place(
                    _around([(quad.x1, quad.y1), (quad.x2, quad.y2), (quad.x3, quad.y3)])
                )
                strikes.append(Box(left, (top + bottom) / 2, right, (top + bottom) / 2))
        elif kind == raw.FPDF_ANNOT_WIDGET and (value := _value(form, note).strip()):
            api.FPDFAnnot_GetRect(note, rect)
            box = place(_around([(rect.left, rect.top), (rect.right, rect.bottom)]))
            name = _string(api.FPDFAnnot_GetFormFieldAlternateName, form, note)
            name = name or _string(api.FPDFAnnot_GetFormFieldName, form, note)
            fields.append(Field(" ".join(value.split()), box, name))
        api.FPDFPage_CloseAnnot(note)
    return fields, strikes


def _value(form: Any, note: Any) -> str:
    if not form:
        # Merging files often loses the form, and leaves each field's value on its page.
        state, value = (_string(api.FPDFAnnot_GetStringValue, note, key) for key in (b"AS", b"V"))
        return box_sign(state != "Off") if state else value
    match api.FPDFAnnot_GetFormFieldType(form, note):
        case raw.FPDF_FORMFIELD_CHECKBOX | raw.FPDF_FORMFIELD_RADIOBUTTON:
            return box_sign(api.FPDFAnnot_IsChecked(form, note))
        case raw.FPDF_FORMFIELD_COMBOBOX | raw.FPDF_FORMFIELD_LISTBOX:
            # What is stored may be a code for what is shown.
            options = range(api.FPDFAnnot_GetOptionCount(form, note))
            chosen = [each for each in options if api.FPDFAnnot_IsOptionSelected(form, note, each)]
            labels = ", ".join(_string(api.FPDFAnnot_GetOptionLabel, form, note, each) for each in chosen)
            return labels or _string(api.FPDFAnnot_GetFormFieldValue, form, note)
        case raw.FPDF_FORMFIELD_TEXTFIELD:
            if not api.FPDFAnnot_GetFormFieldFlags(form, note) & raw.FPDF_FORMFLAG_TEXT_PASSWORD:
                return _string(api.FPDFAnnot_GetFormFieldValue, form, note)
    return ""


def _string(get: Callable[..., int], *arguments: Any) -> str:
    buffer = (raw.FPDF_WCHAR * (get(*arguments, None, 0) // 2))()
    get(*arguments, buffer, ctypes.sizeof(buffer))
    return bytes(buffer).decode("utf-16-le", "ignore").translate(_SIGNS).strip()


def _unstruck(words: list[Span], rules: list[Box]) -> list[Span]:
    by_height = defaultdict(list)
    for word in words:
        by_height[int(word.y // 12)].append(word)
    for rule in rules:
        struck = [
            word
            for level in (int(rule.top // 12), int(rule.top // 12) + 1)
            for word in by_height[level]
            if 0.12 < (word.y - (rule.top + rule.bottom) / 2) / word.size < 0.5
            and word.overlap(rule) > 0.6 * (word.right - word.left)
        ]
        # A chart's or a table's line that happens to cross some text runs on beyond it.
        if sum(word.right - word.left + word.size / 2 for word in struck) > 0.8 * rule.width:
            for word in struck:
                word.text = ""
    return words
