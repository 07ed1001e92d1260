"""Dates and periods as people say them, in Spanish and English."""

import re
from calendar import monthrange
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import partial

from workspace.router.sentence import Sentence, Token, values_of

MONTHS = [
    "january|jan|enero|ene",
    "february|feb|febrero",
    "march|marzo",
    "april|apr|abril|abr",
    "mayo",
    "june|jun|junio",
    "july|jul|julio",
    "august|aug|agosto",
    "september|sept?|se[p]?tiembre",
    "october|oct|octubre",
    "november|nov|noviembre",
    "december|dec|diciembre|dic",
]
WEEKDAYS = [
    "monday|lunes",
    "tuesday|martes",
    "wednesday|miercoles",
    "thursday|jueves",
    "friday|viernes",
    "saturday|sabado",
    "sunday|domingo",
]
ORDINALS = [
    "first|primer[oa]?|1(er|r?[oa])",
    "second|segund[oa]|2[oa]",
    "third|tercer[oa]?|3(er|r?[oa])",
    "fourth|cuart[oa]|4[oa]",
]
_UNITS = {
    "day": "days?|dias?",
    "week": "weeks?|semanas?",
    "month": "months?|mes|meses",
    "quarter": "quarters?|trimestres?",
    "year": "years?|anos?|anio|ejercicio",
}
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_UNIT = f"({'|'.join(_UNITS.values())})"
_LAST = "(last|past|previous|prior|ultim[oa]s?|pasad[oa]s?|anterior(es)?)"
_NEXT = "(next|coming|following|proxim[oa]s?|siguientes?|que viene|entrante|within|dentro de)"
_THE = "( (the|el|la|los|dia))*"
_OF = "( (of|de|del))?"
_NTH = "( (st|nd|rd|th))?"


@dataclass(frozen=True)
class Period:
    """Both ends are included; a missing end is open."""

    start: date | None
    end: date | None


