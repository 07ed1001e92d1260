"""What a rule reports."""

from typing import Literal

from pydantic import BaseModel

from invoices.phrases import Phrase, say

Verdict = Literal["APPROVE", "FLAG_FOR_AUDIT", "REJECT"]
Status = Literal["passed", "failed", "not_checked"]
SHOWN_FINDINGS = 10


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
