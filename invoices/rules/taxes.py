"""The tax that a document charges, and the rates that the policy allows it."""

from decimal import Decimal

from invoices.document import Invoice
from invoices.rules.amounts import ZERO, add, adjusted, amount_of
from invoices.rules.case import Case


def tax_of(invoice: Invoice) -> Decimal | None:
    amounts = [tax.amount for tax in invoice.taxes if tax.amount is not None]
    return add(amounts) if invoice.tax is None and amounts else invoice.tax


def net_of(invoice: Invoice) -> Decimal | None:
    """As stated or, failing that, from the lines."""
    amounts = [amount for line in invoice.lines if (amount := amount_of(line)) is not None]
    if invoice.net is not None or not amounts:
        return invoice.net
    included = tax_of(invoice) if invoice.lines_include_tax else None
    return add(amounts) + adjusted(invoice, after_tax=False) - (included or ZERO)


def surcharge_rates(case: Case) -> list[Decimal]:
    return _listed(case, case.policy.surcharge_rates)


def allowed_rates(case: Case) -> list[Decimal]:
    return [ZERO, *_listed(case, case.policy.tax_rates), *surcharge_rates(case)]


def _listed(case: Case, rates: dict[str, list[Decimal]]) -> list[Decimal]:
    """Where the country cannot be told, any country's rate will do."""
    return rates.get(case.country, []) if case.country else [rate for listed in rates.values() for rate in listed]
