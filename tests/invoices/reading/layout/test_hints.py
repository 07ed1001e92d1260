from dataclasses import replace
from datetime import date, timedelta

import pytest

from invoices.reading.knowledge import Hint, Knowledge
from invoices.reading.layout import learn_hint, read_pages
from tests.support.layouts import Books, draw, make_bill, pages_of, typed_pages


class Taught(Knowledge):
    def __init__(self, vendor, *hints):
        super().__init__()
        self.learnt = {vendor: list(hints)}

    def hints(self, vendor_tax_id):
        return self.learnt.get(vendor_tax_id, [])


def month_later(bill):
    return replace(
        bill, number=bill.number[:-2] + "00", issued=bill.issued + timedelta(31), rows=bill.rows * 2, order="P-70007"
    )


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(
    ("field", "wording", "value"),
    [
        ("invoice_number", "number", lambda bill: bill.number),
        ("issue_date", "date", lambda bill: bill.issued),
        ("po_number", "order", lambda bill: bill.order),
        ("total", "total", lambda bill: bill.total),
    ],
)
def test_one_correction_teaches_a_label_that_no_language_file_has(seed, field, wording, value):
    bill = replace(make_bill(seed, "ES"), kind="invoice", credited=None, order="P-10001", prepaid=0)
    later = month_later(bill)
    words = {wording: "Zutano mengano"}

    hint = learn_hint(pages_of(draw(bill, **words)), field, str(value(bill)))
    reading = read_pages(pages_of(draw(later, **words)), Books(later, [hint]))

    assert (getattr(reading.invoice, field), reading.evidence[field].proof) == (value(later), "hint")


PAGE = """
Harbor Tools                                   {code}
Tax ID: 83-5631526

Invoice date: {day}

Total      $ 40.00
"""


def pages(code="K-101", day="03/04/2026"):
    return typed_pages(PAGE.format(code=code, day=day))


def test_a_value_with_no_label_is_learnt_by_its_place_and_shape():
    books = Taught("83-5631526", learn_hint(pages(), "invoice_number", "K-101"))

    assert read_pages(pages("K-1002"), books).invoice.invoice_number == "K-1002"
    assert read_pages(pages("555-0142"), books).invoice.invoice_number is None


def test_a_corrected_date_teaches_the_order_of_day_and_month():
    books = Taught("83-5631526", learn_hint(pages(), "issue_date", "2026-04-03"))

    assert read_pages(pages(day="05/06/2026"), books).invoice.issue_date == date(2026, 6, 5)


def test_a_corrected_currency_teaches_what_the_dollar_sign_means_and_nothing_more():
    books = Taught("83-5631526", learn_hint(pages(), "currency", "CAD"))
    in_euros = typed_pages(PAGE.format(code="", day="").replace("$", "€"))

    assert read_pages(pages(), books).invoice.currency == "CAD"
    assert read_pages(in_euros, books).invoice.currency == "EUR"


def test_a_corrected_tax_id_teaches_which_is_the_vendors():
    page = typed_pages("NIF: B28657070\n\n\nMatriz: B34192542\n\nTotal    40,00 €")

    reading = read_pages(page, Taught("B34192542", learn_hint(page, "vendor_tax_id", "ESB34192542")))

    assert (reading.invoice.vendor_tax_id, reading.evidence["vendor_tax_id"].proof) == ("B34192542", "hint")


def test_nothing_is_learnt_from_a_value_that_is_not_on_the_page():
    assert learn_hint(pages(), "invoice_number", "K-999") is None
    assert learn_hint(pages(), "total", "41.00") is None


def test_a_hint_is_for_its_own_vendor_and_does_nothing_where_its_label_is_gone():
    plain = read_pages(pages(), Knowledge())

    assert read_pages(pages(), Taught("11-1111111", learn_hint(pages(), "invoice_number", "K-101"))) == plain
    assert read_pages(pages(), Taught("83-5631526", Hint(field="total", label="Suma final"))) == plain