def mark_periods(sentence: Sentence, today: date, ahead: bool, day_first: bool) -> None:
    """`ahead` places a month or weekday that comes with no year in the near future rather than in the past."""

    def mark(pattern: str, read: Callable[[list[Token]], Period | None]) -> None:
        def possible(tokens: list[Token]) -> Period | None:
            try:
                return read(tokens)
            except (ValueError, OverflowError):  # 31 November: it is left to be marked as unclear
                return None

        sentence.mark(pattern, "@period", possible)

    for number, names in enumerate(MONTHS, 1):
        sentence.mark(names, "@month", number)
    sentence.mark("(in|of|for|from|since|and|to|until|about|@n) (?P<it>may)(?! i )", "@month", 5)
    sentence.mark(f"@month{_OF} (?P<it>@n)", "@year", _year)
    sentence.mark(f"@month @n{_NTH} (?P<it>@n)", "@year", _year)
    sentence.mark(
        "(?<!mas )(?<!menos )(?<!encima )(?<!debajo )(?<!mayores )(?<!menores )(?<!pasan )(?<!pasen )"
        "(in|en|of|de|del|for|from|during|durante|since|desde|year|ano|[qt][1-4]|trimestre|quarter) (?P<it>@n)"
        "(?! (@currency|a @n|to @n|o mas|or more))",
        "@year",
        _year,
    )
    sentence.mark("@n(?= (invoices|spend|spending|totals?)( |$))", "@year", _year)
    sentence.mark(f"@month{_OF} (?P<it>(this|este) (year|ano))", "@year", today.year)
    sentence.mark(f"@month{_OF} (?P<it>last year|ano pasado)", "@year", today.year - 1)

    codes = " ".join(sentence.values("@code"))
    if re.search(r"\b(1[3-9]|[23]\d)[-/.]\d\d?[-/.]\d", codes):
        day_first = True
    mark("(?<!invoice )(?<!factura )(?<!order )(?<!pedido )@code", partial(_written, today, day_first))

    sentence.mark("(?P<it>first|primero|uno) (of|de) @month", "@n", Decimal(1))
    month = f"@month({_OF} @year)?"
    dated = partial(_in_month, today, ahead)
    until = f"(to|and|through|until|al?|y|hasta){_THE}"
    mark(f"((from|between|del?|entre|desde){_THE} )?@n{_NTH} {until} @n{_NTH}{_OF} {month}", dated)
    mark(f"((from|between) )?@month @n{_NTH} {until} @n{_NTH}( @year)?(?!{_OF} @month)", dated)
    mark(f"@code{_OF} {month}|@month @code( @year)?", dated)
    mark(f"(?<!top )(?<!las )@n{_NTH}{_OF} {month}|@month( the)? @n{_NTH}( @year)?", dated)
    mark(f"({'|'.join(ORDINALS)}|last|ultima) (half|quincena|mitad|week|semana){_OF} {month}", dated)
    sentence.mark(f"(?<!top )(?<!las )@n{_NTH}{_OF} @month", "@unclear", sentence.typed)
    mark(f"((month|mes){_OF} )?{month}", dated)
    quarter = f"[qt][1-4]|[1-4]t|({'|'.join(ORDINALS)}) (quarter|trimestre)"
    mark(f"({quarter})({_OF} @year)?", partial(_quarter, today))
    mark("((year|ano) )?@year", lambda tokens: _whole("year", date(tokens[-1].value, 1, 1)))

    for words, days in {"today|hoy": 0, "anteayer": -2, "yesterday|ayer": -1, "tomorrow|manana": 1}.items():
        sentence.mark(words, "@period", _whole("day", today + timedelta(days)))
    for weekday, names in enumerate(WEEKDAYS):
        days = (weekday - today.weekday()) % 7 if ahead else -((today.weekday() - weekday) % 7)
        sentence.mark(names, "@period", _whole("day", today + timedelta(days)))
    sentence.mark("ytd|year to date|lo que (va|llevamos) del? ano", "@period", _whole("year", today))
    sentence.mark("lo que (va|llevamos) del? mes|month to date", "@period", _whole("month", today))
    month_end = "(fin|final|finales) del? mes|month end|end of( the| this)? month"
    sentence.mark(month_end, "@period", Period(None, _whole("month", today).end))
    sentence.mark(
        "(fin|final|finales) del? ano|year end|end of( the| this)? year",
        "@period",
        Period(None, date(today.year, 12, 31)),
    )
    relative = partial(_relative, today)
    mark(f"({_LAST}|{_NEXT})( @n)? {_UNIT}|(@n )?{_UNIT} ({_LAST}|{_NEXT})|@n ({_LAST}|{_NEXT}) {_UNIT}", relative)
    mark(f"(this|current|est[ea]|presente) {_UNIT}|{_UNIT} (actual|en curso)|del (mes|ano)|de la semana", relative)
    mark(f"@n {_UNIT} ago|hace @n {_UNIT}" + (f"|(in|en|a) @n {_UNIT}" if ahead else ""), relative)

    mark(f"(between|entre){_THE} @period (and|y){_THE} @period", _span)
    mark(f"((from|desde|del?){_THE} )?@period (to|through|until|till|al?|hasta){_THE} @period", _span)
    one = timedelta(1)
    mark(f"(since|desde|a partir del?|starting){_THE} @period", lambda tokens: Period(tokens[-1].value.start, None))
    mark(
        f"from{_THE} @period (on|onwards?)|@period en adelante",
        lambda t: Period(values_of(t, "@period")[0].start, None),
    )
    mark(f"(until|till|through|by|up to|hasta){_THE} @period", lambda tokens: Period(None, tokens[-1].value.end))
    mark(
        f"(after|later than|despues del?|posterior(es)? al?){_THE} @period",
        lambda tokens: Period(tokens[-1].value.end + one, None) if tokens[-1].value.end else None,
    )
    mark(
        f"(before|prior to|earlier than|older than|antes del?|anterior(es)? al?){_THE} @period",
        lambda tokens: Period(None, tokens[-1].value.start - one) if tokens[-1].value.start else tokens[-1].value,
    )


def _year(tokens: list[Token]) -> int | None:
    token = tokens[-1]
    # Four characters as typed: "2.000" is an amount.
    return int(token.value) if token.end - token.start == 4 and 2001 <= token.value <= 2099 else None


