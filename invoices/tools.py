"""The agent's tools for reviewing invoices. Whatever the model proposes, the rules decide."""

from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from agent.language import money, t
from agent.people import Actor, Refused
from agent.tool import Card, Context, Found, Result, Tool, Write, tool
from invoices.desk import Desk
from invoices.document import Invoice, Line
from invoices.policy import STRICT_NUMBER, StrictCurrency
from invoices.reading import Unreadable, unpack
from invoices.rules import title
from invoices.rules.check import Verdict
from invoices.tables import InvoiceRecord

MOST_ROWS = 25
"""Past this many, a result lists only what needs attention, and counts the rest."""
MOST_LINES = 30
_KEPT = "A review is on record for good. A person can reject the invoice."


def _whole(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _figure(value: Any) -> Any:
    """A JSON number, read by its digits."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise ValueError("must be a number")
    return Decimal(str(value))


def _currency(code: str) -> str:
    from babel.numbers import is_currency

    if not is_currency(code := code.strip().upper()):
        raise ValueError("must be an ISO 4217 code, such as EUR")
    return code


def _upper(value: Any) -> Any:
    return value.strip().upper() if isinstance(value, str) else value


Action = Annotated[Verdict, BeforeValidator(_upper), Found.NOWHERE]
Identifier = Annotated[str, Field(min_length=1, max_length=100, pattern=r"\S"), Found.WHOLE]
Cents = Annotated[int, Field(gt=-(10**15), lt=10**15), BeforeValidator(_whole), Found.CENTS]
PositiveCents = Annotated[int, Field(gt=0, lt=10**15), BeforeValidator(_whole), Found.CENTS]
Figure = Annotated[Decimal, Field(max_digits=20, decimal_places=8), BeforeValidator(_figure)]


class LineItem(BaseModel):
    description: Annotated[str, Field(min_length=1, max_length=1000)]
    unit_price_cents: Annotated[Figure, Found.CENTS]
    quantity: Figure


class StrictLineItem(BaseModel):
    description: Annotated[str, Field(min_length=3, max_length=1000)]
    unit_price_cents: PositiveCents
    quantity: Annotated[int, Field(gt=0, lt=10**12), BeforeValidator(_whole)]


def review_tools(desk: Desk) -> list[Tool]:
    """Build them for each run: the schema of `process_invoice` follows the policy's profile."""
    resolutions = [_resolution(desk, "APPROVE"), _resolution(desk, "REJECT")]
    return [_review_attachments(desk), _get_invoice(desk), _process_invoice(desk), *resolutions]


def _review_attachments(desk: Desk) -> Tool:
    @tool(Write(undo=_KEPT, approval="never"))
    def review_attachments(
        context: Context,
        attachments: Annotated[list[str], Field(min_length=1), Found.NOWHERE],
        action: Action | None = None,
    ) -> Result:
        """Read attached invoice files, by ids such as "file-1", and have the rules decide them. Leave out `action`
        unless you object: it can only add a flag."""
        files = [context.attachment(each) for each in dict.fromkeys(attachments)]
        if None in files:
            raise Refused(t("No such file is attached to this conversation. Use the ids listed with the message."))
        rows: list[dict[str, Any]] = []
        for member in (member for name, content in filter(None, files) for member in unpack(name, content)):
            if context.abandoned.is_set():
                raise Refused(t("Stopped after {count} files. Those are stored.", count=len(rows)))
            try:
                if member.error:
                    raise Unreadable(member.error)
                record = desk.review(context.actor, member.name, member.content, proposed=action)
                rows.append({"file": member.name, **summary(record)})
            except Unreadable as error:
                rows.append({"file": member.name, "error": str(error)})
        return Result(data=_listed(rows), untrusted=True, cards=_cards([row["id"] for row in rows if "id" in row]))

    return review_attachments


def _get_invoice(desk: Desk) -> Tool:
    @tool()
    def get_invoice(invoice_number: str, vendor: str | None = None) -> Result:
        """A stored invoice with its lines, its verdict and the reasons. `vendor` is a name or tax id."""
        records = desk.find(invoice_number, vendor)[-5:]
        if not records:
            return Result(data={"invoices": []}, aside={"not_found": invoice_number})
        rows = [summary(record) | _details(record) for record in records]
        return Result(data={"invoices": rows}, untrusted=True, cards=_cards([record.id for record in records]))

    return get_invoice


def _process_invoice(desk: Desk) -> Tool:
    def process_invoice(
        context: Context,
        invoice_number: Identifier,
        vendor_tax_id: Identifier,
        total_amount_cents: Cents,
        currency: Annotated[str, AfterValidator(_currency), Found.CURRENCY],
        line_items: Annotated[list[LineItem], Field(min_length=1, max_length=1000)],
        action: Action,
        po_number: Identifier | None = None,
        issue_date: date | None = None,
        tax_cents: Cents | None = None,
    ) -> Result:
        """Store an invoice that the user typed or pasted (not an attached file), and have the rules decide it. Copy
        values from that one message. The total includes tax. `action` is only your proposal."""
        lines = [
            Line(description=item.description, quantity=item.quantity, unit_price=_amount(item.unit_price_cents))
            for item in line_items
        ]
        invoice = Invoice(
            kind="credit_note" if total_amount_cents < 0 else "invoice",
            invoice_number=invoice_number.strip(),
            vendor_tax_id=vendor_tax_id.strip(),
            issue_date=issue_date,
            currency=currency,
            po_number=po_number,
            lines=lines,
            tax=None if tax_cents is None else _amount(tax_cents),
            total=_amount(total_amount_cents),
        )
        record = desk.enter(context.actor, invoice, action)
        return Result(data={"invoices": [summary(record)]}, cards=_cards([record.id]))

    if desk.policy().profile == "strict":
        process_invoice.__annotations__ |= {
            "invoice_number": Annotated[str, Field(pattern=STRICT_NUMBER), Found.WHOLE],
            "vendor_tax_id": Annotated[str, Field(min_length=8, max_length=15), Found.WHOLE],
            "total_amount_cents": PositiveCents,
            "currency": Annotated[StrictCurrency, Found.CURRENCY],
            "line_items": Annotated[list[StrictLineItem], Field(min_length=1, max_length=1000)],
        }
    return tool(Write(undo=_KEPT, approval="never", one_message=True))(process_invoice)


def _resolution(desk: Desk, verdict: Verdict) -> Tool:
    approving = verdict == "APPROVE"

    def describe(_: Actor, values: dict[str, Any]) -> str:
        try:
            record = _only(desk, values["invoice_number"], values.get("vendor"))
        except Refused as refusal:
            return str(refusal)
        facts = {
            "number": record.invoice_number,
            "vendor": record.vendor_name or record.vendor_tax_id,
            "total": money(record.total or Decimal(0), record.currency),
            "flags": "; ".join(map(title, record.codes)) or "—",
            "reason": values["reason"],
        }
        if approving:
            return t("Approve {number} from {vendor} for {total}? Flags: {flags}. Reason: {reason}", **facts)
        return t("Reject {number} from {vendor} for {total}? Flags: {flags}. Reason: {reason}", **facts)

    def outdated(result: Result) -> bool:
        return desk.get(result.data["invoices"][0]["id"]).verdict != verdict

    undo = "An approver can reject it until it is booked." if approving else "An approver can reopen it."

    @tool(Write(undo=undo, approval="always", describe=describe, outdated=outdated), role="approver")
    def resolve(
        context: Context,
        invoice_number: Identifier,
        reason: Annotated[str, Field(min_length=1, max_length=2000), Found.NOWHERE],
        vendor: Annotated[str | None, Found.NOWHERE] = None,
    ) -> Result:
        record = _only(desk, invoice_number, vendor)
        if record.verdict != verdict:  # otherwise this is a repeat after a crash, and there is nothing left to do
            record = (desk.approve if approving else desk.reject)(context.actor, record.id, reason)
        row = summary(record)
        if record.verdict != verdict:
            row["waiting_for"] = t("A second person must approve the new bank account.")
        return Result(data={"invoices": [row]}, cards=_cards([record.id]))

    verb = "approve" if approving else "reject"
    description = f"Only when the user asks to {verb} a stored invoice. They confirm with a click. Give their reason."
    return replace(resolve, name=f"{verb}_invoice", description=description)


def _only(desk: Desk, number: str, vendor: str | None) -> InvoiceRecord:
    """Among several of one number, the only one that is still open, or else the only unrejected one."""
    records = desk.find(number, vendor)
    if not records:
        raise Refused(t("No invoice with that number is stored."))
    if len({record.vendor_key for record in records}) > 1:
        vendors = ", ".join(sorted({record.vendor_name or record.vendor_key for record in records}))
        raise Refused(t("Several vendors have an invoice with that number: {vendors}. Say which.", vendors=vendors))
    flagged = [record for record in records if record.verdict == "FLAG_FOR_AUDIT"]
    chosen = flagged or [record for record in records if record.verdict == "APPROVE"] or records[-1:]
    if len(chosen) > 1:
        raise Refused(t("This vendor has several documents with that number. Open the right one on the Invoices page."))
    return chosen[0]


def summary(record: InvoiceRecord) -> dict[str, Any]:
    total = record.invoice.total
    return _stated(
        id=record.id,
        kind=record.kind if record.kind != "invoice" else None,
        invoice_number=record.invoice_number,
        vendor=record.vendor_name or record.vendor_tax_id,
        total=None if total is None else f"{total:f}",
        currency=record.currency,
        verdict=record.verdict,
    ) | {"reasons": record.reasons}


def _details(record: InvoiceRecord) -> dict[str, Any]:
    invoice = record.invoice
    header = {"vendor_tax_id", "issue_date", "due_date", "po_number", "credited_invoice_number"}
    amounts = {"net", "tax", "withholding", "payable"}
    columns = {"description", "quantity", "unit_price", "amount"}
    return invoice.model_dump(mode="json", include=header | amounts, exclude_none=True) | _stated(
        lines=[line.model_dump(mode="json", include=columns, exclude_none=True) for line in invoice.lines[:MOST_LINES]],
        more_lines=max(0, len(invoice.lines) - MOST_LINES),
        resolved_by=record.resolved_by,
        resolution=record.resolution,
        booking=record.booking,
        booked_in=record.booked_in,
    )


def _listed(rows: list[dict[str, Any]]) -> dict[str, Any]:
    if len(rows) <= MOST_ROWS:
        return {"invoices": rows}
    outcomes = [row.get("verdict", "error") for row in rows]
    first = sorted(rows, key=lambda row: ("error" not in row, row.get("verdict") == "APPROVE"))[:MOST_ROWS]
    counts = {outcome: outcomes.count(outcome) for outcome in dict.fromkeys(outcomes)}
    return {"files": len(rows), "counts": counts, "invoices": first, "not_listed": len(rows) - MOST_ROWS}


def _cards(ids: list[str]) -> list[Card]:
    return [Card(kind="invoice", data={"id": each}) for each in dict.fromkeys(ids)]


def _stated(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value}


def _amount(cents: Decimal | int) -> Decimal:
    return Decimal(cents).scaleb(-2)
