"""The router's parts that need no database."""

from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.books import TODAY
from tests.support.remembering import real_embedder
from workspace.router import language_of
from workspace.router.arithmetic import calculation
from workspace.router.commands import command, parts
from workspace.router.intents import Classifier
from workspace.router.marks import marked
from workspace.router.pasted import details, looks_pasted
from workspace.router.periods import Period
from workspace.router.question import Guess
from workspace.router.turn import Turn
from workspace.router.understanding import Reader


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("en octubre", "2026-10-01", "2026-10-31"),
        ("february 2024", "2024-02-01", "2024-02-29"),
        ("el mes pasado", "2026-11-01", "2026-11-30"),
        ("this week", "2026-12-07", "2026-12-13"),
        ("del 3 al 9 de nov", "2026-11-03", "2026-11-09"),
        ("from november to february", "2025-11-01", "2026-02-28"),
        ("tercer trimestre", "2026-07-01", "2026-09-30"),
        ("last 30 days", "2026-11-10", "2026-12-10"),
        ("before 05/11/2026", None, "2026-11-04"),
        ("after november 5th", "2026-11-06", None),
        ("in january", "2026-01-01", "2026-01-31"),
        ("due in january", "2027-01-01", "2027-01-31"),
    ],
)
def test_periods(text, start, end):
    sentence, _ = marked(text, "es", [], TODAY)
    assert sentence.values("@period") == [Period(*(day and date.fromisoformat(day) for day in (start, end)))]


def value_of(text, language):
    printed = []
    exec(calculation(text, language).code, {"print": printed.append})
    return printed[0]


@pytest.mark.parametrize(
    ("text", "language", "value"),
    [
        ("0.1 + 0.2", "en", "0.3"),
        ("cuánto es 1.250 por 3", "es", "3750"),
        ("what is 1.250 times 3", "en", "3.75"),
        ("200 + 21%", "en", "242"),
        ("1000 x 0,89404", "es", "894.04"),
        ("el 4 por ciento de 590", "es", "23.6"),
        ("2 + 3 * (4 - 1)^2", "en", "29"),
        ("réstale 35 a 200", "es", "165"),
    ],
)
def test_arithmetic_is_exact(text, language, value):
    assert value_of(text, language) == Decimal(value)


@pytest.mark.parametrize(
    "text", ["2026-11-17", "17/11/2026", "A26-572", "facturas entre 5 y 10", "12", "1 + open('x')"]
)
def test_other_things_are_not_arithmetic(text):
    assert calculation(text, "es") is None


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("cuantas facturas hay", "es"),
        ("y en octubre?", "es"),
        ("invoices from Química Las Dunas", "en"),
        ("top 3 proveedores", "es"),
        ("A26-572", None),
        ("2+2", None),
    ],
)
def test_language(text, language):
    assert language_of(text) == language


@pytest.mark.parametrize(
    "text",
    [
        "do you remember who pays the freight?",
        "remember what I said about Almendra",
        "recuerdas que día pagamos?",
        "don't approve F-1",
        "no apruebes la F-1",
        "should I reject F-1?",
        "approved invoices",
        "nota de crédito de Almendra",
    ],
)
def test_these_do_not_order_a_write(text):
    assert command(text) is None or command(text).intent in ("recall", "hold")


def test_a_message_splits_into_its_requests_but_a_dictated_fact_does_not():
    assert parts("Search for VAT rates, then calculate 21% of 5") == ["Search for VAT rates", "calculate 21% of 5"]
    assert len(parts("Remember that Ana signs. Who signs matters and how too.")) == 1


def test_pasted_details_are_read_by_their_labels():
    text = (
        "Factura F-9, fecha 03/11/2026\nRUC 20566828236\nCliente: RUC 20011524495\nPedido OC-7\n"
        "Casco blanco  10  12,50  125,00\nGuantes  2  500,00  1.000,00\n"
        "Subtotal 1.125,00\nIGV 18%: 202,50\nTotal S/ 1.327,50"
    )
    assert looks_pasted(text)
    assert details(text, "es") == {
        "invoice_number": "F-9",
        "vendor_tax_id": "20566828236",
        "total_amount_cents": 132750,
        "currency": "PEN",
        "line_items": [
            {"description": "Casco blanco", "unit_price_cents": 1250, "quantity": 10},
            {"description": "Guantes", "unit_price_cents": 50000, "quantity": 2},
        ],
        "po_number": "OC-7",
        "issue_date": date(2026, 11, 3),
        "tax_cents": 20250,
    }
    assert "total_amount_cents" not in details(text + "\nTotal 99,00", "es")


def test_embeddings_are_loaded_only_in_doubt_and_kept_on_disk(tmp_path):
    assert Classifier(lambda: pytest.fail("loaded"), None).guess("@status invoices", True) == Guess("list", True)
    classifier = Classifier(real_embedder, tmp_path)
    assert classifier.guess("craft a sonnet for my wife", may_wait=True).intent == "generate"
    assert classifier.has_embeddings and len(list(tmp_path.glob("router-*.npy"))) == 1


PIECES = (
    "facturas invoices de from el 31 0 2026 99999999999999999999 1.2.3 noviembre may last next days entre and y top "
    "más de € % ( ) * / F-1 OC-2 1/13/26 Almendra not rejected due since before q4 k ¿ ? ’ ß İ 2001 1-5 half week ²"
)


@given(st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=4), max_size=9).map(" ".join))
def test_any_jumble_is_read_without_error_and_never_as_a_write(text):
    reader = Reader(lambda *_: Guess("list", True), lambda: ["Suministros Almendra"], TODAY)
    earlier = Turn("invoices from Almendra", [], None, frozenset(), answer="**3**")
    question = reader.read(Turn(text, [], earlier, frozenset()))
    assert question.intent not in ("remember", "note", "forget", "approve", "reject", "pasted")
