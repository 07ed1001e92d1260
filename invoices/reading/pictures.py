"""What is done with the picture of a page, from either kind of file. Runs in a child process."""

import io
from typing import TYPE_CHECKING

from invoices.reading.file_types import file_type
from invoices.reading.page import Page

if TYPE_CHECKING:
    from PIL.Image import Image

_OCR_PIXELS = 6_000_000  # A4 at 250 dpi
_SCREEN_PIXELS = 2_200_000  # A4 at 150 dpi


def scan(content: bytes, number: int) -> Page:
    picture = _picture(content, number, _OCR_PIXELS)  # first, so that a bad file is refused before OCR loads
    from invoices.reading.ocr import recognise

    return recognise(picture, number)


def png(content: bytes, number: int, turned: float) -> bytes:
    from PIL.Image import Resampling

    picture = _picture(content, number, _SCREEN_PIXELS)
    file = io.BytesIO()
    picture.rotate(turned, Resampling.BICUBIC, expand=True, fillcolor="white").save(file, "PNG", compress_level=2)
    return file.getvalue()


def _picture(content: bytes, number: int, pixels: int) -> "Image":
    from invoices.reading import image_file, pdf_file

    return (pdf_file if file_type(content) == "pdf" else image_file).picture(content, number, pixels)
