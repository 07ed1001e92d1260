"""Was it ordered, at that price, and did it arrive?"""

from collections import defaultdict
from decimal import Decimal

from invoices.identifiers import same_tax_id
from invoices.phrases import Figure, Phrase, say
from invoices.rules.amounts import ZERO, add, round_to
from invoices.rules.case import Case
from invoices.rules.check import Outcome, failed, not_checked, passed
from invoices.rules.facts import Billing, OrderedLine
from invoices.rules.matching import Match, order_numbers

HALF_A_CENT = Decimal("0.005")


def order_missing(case: Case) -> Outcome:
    if case.is_credit:
        return _without_order(case)
    named, vendor = order_numbers(case.invoice), case.facts.vendor
    findings = [say("There is no order {order}.", order=n) for key, n in named.items() if key not in case.facts.orders]
    if case.facts.orders:
        if not findings and any(match.order_key is None for match in case.matches):
            findings = [say("Some lines name no order.")]
        return failed(*findings) if findings else passed(say("Order {order} is on file.", order=_numbers(case)))
    findings = findings or [say("It names no order.")]
    if not vendor or vendor.no_order_limit is None:
        return failed(*findings)
    total, currency = case.invoice.total, case.invoice.currency
    limit = case.money(vendor.no_order_limit, vendor.no_order_currency)
    if total is not None and total <= vendor.no_order_limit and vendor.no_order_currency in (None, currency):
        return passed(say("This vendor needs no order up to {limit}.", limit=limit))
    return failed(*findings, say("This vendor needs an order above {limit}.", limit=limit))


def order_closed(case: Case) -> Outcome:
    if not has_order(case):
        return _without_order(case)
    closed = [order for order in case.facts.orders.values() if order.status != "open"]
    if closed:
        return failed(*(say("Order {order} is closed.", order=order.po_number) for order in closed))
    return passed(say("Order {order} is open.", order=_numbers(case)))


def order_vendor_mismatch(case: Case) -> Outcome:
    if not has_order(case):
        return _without_order(case)
    ours = case.invoice.vendor_tax_id
    findings = [
        say("Order {order} was placed with {theirs}, not {ours}.", order=order.po_number, theirs=theirs, ours=ours)
        for order in case.facts.orders.values()
        if not ((theirs := order.vendor_tax_id or None) and ours and same_tax_id(theirs, ours))
    ]
    return failed(*findings) if findings else passed(say("The order is this vendor's."))


def currency_mismatch(case: Case) -> Outcome:
    billed = case.invoice.currency
    if not has_order(case):
        return _without_order(case)
    if not billed:
        return not_checked(say("No currency was found."))
    findings = [
        say("Billed in {billed}, ordered in {ordered}.", billed=billed, ordered=order.currency)
        for order in case.facts.orders.values()
        if order.currency != billed
    ]
    return failed(*findings) if findings else passed(say("Billed and ordered in {currency}.", currency=billed))


def line_not_on_order(case: Case) -> Outcome:
    if not has_order(case):
        return _without_order(case)
    if not case.matches:
        return failed(say("It has no lines to match with the order."))
    findings = [
        say("{line}, for {amount}, is not on the order.", line=line_name(match), amount=case.money(match.cost))
        for match in case.matches
        if match.order_key and not match.ordered
    ]
    return failed(*findings) if findings else passed(say("Every line is on the order."))


def price_over_order(case: Case) -> Outcome:
    if not has_order(case):
        return _without_order(case)
    priced = [
        (ordered, matches)
        for key, ordered, matches in by_order_line(case)
        if case.facts.orders[key].currency == case.invoice.currency
    ]
    if not priced:
        return not_checked(say("No line can be compared with the order."))
    dear = [(ordered, match) for ordered, matches in priced for match in overpriced(case, ordered, matches)]
    if dear:
        return failed(*(_price(case, ordered, match) for ordered, match in dear))
    pairs = [(ordered, match) for ordered, matches in priced for match in matches]
    dearest = max(pairs, key=lambda pair: _excess(*pair))
    return passed(_price(case, *dearest) if _excess(*dearest) > HALF_A_CENT else say("No price is above the order's."))


def quantity_exceeded(case: Case) -> Outcome:
    if not has_order(case):
        return _without_order(case)
    groups = [(ordered, matches) for _, ordered, matches in by_order_line(case)]
    if not groups:
        return not_checked(say("No line can be compared with the order."))
    if over := [_quantities(*group) for group in groups if overbilled(*group)]:
        return failed(*over)
    if len(groups) == 1:
        return passed(_quantities(*groups[0]))
    return passed(say("All {count} lines are within what was ordered and, for goods, received.", count=len(groups)))


