"""Invented documents in the manner of common tax portals, tills and accounting programs.

Each file in forms/ is a page, a line of dashes, and the right values.
"""

from pathlib import Path

import pytest
import yaml

from invoices.reading.knowledge import Knowledge
from invoices.reading.layout import read_pages
from tests.support.layouts import typed_pages

FORMS = sorted(Path(__file__).with_name("forms").glob("*.txt"))


def summary(invoice):
    values = invoice.model_dump(mode="json")
    values["descriptions"] = [line.description for line in invoice.lines]
    values["adjustments"] = [f"{each.kind} {each.amount}" for each in invoice.adjustments]
    values["lines"] = [
        f"{line['quantity']} x {line['unit_price']}" if line["unit_price"] else line["amount"]
        for line in values["lines"]
    ]
    return values


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form.stem)
def test_a_form_is_read_with_nothing_known_beforehand(form):
    page, answers = form.read_text(encoding="utf-8").split("\n-----\n")
    wanted = {name: str(value) if name.endswith("_date") else value for name, value in yaml.safe_load(answers).items()}

    values = summary(read_pages(typed_pages(page), Knowledge()).invoice)

    assert {name: values[name] for name in wanted} == wanted
