"""Finding the amounts, dates and identifiers in a text, however they are spelt."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

Day = tuple[int | None, int, int]
"""Year, if stated; month; day."""

_NUMBER_WORDS = {
    word: Decimal(value)
    for words in (
        "zero one two three four five six seven eight nine ten eleven twelve",
        "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce",
    )
    for value, word in enumerate(words.split())
} | {
    word: Decimal(value)
    for value, words in {
        15: "fifteen quince",
        20: "twenty veinte",
        30: "thirty treinta",
        60: "sixty sesenta",
        90: "ninety noventa",
        100: "hundred cien",
    }.items()
    for word in words.split()
}
_MONTHS = [
    "jan(?:uary)?|ene(?:ro)?",
    "feb(?:ruary|rero)?",
    "mar(?:ch|zo)?",
    "apr(?:il)?|abr(?:il)?",
    "mayo?",
    "jun(?:e|io)?",
    "jul(?:y|io)?",
    "aug(?:ust)?|ago(?:sto)?",
    "sep(?:t|tember|tiembre)?|set(?:iembre)?",
    "oct(?:ober|ubre)?",
    "nov(?:ember|iembre)?",
    "dec(?:ember)?|dic(?:iembre)?",
]
_MONTH = "|".join(_MONTHS)
_DAY = r"\d{1,2}(?:st|nd|rd|th)?(?![.,]?\d)"
_YEAR = r"(?:,?[ -](?:del?[ ])?(?:19|20)\d\d(?![.,]?\d))?"
_NUMBER = r"\d{1,3}(?:[ \u00a0\u202f']\d{3})+(?:[.,]\d+)?(?![\d/-])|\d+(?:[.,]\d+)*"
_FIGURE = re.compile(
    rf"""(?<![^\W_])(?:
        (?P<date>(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/]\d\d?[-/]\d\d(?:\d\d)?|\d\d?\.\d\d?\.\d{{4}})(?![\d-]))
      | (?P<worded>{_DAY}[ -](?:de[ ]|of[ ])?(?:{_MONTH})\b\.?{_YEAR}
                  |(?:{_MONTH})\b\.?[ ]{_DAY}{_YEAR})
      | (?:s/\.?|eur|usd|pen|mxn|x)?(?P<number>{_NUMBER})(?:[^\W\d_]{{1,8}}|x(?P<times>{_NUMBER}))?(?![-/]?[^\W_])
      | (?P<word>[^\W_]+(?:[-/][^\W_]+)*)
    )""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Figure:
    text: str
    start: int
    amounts: frozenset[Decimal] = frozenset()
    """More than one where the separators are ambiguous: `1.250`."""
    days: frozenset[Day] = frozenset()
    """With neither amounts nor days, it is an identifier."""


def plain(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)).lower()


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", plain(text))


def figures(text: str) -> Iterator[Figure]:
    for match in _FIGURE.finditer(text):
        if match["date"] or match["worded"]:
            yield Figure(match[0].rstrip("."), match.start(), days=frozenset(_days(match[0])))
        elif match["number"]:
            for name in ("number", "times") if match["times"] else ("number",):
                yield Figure(match[name], match.start(name), frozenset(_amounts(match[name])))
        elif any(character.isdigit() for character in match[0]):
            yield Figure(match[0], match.start())


def amounts_in(text: str) -> set[Decimal]:
    """Every amount that the text could be stating. Digits within an identifier are none."""
    found = {_NUMBER_WORDS[word] for word in words(text) if word in _NUMBER_WORDS}
    for figure in figures(text):
        found |= figure.amounts
        found |= {Decimal(year) for year, _, _ in figure.days if year}
        # "2 150.00" may be a quantity and a price, "10,20,30" a list, and "30-60" a range.
        if figure.amounts and " " in figure.text:
            parts = figure.text.split(" ", 1)
        elif not figure.amounts and not figure.days and re.fullmatch(r"[\d.,]+|\d{1,3}[-/]\d{1,3}", figure.text):
            parts = re.split("[,/-]", figure.text)
        else:
            continue
        found.update(amount for part in parts for amount in _amounts(part))
    return found


def _amounts(text: str) -> Iterator[Decimal]:
    digits = re.sub(r"[\s']", "", text)
    for group, point in (",.", ".,"):
        if re.fullmatch(rf"(\d+|[1-9]\d{{0,2}}([{group}]\d{{2,3}})*[{group}]\d{{3}})([{point}]\d+)?", digits):
            yield Decimal(digits.replace(group, "").replace(point, "."))


def _days(text: str) -> Iterator[Day]:
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    named = [n for n, month in enumerate(_MONTHS, 1) if re.search(rf"\b(?:{month})\b", text, re.IGNORECASE)]
    if named:
        yield numbers[1] if len(numbers) > 1 else None, named[0], numbers[0]
    elif numbers[0] > 31:
        yield numbers[0], numbers[1], numbers[2]
    else:
        year = numbers[2] + 2000 * (numbers[2] < 100)
        yield from ((year, numbers[1], numbers[0]), (year, numbers[0], numbers[1]))


@lru_cache(maxsize=1024)
def identifier_pattern(identifier: str) -> re.Pattern[str] | None:
    """Matches the whole identifier in `plain` text, whatever its punctuation and zero padding."""
    runs = re.findall(r"\d+|[^\W\d_]+", plain(identifier))
    if not runs:
        return None
    # Tax ids and accounts are printed in groups, and with or without their country.
    long = sum(map(len, runs)) >= 8
    gap, country = (r"[ ./-]?", "(?:[a-z]{2}-?)?") if long else ("", "")
    parts = ("0*" + gap.join(run.lstrip("0") or "0") if run.isdigit() else gap.join(run) for run in runs)
    body = next(parts)
    for before, run, part in zip(runs, runs[1:], parts, strict=False):
        body += (r"[\W_]{1,3}" if before.isdigit() and run.isdigit() and not long else r"[\W_]{0,3}") + part
    return re.compile(rf"(?<![^\W_])(?<!\d[-/.,])(?<![a-z]-){country}{body}(?![^\W_]|[-/.,]\d)")
