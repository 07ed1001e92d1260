"""Purchasing data as stored. Each `key` is the normalised form, from `invoices.identifiers`, that look-ups use."""

import datetime
from decimal import Decimal

from sqlalchemy import JSON, UniqueConstraint
from sqlmodel import Field, SQLModel

from agent.storage import ExactDecimal


class Vendor(SQLModel, table=True):
    __tablename__ = "vendor"

    key: str = Field(primary_key=True)
    tax_id: str
    name: str
    bank_accounts: list[str] = Field(default_factory=list, sa_type=JSON)
    no_order_limit: Decimal | None = Field(default=None, sa_type=ExactDecimal)
    """Its invoices up to this total, in `no_order_currency`, need no order."""
    no_order_currency: str | None = None
    erp_id: str | None = None
    sample: bool = False


class Order(SQLModel, table=True):
    __tablename__ = "purchase_order"

    key: str = Field(primary_key=True)
    po_number: str
    vendor_key: str = Field(index=True)
    vendor_tax_id: str
    currency: str
    status: str = "open"
    """`open` or `closed`."""
    erp_id: str | None = None
    sample: bool = False


class OrderLine(SQLModel, table=True):
    __tablename__ = "order_line"

    order_key: str = Field(primary_key=True, foreign_key="purchase_order.key")
    line: str = Field(primary_key=True)
    type: str = "goods"
    """`goods` must be received before they are billed; a `service` need not be."""
    item_code: str | None = None
    description: str = ""
    quantity: Decimal = Field(sa_type=ExactDecimal)
    unit_price: Decimal = Field(sa_type=ExactDecimal)
    billed_elsewhere: Decimal = Field(default=Decimal(0), sa_type=ExactDecimal)
    """Units that the ERP had billed on invoices that are not stored here."""
    erp_id: str | None = None


class Receipt(SQLModel, table=True):
    __tablename__ = "receipt"
    __table_args__ = (UniqueConstraint("order_key", "line", "receipt_number", name="one_receipt_line"),)

    id: int | None = Field(default=None, primary_key=True)
    receipt_number: str
    order_key: str
    line: str
    date: datetime.date | None = None
    quantity: Decimal = Field(sa_type=ExactDecimal)
    """Negative for a return."""
    sample: bool = False
