from datetime import date
from decimal import Decimal

import pytest
from babel.numbers import format_decimal, get_decimal_symbol
from hypothesis import given
from hypothesis import strategies as st

from invoices.purchasing.values import Unreadable, amount, day, identifier, shown

NUMBERS = {
    "27,80": "27.8",
    "3 038,14 EUR": "3038.14",
    "$28.215,00": "28215",
    "1.560.000": "1560000",
    "7,08,000.00": "708000",
    "12.100,-": "12100",
    "1'234.50": "1234.5",
    "S/. 45.90": "45.9",
    "S/ 1,045.90": "1045.9",
    "-€5,50": "-5.5",
    "(12)": "-12",
    "12,5-": "-12.5",
    "−3": "-3",
    ".5": "0.5",
    "0,894": "0.894",
    "1234.567": "1234.567",
    "1.7E+01": "17",
    "１２": "12",
    "17 uds.": "17",
    "-0": "0",
}


def test_numbers_as_people_write_them():
    assert {text: str(amount(text, "," if text == "12.100,-" else None)) for text in NUMBERS} == NUMBERS


@pytest.mark.parametrize(
    "text", ["about 12", "5k", "NaN", "inf", "1,23,4", "1.2.3", "2-3", "--4", "12 34", "9e99", "2²"]
)
def test_what_is_not_a_number_is_refused(text):
    with pytest.raises(Unreadable):
        amount(text, ".")


@given(st.decimals(-(10**9), 10**9, places=4), st.sampled_from(["en_US", "es_ES", "es_PE", "fr_FR", "de_CH", "en_IN"]))
def test_a_number_is_read_right_or_not_at_all(value, locale):
    text = format_decimal(value, locale=locale, decimal_quantization=False)
    assert amount(text, get_decimal_symbol(locale)) == value
    try:
        assert amount(text, None) == value
    except Unreadable as doubt:
        assert doubt.option == "decimal"


@given(
    st.dates(date(2000, 1, 1), date(2068, 1, 1)), st.sampled_from(["%Y-%m-%d", "%Y%m%d", "%d.%m.%y", "%Y/%m/%d 9:30"])
)
def test_dates_with_one_reading(value, spelling):
    assert day(value.strftime(spelling), None) == value


def test_dates_in_words_and_as_serial_numbers():
    spellings = ["3 Nov 2026", "Nov 3, 2026", "3 de noviembre de 2026", "03-nov-26", "46329"]
    assert {day(text, None) for text in spellings} == {date(2026, 11, 3)}


@pytest.mark.parametrize("text", ["31/02/2026", "yesterday", "November", "2026", "03/11/2026"])
def test_doubtful_dates_are_refused(text):
    with pytest.raises(Unreadable):
        day(text, None)


def test_identifiers_survive_a_spreadsheet():
    assert [identifier(cell) for cell in ('="00123"', "'00123", "10.0", Decimal(45), "1.10")] == [
        "00123",
        "00123",
        "10",
        "45",
        "1.10",
    ]
    assert shown(" Silla\u00a0 ergono\u0301mica\x00\n") == "Silla ergonómica"
