"""Column types and locking that behave alike on SQLite and PostgreSQL."""

from datetime import UTC, datetime
from decimal import Decimal
from uuid import uuid4

from sqlalchemy import Dialect, String, TypeDecorator, text
from sqlmodel import Field, Session, SQLModel


def now() -> datetime:
    return datetime.now(UTC)


def new_id() -> str:
    return uuid4().hex[:16]


class ExactDecimal(TypeDecorator[Decimal]):
    """A decimal kept as text, because SQLite would turn a NUMERIC into a float. Add these up in Python."""

    impl = String
    cache_ok = True

    def process_bind_param(self, value: Decimal | None, dialect: Dialect) -> str | None:
        return None if value is None else f"{value:f}"

    def process_result_value(self, value: str | None, dialect: Dialect) -> Decimal | None:
        return None if value is None else Decimal(value)


class NamedLock(SQLModel, table=True):
    __tablename__ = "named_lock"

    name: str = Field(primary_key=True)


def lock(session: Session, name: str) -> None:
    """Hold `name` until the transaction ends. Call it before reading what a write will depend on."""
    statement = "INSERT INTO named_lock (name) VALUES (:name) ON CONFLICT (name) DO UPDATE SET name = :name"
    session.connection().execute(text(statement), {"name": name})
