"""Takes approved invoices to the books. Any number of processes may call it at once."""

import time
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Literal

from sqlalchemy import Engine
from sqlmodel import Session, col, or_, select

from agent import audit, saga
from agent.language import t
from agent.ledger import Effect
from agent.people import SYSTEM, Actor, Refused
from agent.saga import Plan, Results, Saga
from invoices import freezing
from invoices.booking.bill import Bill
from invoices.booking.connector import Connector
from invoices.booking.steps import erp_steps, webhook_step
from invoices.booking.webhook import Webhook
from invoices.purchasing.tables import OrderLine, Vendor
from invoices.tables import BilledLine, InvoiceFile, InvoiceRecord

BOOKS, WEBHOOK = "books", "webhook"
BATCH = 100
PATIENCE = 20.0
"""Seconds that a caller waits with no booking finishing."""


@dataclass(frozen=True)
class State:
    record_id: str
    label: str
    """The invoice's number and vendor."""
    status: Literal["none", "waiting", "booking", "booked", "failed", "needs_attention"]
    where: str | None
    reference: str | None
    cause: str
    """Why it is not booked, or why its webhook is not delivered yet."""
    next_try: datetime | None
    steps: list[Effect]

    @property
    def can_retry(self) -> bool:
        return bool(self.cause)


