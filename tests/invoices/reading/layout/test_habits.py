"""Habits of Spanish and Latin American suppliers that are easily misread."""

from datetime import date
from decimal import Decimal

import pytest

from invoices.reading.knowledge import Knowledge
from invoices.reading.layout import read_pages
from tests.invoices.reading.layout.test_values import IBAN, OURS, VENDOR, page, read
from tests.support.layouts import typed_pages


@pytest.mark.parametrize("number", ["26 F 419", "2026 0416 B", "A 17"])
def test_a_number_with_spaces_is_read_whole(number):
    assert read(page(number=number)).invoice.invoice_number == number


@pytest.mark.parametrize(
    ("changes", "trusted"),
    [
        ({"title": "BORRADOR DE FACTURA"}, False),
        ({"title": "FACTURA ANULADA"}, False),
        ({"title": "DRAFT INVOICE"}, False),
        ({"foot": "Este documento es una factura proforma."}, False),
        ({"reference": "Factura anulada: A26-500"}, True),
        ({"foot": "\n" * 8 + "Borrador de pizarra"}, True),
    ],
)
def test_a_draft_or_cancelled_invoice_is_in_doubt(changes, trusted):
    assert ("kind" in read(page(**changes)).verified) == trusted


@pytest.mark.parametrize(("foot", "vendor"), [("", None), (f"Papelera Río Claro, S.L. - CIF {VENDOR}", VENDOR)])
def test_the_block_in_the_envelopes_window_is_the_buyers(foot, vendor):
    block = "".join(f"\n{'':65}{line}" for line in ("Comercial Faro Alto, S.L.", "C/ Mayor 12", f"CIF: {OURS}"))
    rest = page(foot="\n" * 35 + foot).partition("Descripción")
    text = f"Papelera Río Claro, S.L.\nC/ Sol 1\n{block}\n\nFactura nº: 55\n\n{rest[1]}{rest[2]}"
    invoice = read_pages(typed_pages(text), Knowledge()).invoice
    assert (invoice.vendor_name, invoice.vendor_tax_id) == ("Papelera Río Claro, S.L.", vendor)
    assert invoice.buyer_tax_id == OURS


def test_a_mexican_id_may_start_like_a_label():
    assert read(page(vendor="TRN990101AB1").replace("CIF", "RFC")).invoice.vendor_tax_id == "TRN990101AB1"


def test_a_raised_comma_is_a_decimal_mark():
    invoice = read(page().replace(",00", "'00")).invoice
    assert (invoice.net, invoice.total, invoice.lines[0].unit_price) == (100, 121, 30)


@pytest.mark.parametrize("line", ["Madrid, a 3 de noviembre de 2026", "Factura A26-572 de 03/11/2026"])
def test_a_date_in_the_opening_words_is_verified(line):
    reading = read(page().replace("Fecha: 17/11/2026", line))
    assert (reading.invoice.issue_date, "issue_date" in reading.verified) == (date(2026, 11, 3), True)


@pytest.mark.parametrize(
    ("heading", "row", "price"),
    [
        ("Cantidad     Precio/millar            Importe", "   1.500             40,00              60,00", "0.04"),
        ("Cantidad     Precio      Por          Importe", "     500      12,00      100            60,00", "0.12"),
        ("Cantidad     Precio     Dto. %        Importe", "       1     100,00      25+20          60,00", "100"),
    ],
)
def test_prices_for_many_and_discounts_in_a_row(heading, row, price):
    text = f"FACTURA\n\nDescripción        {heading}\nCaja               {row}\n\n{'Total':>45}{'60,00':>19}"
    reading = read(text)
    assert (reading.invoice.lines[0].unit_price, reading.evidence["lines.0"].proof) == (Decimal(price), "arithmetic")


def test_the_levy_on_bags_does_not_hide_the_igv_in_the_prices():
    text = """FACTURA ELECTRÓNICA

Cant     Descripción          P.U.         Total
3        Pintura             59.00        177.00

                  Op. Gravada          S/ 150.00
                  IGV 18%               S/ 27.00
                  ICBPER                 S/ 0.50
                  Importe Total        S/ 177.50"""
    invoice = read(text).invoice
    assert (invoice.net, invoice.tax, invoice.total) == (150, Decimal("27.50"), Decimal("177.50"))


def test_a_total_that_names_the_rate_within_it():
    text = page().partition("Base imponible")[0] + "Total (IVA 21% incluido)      100,00 €"
    assert read(text).invoice.total == 100


@pytest.mark.parametrize(
    "foot", [f"Nº cuenta cliente: 4300001287\nIBAN: {IBAN}", f"Ingrese en nuestra cuenta {IBAN[:12]}\n{IBAN[12:]} hoy"]
)
def test_only_the_whole_bank_account_is_listed(foot):
    assert read(page(foot=foot)).invoice.bank_accounts == [IBAN]


@pytest.mark.parametrize(
    "changes",
    [
        {"reference": "Pedido: OC 2026-0301"},
        {"reference": "Nº pedido: PV-55120", "foot": "Nº documento externo: OC-2026-0301"},
    ],
)
def test_our_order_is_found_under_the_vendors_wording(changes):
    assert read(page(**changes)).invoice.po_number == "OC-2026-0301"
