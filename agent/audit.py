"""The audit log: each entry's hash covers the one before, so a change or a removal shows."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

from pydantic_core import to_jsonable_python
from sqlalchemy import Engine
from sqlmodel import Field, Session, SQLModel, col, select

from agent.language import t
from agent.storage import lock, now


class AuditEntry(SQLModel, table=True):
    __tablename__ = "audit_entry"

    id: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    at: str  # text, like `details`, so the hashed bytes are the stored bytes
    actor: str
    action: str
    subject: str = Field(index=True)
    details: str
    hash: str = ""

    def digest(self, previous: str) -> str:
        fields = [previous, self.id, self.at, self.actor, self.action, self.subject, self.details]
        return hashlib.sha256(json.dumps(fields).encode()).hexdigest()


class AuditHead(SQLModel, table=True):
    """Where the chain ends, so that dropping its last entries shows too."""

    __tablename__ = "audit_head"

    id: int = Field(default=1, primary_key=True)
    length: int = 0
    hash: str = ""


def record(session: Session, actor: str, action: str, subject: str, /, **details: Any) -> None:
    """Append within the caller's transaction. Take every other lock first: this one is held until commit."""
    lock(session, "audit")
    head = session.get(AuditHead, 1, populate_existing=True) or AuditHead()
    text = json.dumps(to_jsonable_python(details), sort_keys=True, ensure_ascii=False)
    entry = AuditEntry(
        id=head.length + 1, at=now().isoformat(), actor=actor, action=action, subject=subject, details=text
    )
    entry.hash = entry.digest(head.hash)
    head.length, head.hash = entry.id, entry.hash
    session.add_all([entry, head])
    session.flush()


def entries(engine: Engine) -> Iterator[AuditEntry]:
    with Session(engine) as session:
        yield from session.exec(select(AuditEntry).order_by(col(AuditEntry.id)).execution_options(yield_per=1000))


def latest(engine: Engine, subject: str | None = None, limit: int = 100, offset: int = 0) -> list[AuditEntry]:
    query = select(AuditEntry).order_by(col(AuditEntry.id).desc()).limit(limit).offset(offset)
    with Session(engine) as session:
        return list(session.exec(query.where(AuditEntry.subject == subject) if subject else query))


def head(engine: Engine) -> AuditHead:
    with Session(engine) as session:
        return session.get(AuditHead, 1) or AuditHead()


def first_fault(engine: Engine) -> str | None:
    """Where the log was altered, or None if it is whole."""
    end, previous, length = head(engine), "", 0
    for entry in entries(engine):
        length += 1
        if entry.id != length:
            return t("Audit entry {number} is missing.", number=length)
        if entry.hash != entry.digest(previous) or (length == end.length and entry.hash != end.hash):
            return t("Audit entry {number} was changed.", number=length)
        previous = entry.hash
    if length < end.length:
        return t("Audit entry {number} is missing.", number=length + 1)
    if length > head(engine).length:  # read again: the log may have grown meanwhile
        return t("Audit entry {number} was changed.", number=length)
    return None
