"""Choosing stored invoices."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlmodel import col, select

from invoices.document import Kind
from invoices.identifiers import searchable
from invoices.rules.check import Verdict
from invoices.tables import Booking, InvoiceReason, InvoiceRecord


@dataclass(frozen=True)
class Filters:
    text: str = ""
    """Words that must each be in the number, the vendor's name or tax id, or the order's number."""
    verdict: Verdict | None = None
    code: str | None = None
    vendor_key: str | None = None
    order_key: str | None = None
    currency: str | None = None
    kind: Kind | None = None
    booking: Booking | None = None
    since: date | None = None
    until: date | None = None
    ids: Sequence[str] | None = None

    def conditions(self) -> list[Any]:
        names = "verdict", "vendor_key", "order_key", "currency", "kind", "booking"
        found = [getattr(InvoiceRecord, name) == value for name in names if (value := getattr(self, name))]
        words = filter(None, map(searchable, self.text.split()[:10]))
        found += [col(InvoiceRecord.search_text).contains(word) for word in words]
        if self.code:
            found.append(col(InvoiceRecord.id).in_(select(InvoiceReason.record_id).filter_by(code=self.code)))
        if self.since:
            found.append(col(InvoiceRecord.issue_date) >= self.since)
        if self.until:
            found.append(col(InvoiceRecord.issue_date) <= self.until)
        if self.ids is not None:
            found.append(col(InvoiceRecord.id).in_(self.ids))
        return found
