"""Pages from plain text, in which each character takes one place of a grid."""

import re

from invoices.reading.page import Page, Word

COLUMNS, ROWS = 120, 70


def typed_pages(text, scanned=False, confidence=1.0):
    """A line of `=====` starts a new page. Two or more spaces part cells, and a leading `^` makes large type."""
    pages = []
    for number, page in enumerate(re.split(r"\n *=====\n", text.strip("\n")), 1):
        words = []
        for row, line in enumerate(page.split("\n"), 2):
            for cell in re.finditer(r"\S+(?: \S+)*", line):
                large = cell[0].startswith("^")
                for word in re.finditer(r"\S+", cell[0].removeprefix("^")):
                    left, right = ((cell.start() + edge + 3) / COLUMNS for edge in word.span())
                    box = (left, (row - 0.3 * large) / ROWS, right, (row + 0.72 + 0.1 * large) / ROWS)
                    words.append(Word(word[0], box, confidence))
        pages.append(Page(number, 595, 842, words, scanned))
    return pages
