import io

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from invoices.reading import image_file, page_image, pdf_file, read
from invoices.reading.knowledge import Knowledge
from tests.support.documents import BUYER, picture_of, printed, saved, stated

PAGE = picture_of(printed())


def turned(degrees):
    return PAGE.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")


def in_shadow():
    light = np.linspace(0.12, 0.5, PAGE.width)[None, :, None]
    noise = np.random.default_rng(0).normal(0, 2, (PAGE.height, PAGE.width, 3))
    return Image.fromarray(((np.asarray(PAGE) * 0.8 + 50) * light + noise).clip(0, 255).astype("uint8"))


def scanned_pdf(text=(), mode=0):
    canvas = Canvas(io.BytesIO(), pagesize=(595, 420))
    canvas.drawImage(ImageReader(PAGE), 0, 0, 595, 420)
    for row, line in enumerate(text):
        canvas.drawString(20, 400 - 14 * row, line, mode=mode)
    return canvas.getpdfdata()


@pytest.mark.parametrize(
    ("make", "turn"),
    [
        (lambda: saved(turned(94), "WEBP"), 266),
        (lambda: saved(turned(180), "PDF"), 180),
        (lambda: saved(in_shadow(), "JPEG"), 0),
    ],
    ids=["sideways and skewed", "upside down", "in shadow"],
)
def test_a_scan_is_read_and_its_boxes_fit_the_page_shown(make, turn):
    content = make()
    reading = read("scan", content)
    assert reading.format == "scan" and reading.turned.get(1, 0) == pytest.approx(turn, abs=0.4)
    assert stated(reading.invoice, "invoice_number", "total") == ("A26-572", "121.00")
    assert reading.invoice.lines[0].description == "Lámpara LED"
    shown = np.asarray(Image.open(io.BytesIO(page_image("scan", content, 1, reading))).convert("L"))
    left, top, right, bottom = (np.array(reading.evidence["total"].box) * (shown.shape[::-1] * 2)).astype(int)
    ink, paper = shown[top:bottom, left:right], shown[bottom + 5 : 2 * bottom - top + 5, left:right]
    assert ink.std() > 5 * paper.std()


def test_a_seller_named_only_in_the_letterhead_is_found():
    letterhead = ImageReader(picture_of(printed(), dpi=144).crop((0, 0, 600, 160)))
    pdf = printed(seller=False, draw=lambda canvas: canvas.drawImage(letterhead, 0, 340, 300, 80))
    assert read("a.pdf", pdf, Knowledge(BUYER)).invoice.vendor_tax_id == "B28657070"


@pytest.mark.parametrize(
    "make",
    [
        lambda: scanned_pdf(["Scanned with a phone"]),
        lambda: scanned_pdf(["a scanner's own hidden reading of the page"] * 9, mode=3),
        lambda: scanned_pdf(["!\"# $%&' ()*+ #$\"! &'# @<>$ %#!"] * 9),
    ],
    ids=["stamp", "hidden layer", "junk layer"],
)
def test_only_the_pages_without_usable_text_go_to_ocr(make):
    mixed, file = pypdfium2.PdfDocument(printed()), io.BytesIO()
    mixed.import_pages(pypdfium2.PdfDocument(make()))
    mixed.save(file)
    pages, _ = pdf_file.contents(file.getvalue())
    assert [page is None for page in pages] == [False, True]


def with_exif():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(turned(90), "JPEG", exif=exif, quality=95)


def transparent():
    ink = Image.new("RGBA", PAGE.size, "black")
    ink.putalpha(PAGE.convert("L").point(lambda level: 255 - level))
    return saved(ink, "PNG")


@pytest.mark.parametrize(
    ("make", "pages"),
    [
        (with_exif, 1),
        (transparent, 1),
        (lambda: saved(Image.fromarray(np.asarray(PAGE.convert("L")).astype("uint16") * 257), "PNG"), 1),
        (lambda: saved(PAGE.convert("CMYK"), "JPEG", quality=95), 1),
        (lambda: saved(turned(90), "TIFF", save_all=True, append_images=[PAGE]), 2),
    ],
    ids=["exif", "transparent", "16-bit", "cmyk", "tiff"],
)
def test_a_picture_opens_as_a_viewer_shows_it(make, pages):
    content = make()
    assert image_file.page_count(content) == pages
    opened = image_file.picture(content, pages, 10**7)
    assert np.abs(np.asarray(opened, int) - np.asarray(PAGE)).mean() < 1