class Booking:
    """With no connector the books are Cotejo's own, where booking is one transaction and needs no saga."""

    def __init__(self, engine: Engine, connector: Connector | None = None, webhook: Webhook | None = None) -> None:
        self.engine, self.connector, self.webhook = engine, connector, webhook
        erp = [connector.name] if connector else []
        self._where = connector.name if connector else WEBHOOK if webhook else BOOKS
        self._route = "+".join(erp + ([WEBHOOK] if webhook else []))
        # Sagas keep the route that they began with, and wait for a process that has all of it.
        self._routes = {self._route, *erp, *([WEBHOOK] if webhook else [])} - {""}

    def book(self, record_id: str) -> State:
        """Take one record as far as it goes now."""
        self._begin([record_id])
        if _key(record_id) in saga.unfinished(self.engine, self._routes, due=True):
            saga.advance(self.engine, _key(record_id), self._plan)
        return self.state(record_id)

    def book_pending(self, wait: bool = False) -> int:
        """Book what is approved and go on with what was begun. Returns how many are still unfinished.

        Without `wait`, one batch of those that are due gets one try. With it, all are tried at once and then again,
        here or by whoever holds them, until they are done or none has finished for a while.
        """
        while waiting := self._waiting():
            self._begin(waiting)
        if not self._routes:
            return 0
        if wait:
            return self._finish()
        for key in saga.unfinished(self.engine, self._routes, due=True, limit=BATCH):
            saga.advance(self.engine, key, self._plan)
        return len(saga.unfinished(self.engine, self._routes))

    def retry(self, actor: Actor, record_id: str) -> None:
        """Queue a failed booking, a stuck undo or a delayed step for the next `book` or `book_pending`."""
        actor.require("approver")
        if not self.state(record_id).can_retry:
            raise Refused(t("This invoice has no booking to retry."))
        with Session(self.engine) as session, session.begin():
            saga.resume(session, _key(record_id))
            freezing.requeue(session, record_id)
            audit.record(session, actor.name, "booking.retried", record_id)

    def state(self, record_id: str) -> State:
        with Session(self.engine) as session:
            record = session.exec(select(InvoiceRecord).filter_by(id=record_id)).first()
            if record is None:
                raise Refused(t("There is no invoice {id}.", id=record_id))
            return _state(session, record)

    def troubled(self, limit: int = 50) -> list[State]:
        """The bookings that failed, are stuck or are being retried, newest first."""
        delayed = select(Saga.subject).where(col(Saga.phase).in_([*saga.OPEN, "stuck"]), Saga.error != "")
        query = select(InvoiceRecord).where(or_(InvoiceRecord.booking == "failed", col(InvoiceRecord.id).in_(delayed)))
        with Session(self.engine) as session:
            records = session.exec(query.order_by(col(InvoiceRecord.arrival).desc()).limit(limit)).all()
            return [_state(session, record) for record in records]

    def _waiting(self) -> list[str]:
        query = select(InvoiceRecord.id).filter_by(booking="waiting", sample=False)
        with Session(self.engine) as session:
            return list(session.exec(query.order_by(col(InvoiceRecord.arrival)).limit(BATCH)))

    def _begin(self, record_ids: list[str]) -> None:
        for record_id in record_ids:
            with Session(self.engine) as session, session.begin():
                is_sample = session.exec(select(InvoiceRecord.sample).filter_by(id=record_id)).first()
                if is_sample or not freezing.freeze(session, record_id):
                    continue
                if self._route:
                    saga.start(session, _key(record_id), self._route, record_id, SYSTEM.name)
                if not self.connector:
                    freezing.mark_booked(session, SYSTEM.name, record_id, self._where)

    def _finish(self) -> int:
        with Session(self.engine) as session, session.begin():
            saga.hasten(session, col(Saga.name).in_(self._routes))
        left = set(saga.unfinished(self.engine, self._routes))  # later ones are their own caller's to wait for
        deadline = time.monotonic() + PATIENCE
        while left and time.monotonic() < deadline:
            for key in saga.unfinished(self.engine, self._routes, due=True):
                if key in left and time.monotonic() < deadline and saga.advance(self.engine, key, self._plan):
                    left.discard(key)
                    deadline = time.monotonic() + PATIENCE
            still = left.intersection(saga.unfinished(self.engine, self._routes))
            if still == left:
                time.sleep(0.05)
            else:
                left, deadline = still, time.monotonic() + PATIENCE
        return len(left)

    def _plan(self, begun: Saga) -> Plan:
        parts, bill = begun.name.split("+"), self._bill(begun.subject)
        steps = erp_steps(self.connector, bill) if self.connector and self.connector.name in parts else []
        if self.webhook and WEBHOOK in parts:
            steps.append(webhook_step(self.webhook, bill, parts[0]))

        def booked(session: Session, results: Results) -> None:
            freezing.mark_booked(session, SYSTEM.name, bill.id, parts[0], results["confirm"]["reference"])

        def failed(session: Session, ended: Saga) -> None:
            if ended.phase == "undone":  # a stuck one stays frozen, since part of it is in the ERP
                freezing.release(session, bill.id, ended.error)
            audit.record(session, SYSTEM.name, f"booking.{ended.phase}", bill.id, cause=ended.error)

        return Plan(steps, booked, failed)

    def _bill(self, record_id: str) -> Bill:
        on_line = (col(OrderLine.order_key) == BilledLine.order_key) & (col(OrderLine.line) == BilledLine.order_line)
        lines = select(BilledLine, OrderLine.erp_id).join(OrderLine, on_line).where(BilledLine.record_id == record_id)
        files = select(InvoiceFile.name, InvoiceFile.content).filter_by(record_id=record_id)
        billed: dict[int, list[tuple[str, Decimal]]] = defaultdict(list)
        with Session(self.engine) as session:
            record = session.exec(select(InvoiceRecord).filter_by(id=record_id)).one()
            for line, erp_id in session.exec(lines.order_by(BilledLine.order_line)):
                if erp_id:
                    billed[line.position].append((erp_id, line.quantity))
            vendor = session.get(Vendor, record.vendor_key)
            originals = list(session.exec(files.order_by(col(InvoiceFile.created_at))))
            return Bill(record.id, record.invoice, vendor.erp_id if vendor else None, billed, originals)


def _key(record_id: str) -> str:
    return f"book/{record_id}"


def _state(session: Session, record: InvoiceRecord) -> State:
    begun = session.get(Saga, _key(record.id))
    steps = list(session.exec(select(Effect).filter_by(saga=_key(record.id)).order_by(col(Effect.started_at))))
    stuck = begun is not None and begun.phase == "stuck"
    delayed = begun if begun and begun.phase in saga.OPEN and begun.error else None
    causes = [record.booking_error] if record.booking == "failed" else []
    if begun and (stuck or delayed):
        causes = [begun.error, *(step.error for step in steps if step.status in ("PENDING", "NEEDS_ATTENTION"))]
    return State(
        record_id=record.id,
        label=" · ".join(filter(None, [record.invoice_number, record.vendor_name])),
        status="needs_attention" if stuck else "none" if record.sample else record.booking or "none",
        where=record.booked_in,
        reference=record.booked_as,
        cause=" ".join(dict.fromkeys(filter(None, causes))),
        next_try=delayed.due_at if delayed else None,
        steps=steps,
    )
