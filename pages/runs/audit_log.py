"""The audit log, with its check and its export."""

import json
from datetime import datetime
from typing import Any

import streamlit as st

from agent import audit
from agent.language import number, t
from pages.runs.parts import nothing_yet, paged, table
from pages.shared.text import escape
from pages.shared.visit import moment, require
from workspace.runs import Runs


def draw_audit_log(runs: Runs) -> None:
    require("admin")
    engine = runs.engine
    head = audit.head(engine)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(t("Each entry's hash covers the one before, so a change or a removal shows."), width="stretch")
        verifying = st.button(t("Verify"), icon=":material/verified_user:", type="primary")
        download: dict[str, Any] = {"icon": ":material/download:", "on_click": "ignore", "disabled": not head.length}
        st.download_button(
            "CSV", lambda: "".join(audit.exported(engine, "csv")).encode("utf-8-sig"), "audit.csv", **download
        )
        st.download_button("JSON Lines", lambda: "".join(audit.exported(engine)), "audit.jsonl", **download)
    if verifying and (fault := audit.first_fault(engine)):
        st.error(escape(fault), icon=":material/gpp_bad:")
    elif verifying:
        whole = t("The log is whole. Entries: {count}.", count=number(head.length))
        st.success(f"{whole} `{head.hash}`" if head.hash else whole, icon=":material/verified_user:")

    def draw(limit: int, offset: int) -> None:
        table(
            [
                {
                    "#": entry.id,
                    t("Time"): _time(entry.at),
                    t("User"): entry.actor,
                    t("Action"): entry.action,
                    t("Subject"): entry.subject,
                    t("Details"): _details(entry.details),
                }
                for entry in audit.latest(engine, limit=limit, offset=offset)
            ]
        )

    if head.length:
        paged(head.length, 20, "audit", draw)
    else:
        nothing_yet("history_edu", t("Every verdict, approval, booking and change of settings will be recorded here."))


# An altered entry must still be shown, whatever it now holds.


def _time(text: str) -> str:
    try:
        return moment(datetime.fromisoformat(text))
    except ValueError:
        return text


def _details(text: str) -> str:
    try:
        return " · ".join(
            f"{name}: {value}" for name, value in json.loads(text).items() if value not in (None, [], "")
        )[:500]
    except (ValueError, AttributeError):
        return text[:500]
