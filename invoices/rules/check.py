"""What a rule reports. It is stored as data, and worded in the reader's language when shown."""

from datetime import date
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel

from agent.language import day, number, t
from invoices.document import Number

Verdict = Literal["APPROVE", "FLAG_FOR_AUDIT", "REJECT"]
Status = Literal["passed", "failed", "not_checked"]
SHOWN_FINDINGS = 10


class Figure(BaseModel):
    value: Number
    places: int = 0
    """At least this many decimals are shown."""
    currency: str | None = None


class Day(BaseModel):
    on: date


class Phrase(BaseModel):
    template: str
    values: dict[str, "str | Figure | Day | Phrase"] = {}

    def __str__(self) -> str:
        return t(self.template, **{name: _worded(value) for name, value in self.values.items()})


def say(english: str, /, **values: str | int | Decimal | date | Figure | Phrase | None) -> Phrase:
    """Like `t`, but translated when it is shown."""
    return Phrase(template=english, values={name: _kept(value) for name, value in values.items()})


def _kept(value: str | int | Decimal | date | Figure | Phrase | None) -> str | Figure | Day | Phrase:
    if isinstance(value, Decimal | int):
        return Figure(value=Decimal(value))
    if isinstance(value, date):
        return Day(on=value)
    return "—" if value is None else value[:120] if isinstance(value, str) else value


def _worded(value: str | Figure | Day | Phrase) -> str:
    if isinstance(value, Figure):
        return f"{number(value.value, value.places)} {value.currency or ''}".rstrip()
    return day(value.on) if isinstance(value, Day) else str(value)


class Outcome(BaseModel):
    status: Status
    findings: list[Phrase]

    @property
    def message(self) -> str:
        return " ".join(map(str, self.findings))


def passed(finding: Phrase) -> Outcome:
    return Outcome(status="passed", findings=[finding])


def not_checked(why: Phrase) -> Outcome:
    return Outcome(status="not_checked", findings=[why])


def failed(*findings: Phrase) -> Outcome:
    rest = len(findings) - SHOWN_FINDINGS
    more = [say("And {count} more.", count=rest)] if rest > 0 else []
    return Outcome(status="failed", findings=[*findings[:SHOWN_FINDINGS], *more])


class Check(Outcome):
    code: str
    verdict: Verdict
    """What this check alone would decide."""
