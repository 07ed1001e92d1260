"""Pages as plain rows of text, for searching and for a language model."""

from invoices.reading.page import Page


def plain_text(pages: list[Page]) -> str:
    return "\n\n".join(map(_text, pages))


def _text(page: Page) -> str:
    rows: list[list[tuple[float, str]]] = []
    bottom = -1.0
    for word in sorted(page.words, key=lambda word: word.box[1] + word.box[3]):
        if (word.box[1] + word.box[3]) / 2 > bottom:
            rows.append([])
            bottom = word.box[3]
        rows[-1].append((word.box[0], word.text))
    return "\n".join(" ".join(text for _, text in sorted(row)) for row in rows)
