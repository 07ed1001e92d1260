import csv
import io
from collections import defaultdict
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from invoices.document import Invoice, Reading
from invoices.exports.bills import Coding, bill_file
from invoices.tables import InvoiceDetail, InvoiceRecord

CODING = Coding(account="600", withholding_account="4751", taxes={21: "IVA 21%"})


def cents(amount):
    return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)


def line(quantity, price, rate=21, **more):
    amount = cents(Decimal(quantity) * Decimal(price) - Decimal(more.get("discount", 0)))
    return {"description": "Item", "quantity": quantity, "unit_price": price, "amount": amount, "tax_rate": rate} | more


def record(kind="invoice", **values):
    invoice = Invoice(kind=kind, invoice_number="A-1", **values)
    detail = InvoiceDetail(record_id="1", reading=Reading(format="ubl", invoice=invoice), checks=[])
    head = {"invoice_number": "A-1", "vendor_name": "Papel", "issue_date": date(2026, 11, 3), "currency": "EUR"}
    return InvoiceRecord(id="1", uploaded_by="ana", kind=kind, detail=detail, **head)


def rows(format, *records):
    return list(csv.DictReader(io.StringIO(bill_file(format, list(records), CODING).decode())))


def totals(bill):
    """As Xero and Odoo work them out, from quantities and prices kept to two decimals."""
    xero = sum(
        cents(Decimal(row["*Quantity"])) * cents(Decimal(row["*UnitAmount"])) + Decimal(row["TaxAmount"])
        for row in rows("xero", bill)
    )
    by_tax, odoo = defaultdict(Decimal), rows("odoo", bill)
    for row in odoo:
        amount = cents(Decimal(row["Invoice Lines/Quantity"])) * cents(Decimal(row["Invoice Lines/Unit Price"]))
        by_tax[Decimal(row["Invoice Lines/Taxes"].strip("IVA %") or 0)] += amount
    total = sum(base + cents(base * rate / 100) for rate, base in by_tax.items())
    return xero, -total if odoo[0]["Type"] == "in_refund" else total


ADJUSTED = {
    "taxes": [{"rate": 21}],
    "adjustments": [
        {"kind": "discount", "amount": 10, "reason": "Loyalty"},
        {"kind": "charge", "amount": 5, "reason": "Freight"},
    ],
}
BILLS = {
    "price below a cent": (record(lines=[line(1000, "0.89404")], tax="187.75", total="1081.79"), "1081.79", 1),
    "line discount": (record(lines=[line(3, 10, discount=1)], tax="6.09", total="35.09"), "35.09", 1),
    "adjustments": (record(lines=[line(1, 100)], **ADJUSTED, tax="19.95", total="114.95"), "114.95", 3),
    "withholding": (record(lines=[line(1, 100)], tax=21, total=121, withholding=19), "102", 2),
    "surcharge": (record(lines=[line(1, 100)], tax="26.20", total="126.20"), "126.20", 2),
    "prices with tax": (record(lines=[line(2, "60.50")], lines_include_tax=True, tax=21, total=121), "121", 1),
    "no lines or rate": (record(net=100, tax=21, total=121), "121", 1),
    "credit note": (record("credit_note", lines=[line(2, 50)], tax=21, total=121), "-121", 1),
    "negative credit note": (record("credit_note", lines=[line(-2, 50)], tax=-21, total=-121), "-121", 1),
}  # fmt: skip


@pytest.mark.parametrize("case", BILLS)
def test_a_bill_adds_up_to_what_is_owed(case):
    bill, owed, lines = BILLS[case]
    assert totals(bill) == (Decimal(owed), Decimal(owed))
    assert len(rows("xero", bill)) == lines


@given(
    st.lists(
        st.builds(
            line, st.decimals("0.001", 500, places=3), st.decimals(-5, 900, places=4), st.sampled_from([0, 10, 21])
        ),
        min_size=1,
        max_size=8,
    )
)
def test_any_lines_add_up(lines):
    tax = sum(cents(each["amount"] * each["tax_rate"] / 100) for each in lines)
    total = sum(each["amount"] for each in lines) + tax
    assert totals(record(lines=lines, tax=tax, total=total)) == (total, total)


def test_the_two_layouts():
    bill = BILLS["withholding"][0]
    assert bill_file("xero", [bill], CODING).decode().splitlines() == [
        "*ContactName,*InvoiceNumber,*InvoiceDate,*DueDate,Description,*Quantity,*UnitAmount,*AccountCode,*TaxType,"
        "TaxAmount,Currency",
        "Papel,A-1,2026-11-03,2026-11-03,Item,1,100.00,600,IVA 21%,21.00,EUR",
        "Papel,A-1,2026-11-03,2026-11-03,Withholding,1,-19.00,4751,,0.00,EUR",
    ]
    assert bill_file("odoo", [bill], CODING).decode().splitlines()[1:] == [
        "Papel,2026-11-03,,A-1,EUR,in_invoice,Item,600,1,100.00,IVA 21%",
        ",,,,,,Withholding,4751,1,-19.00,",
    ]


def test_xero_keeps_a_credit_note_apart_from_an_invoice_with_its_number():
    both = rows("xero", BILLS["line discount"][0], BILLS["credit note"][0])
    assert [row["*InvoiceNumber"] for row in both] == ["A-1", "A-1 (2)"]
