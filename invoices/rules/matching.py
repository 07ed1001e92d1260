"""Pairing an invoice's lines with order lines: by line reference, item code or description."""

import re
from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from invoices.document import Invoice, Line
from invoices.identifiers import compact, number_key
from invoices.rules.amounts import ZERO, amount_of, extended, round_to
from invoices.rules.descriptions import are_variants, likeness, words
from invoices.rules.facts import OrderedLine, OrderFacts

SHORTLIST = 20


@dataclass(frozen=True)
class Match:
    """An invoice line, or the part of one that falls on one order line."""

    position: int
    line: Line
    quantity: Decimal
    unit_price: Decimal
    """Before tax, after the line's own discount and charge."""
    cost: Decimal
    order_key: str | None = None
    """None where the order is not on file."""
    ordered: OrderedLine | None = None


def order_numbers(invoice: Invoice) -> dict[str, str]:
    """Every order that the invoice names, by key."""
    named = [invoice.po_number, *(line.po_number for line in invoice.lines)]
    return {number_key(number): number for number in named if number and number.strip()}


def match_lines(invoice: Invoice, orders: dict[str, OrderFacts]) -> list[Match]:
    """Leaves out headings, and free lines that are on no order."""
    catalogues = {key: _Catalogue(order.lines) for key, order in orders.items()}
    only_order = next(iter(orders)) if len(orders) == 1 else None
    taken: dict[tuple[str, str], Decimal] = defaultdict(Decimal)
    matches = []
    for position, line in enumerate(invoice.lines):
        quantity, cost = _quantity_and_cost(line, invoice)
        price = round_to(cost / quantity, 8) if quantity else ZERO
        named = line.po_number or invoice.po_number
        key = number_key(named) if named else only_order
        if key is None or key not in catalogues:
            matches += [Match(position, line, quantity, price, cost)] if cost else []
        elif not (candidates := catalogues[key].candidates(line)):
            matches += [Match(position, line, quantity, price, cost, key)] if cost else []
        elif cost or line.quantity:
            room = {each.line: each.billable - taken[key, each.line] for each in candidates}
            for ordered, part in _spread(quantity, price, candidates, room):
                taken[key, ordered.line] += part
                share = cost if part == quantity else part * price
                matches.append(Match(position, line, part, price, share, key, ordered))
    return matches


def _quantity_and_cost(line: Line, invoice: Invoice) -> tuple[Decimal, Decimal]:
    cost, exact = amount_of(line) or ZERO, extended(line)
    if exact is not None and abs(exact - cost) <= Decimal("0.005"):
        cost = exact  # a price below a cent shows only in the unrounded amount
    quantity = line.quantity
    if quantity is None:
        quantity = round_to(cost / line.unit_price, 6) if line.unit_price else Decimal(bool(cost))
    if invoice.lines_include_tax:
        cost /= _tax_factor(line, invoice)
    return quantity.copy_sign(cost) if cost else quantity, cost


def _tax_factor(line: Line, invoice: Invoice) -> Decimal:
    if line.tax_rate is not None and line.tax_rate >= 0:
        return 1 + line.tax_rate / 100
    rates = {tax.rate for tax in invoice.taxes if tax.rate is not None and tax.rate >= 0}
    if rates:
        return 1 + min(rates) / 100  # of several rates, the lowest leaves the highest price to check
    tax, total = invoice.tax or ZERO, invoice.total or ZERO
    return total / (total - tax) if total > tax > 0 else Decimal(1)


def _spread(
    quantity: Decimal, price: Decimal, candidates: list[OrderedLine], room: dict[str, Decimal]
) -> list[tuple[OrderedLine, Decimal]]:
    """An item ordered on several lines fills those nearest in price first. Any excess falls on the nearest."""
    nearest = sorted(candidates, key=lambda each: (abs(each.unit_price - price), room[each.line] != quantity))
    if quantity <= 0:
        return [(nearest[0], quantity)]
    parts, left = [], quantity
    for each in nearest:
        part = max(ZERO, min(left, room[each.line]))
        parts.append(part)
        left -= part
    parts[0] += left
    return [(each, part) for each, part in zip(nearest, parts, strict=True) if part]


class _Catalogue:
    """One order's lines, indexed so that a long invoice on a long order stays quick."""

    def __init__(self, lines: list[OrderedLine]) -> None:
        self._by_reference = {number_key(each.line): each for each in lines}
        self._by_code: dict[str, list[OrderedLine]] = defaultdict(list)
        self._by_words: dict[str, list[OrderedLine]] = defaultdict(list)
        for each in lines:
            self._by_code[compact(each.item_code or "")].append(each)
            self._by_words[" ".join(words(each.description))].append(each)

    def candidates(self, line: Line) -> list[OrderedLine]:
        """The lines that order this item. A line reference chooses among them, and never overrides them."""
        referenced = self._by_reference.get(number_key(line.order_line)) if line.order_line else None
        found = self._coded(line) or self._described(line.description or "")
        if referenced and (referenced in found or not (found or _is_another_item(line, referenced))):
            return [referenced]
        return found

    def _coded(self, line: Line) -> list[OrderedLine]:
        codes = [compact(code or "") for code in (line.buyer_item_code, line.item_code)]
        found = next((self._by_code[code] for code in codes if code and code in self._by_code), [])
        if len(found) > 1:  # one code may cover several sizes
            return _likest(line.description or "", found) or found
        return found

    def _described(self, description: str) -> list[OrderedLine]:
        from rapidfuzz import fuzz, process

        text = " ".join(words(description))
        if not text or text in self._by_words:
            return self._by_words[text] if text else []
        near = process.extract(text, list(self._by_words), scorer=fuzz.token_ratio, limit=SHORTLIST)
        found = _likest(description, [each for name, _, _ in near for each in self._by_words[name]])
        return found if len({words(each.description) for each in found}) == 1 else []


def _likest(description: str, lines: list[OrderedLine]) -> list[OrderedLine]:
    scores = [likeness(description, each.description) for each in lines]
    best = max(scores, default=0)
    return [each for each, score in zip(lines, scores, strict=True) if score == best > 0]


def _is_another_item(line: Line, ordered: OrderedLine) -> bool:
    """Vendors use their own words and codes, so only a code of ours or another size contradicts a reference."""
    if likeness(line.description or "", ordered.description):
        return False
    if ordered.item_code and (line.buyer_item_code or _shape(line.item_code or "") == _shape(ordered.item_code)):
        return True
    return are_variants(line.description or "", ordered.description)


def _shape(code: str) -> str:
    return re.sub(r"\d", "9", compact(code))