def billings(case: Case) -> list[Billing]:
    """What this invoice takes from its orders."""
    return [
        Billing(
            position=match.position, order_key=key, order_line=ordered.line, quantity=units, unit_price=match.unit_price
        )
        for key, ordered, matches in by_order_line(case)
        for match, units in zip(matches, _units(ordered, matches), strict=True)
    ]


def has_order(case: Case) -> bool:
    return bool(case.facts.orders) and not case.is_credit


def by_order_line(case: Case) -> list[tuple[str, OrderedLine, list[Match]]]:
    """Lines on one order line are judged together, so splitting a line gains nothing."""
    groups = defaultdict(list)
    for match in case.matches:
        if match.order_key and match.ordered:
            groups[match.order_key, match.ordered.line].append(match)
    return [(key, matches[0].ordered, matches) for (key, _), matches in groups.items() if matches[0].ordered]


def beyond_tolerance(case: Case, excess: Decimal, ordered_value: Decimal) -> bool:
    cap = case.policy.price_tolerance_amounts.get(case.invoice.currency or "")
    over_percent = round_to(excess * 100 - ordered_value * case.policy.price_tolerance_percent, 6) > 0
    return over_percent or (cap is not None and case.rounded(excess) > cap)


def overpriced(case: Case, ordered: OrderedLine, matches: list[Match]) -> list[Match]:
    dearer = [match for match in matches if _excess(ordered, match) > 0]
    excess = add(_excess(ordered, match) for match in dearer)
    if beyond_tolerance(case, excess, add(match.quantity for match in dearer) * ordered.unit_price):
        return dearer
    return [m for m in dearer if beyond_tolerance(case, _excess(ordered, m), m.quantity * ordered.unit_price)]


def overbilled(ordered: OrderedLine, matches: list[Match]) -> bool:
    return add(_units(ordered, matches)) > max(ordered.billable, ZERO)


def line_name(match: Match) -> Phrase:
    name = match.line.description or match.line.item_code
    number = match.position + 1
    return say("Line {number} ({name})", number=number, name=name[:60]) if name else say("Line {number}", number=number)


def _units(ordered: OrderedLine, matches: list[Match]) -> list[Decimal]:
    """A negative line gives units back only at the price that they were billed at; otherwise it is a discount."""
    billed_at = max((match.unit_price for match in matches if match.quantity > 0), default=ordered.unit_price)
    return [
        match.quantity
        if (billed_at - match.unit_price) * -match.quantity <= HALF_A_CENT or match.quantity > 0
        else ZERO
        for match in matches
    ]


def _excess(ordered: OrderedLine, match: Match) -> Decimal:
    return match.cost - match.quantity * ordered.unit_price if match.cost > 0 else ZERO


def _price(case: Case, ordered: OrderedLine, match: Match) -> Phrase:
    line, excess = line_name(match), case.money(case.rounded(_excess(ordered, match)))
    if not (ordered.unit_price > 0 and match.quantity):
        return say("{line}: {excess} more than ordered.", line=line, excess=excess)
    return say(
        "{line}: billed {billed}, ordered {ordered}, +{percent}% ({excess} on the line).",
        line=line,
        billed=case.money(match.unit_price),
        ordered=case.money(ordered.unit_price),
        percent=Figure(value=round_to((match.unit_price / ordered.unit_price - 1) * 100, 1), places=1),
        excess=excess,
    )


def _quantities(ordered: OrderedLine, matches: list[Match]) -> Phrase:
    now = add(_units(ordered, matches)).normalize()
    billed = say("{now} now and {before} before", now=now, before=ordered.billed.normalize()) if ordered.billed else now
    line, wanted, received = line_name(matches[0]), ordered.quantity.normalize(), ordered.received.normalize()
    if ordered.type != "goods":
        return say("{line}: billed {billed}, ordered {ordered}.", line=line, billed=billed, ordered=wanted)
    return say(
        "{line}: billed {billed}, ordered {ordered}, received {received}.",
        line=line,
        billed=billed,
        ordered=wanted,
        received=received,
    )


def _numbers(case: Case) -> str:
    return ", ".join(order.po_number for order in case.facts.orders.values())


def _without_order(case: Case) -> Outcome:
    if case.is_credit:
        return not_checked(say("A credit note is checked against its invoice."))
    return not_checked(say("There is no order to compare with."))
