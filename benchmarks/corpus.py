"""Generated invoices, as text PDFs in varied layouts and as XML, with the purchasing data that they match."""

import csv
import io
from dataclasses import replace
from datetime import date, timedelta
from itertools import count, islice

from tests.support import stock
from tests.support.layouts import draw, make_bill
from tests.support.layouts.bills import Party
from workspace.workspace import Workspace

Files = list[tuple[str, bytes]]
VENDORS = 50


def stocked(workspace: Workspace, pdfs: int = 0, xmls: int = 0) -> tuple[Files, Files]:
    """Import an order, received in full, for each of that many invoices, and return the invoices."""
    stock.stock(workspace, VENDORS, max(xmls, 1), quantity=5)
    days = (date(2026, 1, 1) + timedelta(8 * (n // VENDORS)) for n in count())
    as_xml = [(f"{n}.xml", stock.ubl(f"X-{n}", n % VENDORS, n, 5, next(days))) for n in range(xmls)]

    spanish = (bill for bill in map(make_bill, count()) if bill.country.tax == "IVA" and bill.country.currency == "EUR")
    as_pdf, orders, receipts = [], [], []
    for n, bill in enumerate(islice((bill for bill in spanish if bill.kind == "invoice"), pdfs)):
        vendor = Party(f"Vendor {n % VENDORS}", stock.tax_id(n % VENDORS))
        buyer = Party(bill.buyer.name, stock.BUYER)
        bill = replace(bill, number=f"P26-{n}", vendor=vendor, buyer=buyer, order=f"OC-2026-{n}", account=None)
        as_pdf.append((f"{n}.pdf", draw(bill)))
        for line, row in enumerate(bill.rows, 1):
            orders.append([bill.order, line, vendor.tax_id, "EUR", row.code, row.description, row.quantity, row.price])
            receipts.append([f"G-{n}", bill.order, line, row.quantity])
    if pdfs:
        columns = "po_number,line,vendor_tax_id,currency,item_code,description,quantity,unit_price"
        _import(workspace, "orders", columns, orders)
        _import(workspace, "receipts", "receipt_number,po_number,line,quantity", receipts)
    return as_pdf, as_xml


def _import(workspace: Workspace, table: str, header: str, rows: list[list[object]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows([header.split(","), *rows])
    workspace.purchasing.import_file(workspace.accounts.actor(), table, f"{table}.csv", text.getvalue().encode())
