"""A PDF that carries its invoice as XML. Programs pay by the XML and people check the page, so the two must agree.

A difference needs both halves: the XML's value is nowhere on the page, and the page has another in its place.
"""

import re
from decimal import Decimal

from stdnum import iban

from agent.language import t
from invoices.document import Disagreement, Reading
from invoices.identifiers import account_key, compact, number_key, tax_key
from invoices.reading.faults import Fault
from invoices.reading.knowledge import Knowledge
from invoices.reading.page import Page

_SYMBOLS = {"EUR": "€", "GBP": "£", "PEN": "S/", "JPY": "¥", "INR": "₹", "PLN": "zł", "CZK": "Kč", "HUF": "Ft"}
_SYMBOLS |= dict.fromkeys(["USD", "MXN", "ARS", "CLP", "COP", "CAD", "AUD", "NZD", "SGD", "UYU", "BRL"], "$")


def checked_against_page(embedded: list[Reading], pages: list[Page], knowledge: Knowledge) -> Reading:
    from invoices.reading.layout import read_pages

    # The order or the credited invoice may be attached too: the page says which one it shows.
    printed = read_pages(pages, knowledge)
    reading = _shown(embedded, printed)
    reading.format = "pdf+xml"
    text = " ".join(word.text for page in pages for word in page.words)
    for field in ("invoice_number", "issue_date", "currency", "vendor_tax_id", "net", "tax", "total"):
        stated, shown = getattr(reading.invoice, field), getattr(printed.invoice, field)
        if stated is None or shown is None:
            continue
        if _same(field, stated, shown):
            evidence, place = reading.evidence[field], printed.evidence.get(field)
            if place:
                evidence.page, evidence.box = place.page, place.box
        elif _contradicted(field, reading, printed, text):
            reading.disagreements.append(Disagreement(field=field, xml=str(stated), page=str(shown)))
    _check_accounts(reading, printed, text)
    return reading


def _shown(embedded: list[Reading], printed: Reading) -> Reading:
    invoices = [reading for reading in embedded if reading.invoice.kind] or embedded
    numbers = {number_key(reading.invoice.invoice_number or ""): reading for reading in reversed(invoices)}
    if len(numbers) > 1 and number_key(printed.invoice.invoice_number or "") not in numbers:
        raise Fault(t("It holds {count} invoices. Send each as a file of its own.", count=len(numbers)))
    return numbers.get(number_key(printed.invoice.invoice_number or ""), invoices[0])


def _same(field: str, stated: object, shown: object) -> bool:
    if isinstance(stated, Decimal) and isinstance(shown, Decimal):
        return abs(abs(stated) - abs(shown)) < Decimal("0.01")  # a credit may be signed on one side only
    key = {"invoice_number": number_key, "vendor_tax_id": tax_key}.get(field, compact)
    return key(str(stated)) == key(str(shown))


def _contradicted(field: str, reading: Reading, printed: Reading, text: str) -> bool:
    """Whether a different value read from the page is a real difference, and not the page reader's slip."""
    stated, shown = getattr(reading.invoice, field), getattr(printed.invoice, field)
    verified = field in printed.verified
    match field:
        case "total":
            if any(_same(field, other, shown) for other in (reading.invoice.payable, reading.invoice.net)):
                return False
            # Where the page's own sums bear its total out, the XML's figure in small print changes nothing.
            return not _has_amount(text, stated) or (verified and printed.evidence[field].proof == "arithmetic")
        case "net" | "tax":
            parts = [tax.amount if field == "tax" else tax.base for tax in reading.invoice.taxes]
            in_parts = bool(parts) and all(_has_amount(text, part) for part in parts if part)
            return verified and bool(stated) and not _has_amount(text, stated) and not in_parts
        case "currency":
            return stated not in text.upper() and _SYMBOLS.get(stated, stated) not in text
        case "issue_date":
            return False
        case "vendor_tax_id":
            return verified and tax_key(stated) not in compact(text)
        case _:
            return verified and compact(stated) not in compact(text)


def _has_amount(text: str, amount: Decimal) -> bool:
    """However it is grouped and punctuated."""
    whole, cents = f"{abs(amount):.2f}".split(".")
    digits = r"[.,'’\s]?".join(whole)
    ending = rf"[.,]\s?{cents}0*" if cents != "00" else r"(?:[.,]0+|(?![.,]\d))"
    return bool(re.search(rf"(?<!\d)(?<!\d[.,]){digits}{ending}(?!\d)", text))


def _check_accounts(reading: Reading, printed: Reading, text: str) -> None:
    stated, shown = reading.invoice.bank_accounts, printed.invoice.bank_accounts
    hidden = [account for account in stated if account_key(account) not in compact(text)]
    others = [account for account in shown if account_key(account) not in map(account_key, stated)]
    if hidden and others:
        reading.disagreements.append(Disagreement(field="bank_accounts", xml=", ".join(hidden), page=", ".join(others)))
