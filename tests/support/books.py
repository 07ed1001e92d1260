"""A few invoices whose figures can be checked in one's head."""

from datetime import date
from decimal import Decimal

from tests.support.invoicing import OTHER_VENDOR, Office, credit, invoice, line

TODAY = date(2026, 12, 10)
SOUTH = "ESB28657070"


def stocked_office(engine):
    """Without tax. Almendra: 300 - 60 approved, 300 rejected, 50 USD flagged. Pico Norte: 1,000.10 flagged."""
    office = Office(engine)
    office.add_vendor(SOUTH, "Ferretería del Sur, S.L.")
    office.order(quantity=20, received=15)
    office.send(invoice(number="F-1", rate=0, due_date=date(2026, 12, 11)))
    office.send(invoice(number="F-001", rate=0, issue_date=date(2026, 11, 25), due_date=date(2026, 12, 11)))
    office.send(credit(line(2), rate=0, issue_date=date(2026, 11, 20)))
    office.send(invoice(line(1, "50"), number="F-77", rate=0, currency="USD", po_number=None))
    north = {"vendor_tax_id": OTHER_VENDOR, "po_number": None, "due_date": date(2026, 11, 30)}
    office.send(invoice(line(1, Decimal("1000.10")), number="N-5", rate=0, issue_date=date(2026, 10, 3), **north))
    return office
