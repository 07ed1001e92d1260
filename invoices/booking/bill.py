"""An approved invoice in the form that books take: net lines, and negative amounts for a credit note."""

from dataclasses import dataclass, replace
from decimal import Decimal

from invoices.document import Invoice

CENT = Decimal("0.01")


@dataclass(frozen=True)
class BillLine:
    description: str
    quantity: Decimal
    amount: Decimal
    """Before tax."""
    tax_rate: Decimal | None
    order_line: str | None = None
    """The ERP's id of the order line that it bills."""


@dataclass(frozen=True)
class Bill:
    id: str
    invoice: Invoice
    """As its document states it."""
    vendor: str | None
    """The ERP's id of the vendor."""
    billed: dict[int, list[tuple[str, Decimal]]]
    """By an invoice line's position: the ERP's id of each order line that it bills, and how many units."""
    files: list[tuple[str, bytes]]

    def signed(self, amount: Decimal) -> Decimal:
        """A stated amount as it counts: a credit note lowers what is owed, whichever sign it is printed with."""
        return -amount if self.invoice.kind == "credit_note" and (self.invoice.total or 0) > 0 else amount

    @property
    def withholding(self) -> Decimal:
        return (self.invoice.withholding or Decimal(0)).copy_sign(self.signed(self.invoice.total or Decimal(0)))

    @property
    def owed(self) -> Decimal:
        """The total less any withholding, which is owed to the tax office instead."""
        total = self.signed(self.invoice.total or Decimal(0))
        return total if self.invoice.total_after_withholding else total - self.withholding

    @property
    def lines(self) -> list[BillLine]:
        invoice = self.invoice
        rates = {tax.rate for tax in invoice.taxes if tax.rate is not None and tax.rate >= 0}
        only_rate = rates.pop() if len(rates) == 1 else None if invoice.tax else Decimal(0)
        lines = []
        for position, line in enumerate(invoice.lines):
            quantity, amount = line.quantity or Decimal(1), line.amount
            if amount is None and line.unit_price is not None:
                amount = quantity * line.unit_price - (line.discount or 0) + (line.charge or 0)
            if amount is None:
                continue  # a heading
            rate = only_rate if line.tax_rate is None else line.tax_rate
            if invoice.lines_include_tax and rate:
                amount = (amount * 100 / (100 + rate)).quantize(CENT)
            amount = self.signed(amount)
            quantity = quantity.copy_sign(amount) if amount else self.signed(quantity)
            lines += _split(BillLine(line.description or "", quantity, amount, rate), self.billed.get(position, []))
        if not lines:
            taxed = [(tax.base, tax.rate) for tax in invoice.taxes if tax.base is not None]
            net = (invoice.total or Decimal(0)) - (invoice.tax or 0) if invoice.net is None else invoice.net
            return [self._lump(invoice.invoice_number, base, rate) for base, rate in taxed or [(net, only_rate)]]
        for adjustment in invoice.adjustments:
            amount = adjustment.amount if adjustment.kind == "charge" else -adjustment.amount
            amount = -amount if (invoice.total or 0) < 0 else amount
            lines.append(self._lump(adjustment.reason, amount, Decimal(0) if adjustment.after_tax else only_rate))
        return lines

    def _lump(self, description: str | None, amount: Decimal, rate: Decimal | None) -> BillLine:
        amount = self.signed(amount)
        return BillLine(description or "", Decimal(1).copy_sign(amount), amount, rate)


def _split(line: BillLine, billed: list[tuple[str, Decimal]]) -> list[BillLine]:
    """One part for each order line, and one for any units that bill none. Their amounts add up exactly."""
    parts: list[tuple[str | None, Decimal]] = [(order_line, units) for order_line, units in billed if units]
    if rest := line.quantity - sum(units for _, units in parts):
        parts.append((None, rest))
    amounts = [(line.amount * units / line.quantity).quantize(CENT) for _, units in parts[:-1]]
    amounts.append(line.amount - sum(amounts))
    return [
        replace(line, quantity=units, amount=amount, order_line=order_line)
        for (order_line, units), amount in zip(parts, amounts, strict=True)
    ]
