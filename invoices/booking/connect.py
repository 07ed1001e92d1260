"""Choosing where invoices are booked. Another ERP is one more branch here."""

from sqlalchemy import Engine

from invoices.booking.booking import Booking
from invoices.booking.connector import Connector
from invoices.booking.webhook import Webhook


def connect(
    engine: Engine,
    *,
    tryton_url: str | None = None,
    tryton_database: str | None = None,
    tryton_user: str | None = None,
    tryton_password: str | None = None,
    webhook_url: str | None = None,
    webhook_secret: str | None = None,
) -> Booking:
    """Makes no call, so a wrong value shows at the first use."""
    connector: Connector | None = None
    if tryton_url:
        from invoices.booking.tryton.connector import Tryton

        connector = Tryton(tryton_url, tryton_database or "", tryton_user or "", tryton_password or "")
    return Booking(engine, connector, Webhook(webhook_url, webhook_secret or "") if webhook_url else None)
