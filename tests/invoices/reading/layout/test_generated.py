from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from invoices.reading.knowledge import Knowledge
from invoices.reading.layout import read_pages
from invoices.reading.page import Page, Word
from tests.support.layouts import Books, compare, draw, make_bill, pages_of


@pytest.fixture(scope="module")
def drawn():
    return [(bill, pages_of(draw(bill))) for bill in map(make_bill, range(5000, 5080))]


def tally(results):
    counts = Counter()
    for fields in results:
        for got, right, verified in fields.values():
            counts.update(fields=1, right=got == right, verified=verified, misled=verified and got != right)
    return counts


@pytest.mark.parametrize("knows", [Books, lambda bill: Knowledge()], ids=["with the books", "knowing nothing"])
def test_unseen_layouts_are_read_and_verified(drawn, knows):
    counts = tally(compare(bill, read_pages(pages, knows(bill))) for bill, pages in drawn)

    assert counts["right"] >= 0.99 * counts["fields"]
    assert counts["verified"] >= 0.85 * counts["right"]
    assert counts["misled"] <= 0.002 * counts["verified"]


def test_a_scanned_total_with_a_misread_digit_is_not_verified(drawn):
    tried = 0
    for bill, pages in drawn[:40]:
        place = read_pages(pages, Books(bill)).evidence["total"]
        if bill.misprint or len(pages) > 1:
            continue

        def misread(word, box=place.box):
            inside = box[0] - 0.001 <= word.box[0] < box[2] and abs(word.box[1] - box[1]) < 0.002
            return (
                word._replace(text=word.text.translate(str.maketrans("0123456789", "8765432109")), confidence=0.6)
                if inside
                else word
            )

        scan = [replace(page, words=list(map(misread, page.words)), scanned=True) for page in pages]
        got, right, verified = compare(bill, read_pages(scan, Books(bill)))["total"]
        assert got == right or not verified, bill.seed
        tried += got != right
    assert tried > 15


TOKENS = st.one_of(
    st.sampled_from(
        "Total Factura Nº: IVA 21% Cantidad Precio Importe Descripción IBAN: NIF: Cliente: Fecha 01/02/2026 $ € (1.00) "  # noqa: SIM905
        "Subtotal Descuento Pedido S.L. Abono Serie RUC - # : Detracción Pagado ß İ".split()
    ),
    st.text("0123456789.,-/ %", min_size=1, max_size=18),
    st.text(min_size=1, max_size=6),
)


@given(st.lists(st.lists(TOKENS, max_size=6), max_size=12), st.booleans(), st.sampled_from([0.005, 0.04]))
def test_any_words_give_a_reading_whose_evidence_is_on_the_page(rows, scanned, space):
    words = [
        Word(text, (0.1 + x * (0.08 + space), 0.1 + y * 0.02, 0.18 + x * (0.08 + space), 0.112 + y * 0.02))
        for y, row in enumerate(rows)
        for x, text in enumerate(row)
    ]

    reading = read_pages(
        [Page(1, 595, 842, words, scanned)], Knowledge("B29141777"), {"total": "1,2", "invoice_number": "-"}
    )

    for evidence in reading.evidence.values():
        if evidence.box:
            left, top, right, bottom = evidence.box
            assert 0.09 < left <= right < 0.9 and 0.09 < top < bottom < 0.4
