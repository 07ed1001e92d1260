"""The strict profile: a house format that uploads must keep to."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import get_args

from invoices.document import Invoice
from invoices.phrases import Phrase, say
from invoices.policy import STRICT_NUMBER, StrictCurrency
from invoices.rules.case import Case
from invoices.rules.check import Outcome, failed, not_checked, passed


def format_not_allowed(case: Case) -> Outcome:
    if case.policy.profile != "strict":
        return not_checked(say("The standard profile takes any format."))
    findings = list(_faults(case.reading.invoice))
    return failed(*findings) if findings else passed(say("It keeps to the house format."))


def _faults(invoice: Invoice) -> Iterator[Phrase]:
    if not re.fullmatch(STRICT_NUMBER, invoice.invoice_number or "", re.ASCII):
        yield say("The number must look like INV-2026-00001.")
    if not 8 <= len(invoice.vendor_tax_id or "") <= 15:
        yield say("The tax id must have 8 to 15 characters.")
    if invoice.currency not in get_args(StrictCurrency):
        yield say("The currency must be USD, EUR or PEN.")
    if not _counts(invoice.total, per_unit=100):
        yield say("The total must be positive, in whole cents.")
    if not invoice.lines:
        yield say("It must have at least one line.")
    for number, line in enumerate(invoice.lines, 1):
        if not _counts(line.unit_price, per_unit=100):
            yield say("Line {number}: the price must be positive, in whole cents.", number=number)
        if not _counts(line.quantity, per_unit=1):
            yield say("Line {number}: the quantity must be a positive whole number.", number=number)
        if len((line.description or "").strip()) < 3:
            yield say("Line {number}: the description must have 3 or more characters.", number=number)


def _counts(value: Decimal | None, per_unit: int) -> bool:
    return value is not None and value > 0 and value * per_unit == (value * per_unit).to_integral_value()