def _whole(unit: str, inside: date, shift: int = 0) -> Period:
    """The calendar day, week, month, quarter or year that is `shift` of them away from the one holding a date."""
    if unit in ("day", "week"):
        length = 1 if unit == "day" else 7
        start = inside + timedelta(shift * length - inside.weekday() % length)
        return Period(start, start + timedelta(length - 1))
    length = _MONTHS_IN[unit]
    start = _months_from(date(inside.year, inside.month - (inside.month - 1) % length, 1), shift * length)
    return Period(start, _months_from(start, length) - timedelta(1))


def _months_from(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def _written(today: date, day_first: bool, tokens: list[Token]) -> Period | None:
    text = tokens[0].value
    if found := re.fullmatch(r"(20\d\d)[-/](\d\d?)[-/](\d\d?)", text):
        return _whole("day", date(*map(int, found.groups())))
    if found := re.fullmatch(r"(?P<year>20\d\d)-(?P<month>\d\d)", text) or re.fullmatch(
        r"(?P<month>\d\d?)/(?P<year>20\d\d)", text
    ):
        return _whole("month", date(int(found["year"]), int(found["month"]), 1))
    if found := re.fullmatch(r"(\d\d?)[-/.](\d\d?)[-/.](?:20)?(\d\d)|(\d\d?)/(\d\d?)", text):
        first, second, *year = (int(part) for part in found.groups() if part)
        day, month = (first, second) if first > 12 or (day_first and second <= 12) else (second, first)
        return _whole("day", date(2000 + year[0] if year else today.year, month, day))
    return None


def _ordinal(tokens: list[Token]) -> int | None:
    return next((n for n, names in enumerate(ORDINALS, 1) if re.fullmatch(names, tokens[0].word)), None)


def _in_month(today: date, ahead: bool, tokens: list[Token]) -> Period | None:
    month = values_of(tokens, "@month")[0]
    latest = _months_from(today, 8) if ahead else today
    year = next(iter(values_of(tokens, "@year")), latest.year - (month > latest.month))
    last = monthrange(year, month)[1]
    days = [int(day) for day in values_of(tokens, "@n")]
    if codes := values_of(tokens, "@code"):
        if not re.fullmatch(r"\d\d?-\d\d?", codes[0]):
            return None
        days = [int(day) for day in codes[0].split("-")]
    elif len(tokens) > 1 and tokens[1].word in ("half", "quincena", "mitad"):
        days = [1, 15] if _ordinal(tokens) == 1 else [16, last]
    elif len(tokens) > 1 and tokens[1].word in ("week", "semana"):
        days = [nth * 7 - 6, nth * 7] if (nth := _ordinal(tokens)) else [last - 6, last]
    days = days or [1, last]
    return Period(date(year, month, days[0]), date(year, month, days[-1]))


def _quarter(today: date, tokens: list[Token]) -> Period:
    month = 3 * (_ordinal(tokens) or int(tokens[0].word.strip("qt"))) - 2
    year = next(iter(values_of(tokens, "@year")), today.year - (month > today.month))
    return _whole("quarter", date(year, month, 1))


def _relative(today: date, tokens: list[Token]) -> Period:
    words = " ".join(token.word for token in tokens)
    unit = next(unit for unit, names in _UNITS.items() if re.search(rf"\b({names})\b", words))
    counts = [int(count) for count in values_of(tokens, "@n")]
    if re.search(r"\b(ago|hace)\b", words):
        return _whole(unit, today, -counts[0])
    direction = -1 if re.search(rf"\b{_LAST}\b", words) else 1 if counts or re.search(_NEXT, words) else 0
    if not counts and unit == "day":
        counts = [7]  # "the next days"
    if not counts:
        return _whole(unit, today, direction)
    if unit in _MONTHS_IN:
        other = _months_from(today, direction * counts[0] * _MONTHS_IN[unit])
    else:
        other = today + timedelta(direction * counts[0] * (7 if unit == "week" else 1))
    return Period(min(today, other), max(today, other))


def _span(tokens: list[Token]) -> Period:
    first, last = values_of(tokens, "@period")
    if first.start and last.end and first.start > last.end:  # "from November to February"
        return Period(_months_from(first.start, -12), last.end)
    return Period(first.start, last.end)
