"""The words of a PDF page's text layer, as a reader of the page sees them."""

import ctypes
import math
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import pypdfium2
import pypdfium2.raw as pdfium

from invoices.reading.page import Page, Word

_SMALLEST_TYPE = 2.0  # points; nobody can read less
_WORD_GAP = 0.17  # of the type size; a space is about 0.25
_WHITE = 248  # of 255
_MOST_PATCHES = 200

_Bounds = tuple[float, float, float, float]
"""Left, bottom, right and top, in points."""


@dataclass(slots=True)
class _Run:
    """Characters set side by side, in points, turned so that they read from left to right."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    size: float
    quarter: int
    """Anticlockwise quarter turns of the text on the unrotated page."""


@dataclass(frozen=True, slots=True)
class _Style:
    size: float
    quarter: int
    white: bool


def page_words(pdf_page: pypdfium2.PdfPage, number: int) -> Page:
    """Leaves out what cannot be seen: hidden, tiny, covered or white-on-white text, and text beyond the crop box.

    A scan with a hidden OCR layer therefore has no words, and is read from its picture.
    """
    text_page = pdf_page.get_textpage()
    try:
        runs = list(_runs(pdf_page, text_page))
    finally:
        text_page.close()
    letters = Counter[int]()
    for run in runs:
        letters[run.quarter] += len(run.text)
    shown = pdf_page.get_rotation() // 90
    upright = letters.most_common(1)[0][0] if letters else shown
    left, bottom, right, top = pdf_page.get_bbox()
    x0, y0, x1, y1 = _turned(left, -top, right, -bottom, upright)
    width, height = max(x1 - x0, 1.0), max(y1 - y0, 1.0)
    words = []
    for run in _without_doubles(_join_spaced_letters(runs)):
        left, top, right, bottom = _turned(run.left, run.top, run.right, run.bottom, (upright - run.quarter) % 4)
        box = ((left - x0) / width, (top - y0) / height, (right - x0) / width, (bottom - y0) / height)
        if 0 <= (box[0] + box[2]) / 2 <= 1 and 0 <= (box[1] + box[3]) / 2 <= 1:
            words.append(Word(unicodedata.normalize("NFC", run.text), box, sideways=run.quarter != upright))
    return Page(number, width, height, words, turned=90.0 * ((shown - upright) % 4))


def _turned(left: float, top: float, right: float, bottom: float, quarters: int) -> tuple[float, float, float, float]:
    """A box after turning the page clockwise, with y growing downwards."""
    for _ in range(quarters):
        left, top, right, bottom = -bottom, left, -top, right
    return left, top, right, bottom


def _runs(pdf_page: pypdfium2.PdfPage, text_page: pypdfium2.PdfTextPage) -> Iterator[_Run]:
    handle, rect, x, y = text_page.raw, pdfium.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    styles: dict[bytes, _Style | None] = {}
    backdrops: list[_Bounds] | None = None
    patches = _patches(pdf_page)
    run: _Run | None = None
    for index in range(text_page.count_chars()):
        code = pdfium.FPDFText_GetUnicode(handle, index)
        letter = "-" if code in (0x02, 0xAD, 0xFFFE) else chr(code) if code < 0x110000 else " "  # line-end hyphens
        if letter.isspace() or not letter.isprintable():
            if run:
                yield run
            run = None
            continue
        source = pdfium.FPDFText_GetTextObject(handle, index)
        if (key := bytes(source)) not in styles:
            styles[key] = _style(handle, index, source) if source else None
        if not (style := styles[key]):
            continue
        pdfium.FPDFText_GetLooseCharBox(handle, index, rect)
        pdfium.FPDFText_GetCharOrigin(handle, index, x, y)
        if key in patches and _within(rect, patches[key]):
            continue
        if style.white:
            backdrops = _backdrops(pdf_page) if backdrops is None else backdrops
            if not _within(rect, backdrops):
                continue
        left, top, right, bottom = _turned(rect.left, -rect.top, rect.right, -rect.bottom, style.quarter)
        baseline = _turned(x.value, -y.value, x.value, -y.value, style.quarter)[1]
        # Fonts state their ascent wildly, so height comes from the type size, which the glyph's own box caps.
        size = min(style.size, 1.6 * max(bottom - top, right - left))
        size = size if size >= _SMALLEST_TYPE else max(size, bottom - top)
        if size < _SMALLEST_TYPE:
            continue
        top, bottom = baseline - 0.8 * size, baseline + 0.2 * size
        if (
            run
            and run.quarter == style.quarter
            and abs(run.bottom - bottom) < 0.4 * size
            and (-0.6 * size < left - run.right < _WORD_GAP * size or right == run.right)  # the same box: a ligature
        ):
            run.text += letter
            run.right = max(run.right, right)
        else:
            if run:
                yield run
            run = _Run(letter, left, top, right, bottom, size, style.quarter)
    if run:
        yield run


def _style(handle: object, index: int, source: object) -> _Style | None:
    """None for text that is hidden, or slanted like a watermark."""
    mode = pdfium.FPDFTextObj_GetTextRenderMode(source)
    if mode in (pdfium.FPDF_TEXTRENDERMODE_INVISIBLE, pdfium.FPDF_TEXTRENDERMODE_CLIP):
        return None
    red, green, blue, alpha = _fill(source)
    filled = mode == pdfium.FPDF_TEXTRENDERMODE_FILL
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(handle, index, matrix)
    size = pdfium.FPDFText_GetFontSize(handle, index)
    quarters = math.atan2(matrix.b, matrix.a) / (math.pi / 2) + (2 if size < 0 else 0)
    if (filled and alpha < 8) or abs(quarters - round(quarters)) > 0.12:
        return None
    white = filled and min(red, green, blue) > _WHITE
    return _Style(abs(size) * math.hypot(matrix.c, matrix.d), round(quarters) % 4, white)


def _fill(page_object: object) -> tuple[int, ...]:
    channels = [ctypes.c_uint() for _ in range(4)]
    known = pdfium.FPDFPageObj_GetFillColor(page_object, *channels)
    return tuple(channel.value for channel in channels) if known else (0, 0, 0, 255)


def _within(letter: pdfium.FS_RECTF, areas: list[_Bounds]) -> bool:
    across, up = (letter.left + letter.right) / 2, (letter.top + letter.bottom) / 2
    return any(left <= across <= right and bottom <= up <= top for left, bottom, right, top in areas)


def _patches(pdf_page: pypdfium2.PdfPage) -> dict[bytes, list[_Bounds]]:
    """For each text object, the white rectangles painted over it, as editors do to replace a figure."""
    later: list[_Bounds] = []
    covered = {}
    for index in reversed(range(pdfium.FPDFPage_CountObjects(pdf_page.raw))):
        item = pdfium.FPDFPage_GetObject(pdf_page.raw, index)
        kind = pdfium.FPDFPageObj_GetType(item)
        if kind == pdfium.FPDF_PAGEOBJ_PATH and len(later) < _MOST_PATCHES and _is_patch(item):
            later.append(_bounds(item))
        elif kind == pdfium.FPDF_PAGEOBJ_TEXT and later:
            left, bottom, right, top = _bounds(item)
            if over := [b for b in later if b[0] < right and left < b[2] and b[1] <= bottom + 1 and top - 1 <= b[3]]:
                covered[bytes(item)] = over
    return covered


def _is_patch(path: object) -> bool:
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    return bool(
        pdfium.FPDFPath_CountSegments(path) in (4, 5)
        and pdfium.FPDFPath_GetDrawMode(path, filled, stroked)
        and filled.value
        and min(_fill(path)) > _WHITE
        and not pdfium.FPDFPageObj_HasTransparency(path)
        and pdfium.FPDFClipPath_CountPaths(pdfium.FPDFPageObj_GetClipPath(path)) <= 0
    )


def _bounds(page_object: object) -> _Bounds:
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    pdfium.FPDFPageObj_GetBounds(page_object, left, bottom, right, top)
    return left.value, bottom.value, right.value, top.value


def _backdrops(pdf_page: pypdfium2.PdfPage) -> list[_Bounds]:
    """Where something is painted that white text would show against."""
    return [
        item.get_bounds()
        for item in pdf_page.get_objects(max_depth=1)
        if item.type != pdfium.FPDF_PAGEOBJ_TEXT
        and (item.type != pdfium.FPDF_PAGEOBJ_PATH or min(_fill(item.raw)[:3]) <= _WHITE)
    ]


def _join_spaced_letters(runs: list[_Run]) -> list[_Run]:
    """`F A C T U R A` is one word: three or more single characters at a close, even pitch."""
    joined: list[_Run] = []
    start = 0
    while start < len(runs):
        end, pitch = start + 1, None
        while end < len(runs) and len(runs[start].text) == len(runs[end].text) == 1:
            before, after = runs[end - 1], runs[end]
            gap = (after.left - before.right) / after.size
            if abs(after.bottom - before.bottom) > 0.2 * after.size or not -0.1 < gap < 0.8:
                break
            if pitch is not None and abs(gap - pitch) > 0.14:
                break
            end, pitch = end + 1, gap if pitch is None else pitch
        text = "".join(run.text for run in runs[start:end])
        if len(text) < 3 or (len(text) < 5 and not text.isalpha()):  # `2 x 3` is three words
            end = start + 1
        else:
            runs[start].text, runs[start].right = text, runs[end - 1].right
        joined.append(runs[start])
        start = end
    return joined


def _without_doubles(runs: list[_Run]) -> Iterator[_Run]:
    """Some programs make bold type by printing a word again, a hair to one side."""
    seen: dict[tuple[str, int], list[_Run]] = {}
    for run in runs:
        band = int(run.bottom // 8)
        near = (other for step in (-1, 0, 1) for other in seen.get((run.text, band + step), ()))
        if not any(abs(o.left - run.left) + abs(o.bottom - run.bottom) < 0.2 * run.size for o in near):
            seen.setdefault((run.text, band), []).append(run)
            yield run
