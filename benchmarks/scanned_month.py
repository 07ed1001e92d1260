"""Copy a folder, with each PDF in it as 200 dpi pictures: `python -m benchmarks.scanned_month SOURCE TARGET`."""

import shutil
import sys
from pathlib import Path

import pypdfium2

DPI = 200


def main(source: str, target: str) -> None:
    for path in Path(shutil.copytree(source, target, copy_function=shutil.copyfile)).rglob("*.pdf"):
        first, *others = (page.render(scale=DPI / 72).to_pil() for page in pypdfium2.PdfDocument(path.read_bytes()))
        first.save(path, resolution=DPI, save_all=True, append_images=others)


if __name__ == "__main__":
    main(*sys.argv[1:])
