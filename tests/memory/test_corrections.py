import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from memory.corrections import corrects, fingerprint


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Pays at 30 days", "now pays at 60 days"),
        ("ACME pays at 30 days.", "ACME now pays at 60 days."),
        ("ACME pays at 30 days", "ACME pays at 60 days"),
        ("ACME pays at 30 days", "ACME now pays at 60 days instead of 30"),
        ("ACME pays at 30 days", "Actually, ACME pays at 60 days, not 30"),
        ("ACME pays at 30 days", "ACME's payment terms are now 60 days"),
        ("ACME's payment terms are 30 days", "ACME's payment terms changed from 30 to 60 days"),
        ("ACME's payment terms are net 30", "ACME's payment terms are now net 60"),
        ("Aceros del Norte paga a 30 días", "Aceros del Norte ahora paga a 60 dias"),
        ("Ibáñez nos hace un descuento del 2%", "A partir de ahora Ibáñez nos hace un descuento del 3%"),
        ("The contact at ACME is Ana Ruiz", "The contact at ACME is now Luis Vega"),
        ("ACME's email is ana@acme.example", "ACME's new email is luis@acme.example"),
        ("El teléfono de Quispe es 944 210 318", "El teléfono de Quispe ahora es 944 555 000"),
        ("ACME delivers on Tuesdays", "ACME now delivers on Thursdays"),
        ("ACME bills in euros", "ACME now bills in dollars"),
        ("ACME accepts cheques", "ACME no longer accepts cheques"),
        ("Quispe acepta cheques", "Quispe ya no acepta cheques"),
        ("The rent is $2,400", "The rent is now $2,500"),
        ("My favourite colour is blue", "My favourite colour is now green"),
    ],
)
def test_a_correction_replaces(old, new):
    assert corrects(new, old)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("ACME pays at 30 days", "Globex now pays at 60 days"),
        ("ACME pays at 30 days", "Globex now pays at 30 days"),
        ("acme pays at 30 days", "globex now pays at 60 days"),
        ("ACME pays at 30 days", "ACME Iberia now pays at 60 days"),
        ("Vendor A pays at 30 days", "Vendor B now pays at 60 days"),
        ("vendor a pays at 30 days", "vendor b now pays at 60 days"),
        ("Vendor 17 pays at 30 days", "Vendor 18 now pays at 60 days"),
        ("Mario's limit is 500 EUR", "María's limit is now 900 EUR"),
        ("My limit is 500 EUR", "Her limit is now 900 EUR"),
        ("ACME delivers in 30 days", "ACME now pays at 60 days"),
        ("ACME pays freight at 30 days", "ACME now pays at 60 days"),
        ("ACME's phone is 944210318", "ACME's fax is now 944210319"),
        ("Invoice F-17 is disputed", "Invoice F-18 is now disputed"),
        ("Marta handles order 17", "Marta now handles order 18"),
        ("Marta approves ACME", "Marta now approves Globex"),
        ("ACME is blocked", "ACME is now insolvent"),
        ("ACME is our supplier of steel", "ACME is now our supplier of bolts"),
        ("We paid ACME 300 EUR", "We paid ACME 400 EUR"),
        ("Quispe facturó 300 soles", "Quispe facturó 400 soles"),
        ("Pagamos 300 soles a Quispe", "Pagamos 400 soles a Quispe"),
        ("ACME pays at 30 days", "ACME also pays at 60 days"),
        ("Orders over 500 EUR get 2%", "Orders over 900 EUR now get 3%"),
        ("ACME's limit is 500 EUR", "ACME's limit is now 900 USD"),
        ("ACME delivers on Tuesdays", "ACME delivers on Thursdays"),
        ("The contact at ACME is Ana", "The contact at ACME is Luis"),
        ("The laptop costs 700 EUR", "The new laptop costs 900 EUR"),
        ("ACME accepts cheques", "ACME no longer accepts cards"),
        ("ACME pays at 30 days", "ACME no longer pays at 60 days"),
        ("ACME pays at 30 days and delivers to dock 2", "ACME now pays at 60 days"),
        ("In March the rent is 900 EUR", "In April the rent is 950 EUR"),
    ],
)
def test_another_subject_attribute_or_event_is_kept(old, new):
    assert not corrects(new, old)


codes = st.from_regex(r"[A-Z]{1,3}-?\d{1,8}", fullmatch=True)


@given(codes, codes, st.integers(1, 120), st.integers(1, 120))
def test_a_fact_about_one_code_never_replaces_one_about_another(one, other, days, other_days):
    assume(one != other)
    assert not corrects(f"Order {one} is now due in {days} days", f"Order {other} is due in {other_days} days")


@given(st.text(max_size=200))
def test_nothing_corrects_itself(text):
    assert not corrects(text, text)


def test_a_repeat_may_differ_only_in_form():
    assert fingerprint("La papelería Ibáñez cierra en agosto.") == fingerprint("papeleria  IBANEZ cierra en agosto")
    different = ["Rate 1.5%", "Rate 15%", "Rate 1,5%", "Rate -15%", "Rate 15", "Vendor A is late", "Vendor is late"]
    assert len(set(map(fingerprint, different))) == len(different)
