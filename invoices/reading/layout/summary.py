"""The figures outside the table of lines, each with the label that says what it is."""

import re
from dataclasses import dataclass
from decimal import Decimal
from itertools import permutations

from invoices.reading.layout.columns import Column
from invoices.reading.layout.figures import Figure
from invoices.reading.layout.paper import Paper
from invoices.reading.layout.sheet import Cell, Label, Row, Span, gap
from invoices.reading.layout.table import Table
from invoices.reading.layout.vocabulary import SURE

# Where a label has several of these, as "Total IVA retenido" has, the earliest here is what it means.
ROLES = (
    "carried", "exchange_rate", "detraction", "other_amount", "withholding", "rounding", "discount", "prepaid",
    "exempt", "net", "all_tax", "tax", "charge", "payable", "subtotal", "total",
)  # fmt: skip
_HIGHEST_RATE = 35
_ADDED = re.compile(r"(?:\b(?:in[ck]l\w*|mas|plus|zzgl|davon|dont|waarvan)\.?|\+) ?$")


@dataclass(eq=False)
class Sum:
    figure: Figure
    role: str | None = None
    weight: float = 0.0
    """1 for a sure label with no unknown word in it."""
    name: str | None = None
    rate: Decimal | None = None
    base: "Sum | None" = None
    """What the rate is taken of, where the row shows it."""
    column: Label | None = None
    """Its label, if that stands above it."""
    wording: Span | None = None
    """The words before it."""
    included: bool = False
    """Labelled only "VAT included", which may be the total or the tax in it."""

    @property
    def value(self) -> Decimal:
        return self.figure.value

    @property
    def called(self) -> str:
        """The name of its tax, or else how its label starts."""
        words = self.column or self.wording
        taxes = (
            [label.key for label in words.cell.labels if label.touches(words) and label.means("tax")] if words else []
        )
        return taxes[0] if taxes and self.role == "tax" else (self.name or "").lower()[:4]

    @property
    def is_one_tax(self) -> bool:
        """`Total VAT 20%` is one among several, however it is worded."""
        return self.role == "tax" or (self.role == "all_tax" and self.rate is not None)


def sums(paper: Paper, table: Table) -> list[Sum]:
    found: list[Sum] = []
    for row in paper.sheet.rows:
        if row not in table.rows and (figures := paper.figures.in_row(row)):
            found += _row_sums(paper, row, figures, table)
    _favour_column_totals(found)
    _name_by_place(found)
    return [
        *found,
        *(Sum(e.figure, "tax", 0.6 * e.weight, e.name, e.rate) for e in found if e.role == "total" and e.included),
    ]


def _name_by_place(found: list[Sum]) -> None:
    """Whatever stands in line between a subtotal and the total is a discount or a charge, by its sign."""
    first = next((entry for entry in found if entry.role in ("subtotal", "net") and not entry.column), None)
    last = next((entry for entry in reversed(found) if entry.role in ("total", "payable") and not entry.column), None)
    if not first or not last or not 0 < last.figure.span.row.index - first.figure.span.row.index < 12:
        return
    for entry in found[found.index(first) + 1 : found.index(last)]:
        if entry.weight < 0.4 and entry.wording and gap(entry.figure.span, last.figure.span) < 0:
            entry.role = "discount" if (entry.value < 0) != (last.value < 0) else entry.role or "charge"
            entry.name = entry.wording.text.strip(" :")


def _favour_column_totals(found: list[Sum]) -> None:
    """In a table with a row for each tax rate, a last row that adds up the others is the one that counts."""
    columns: dict[Label, list[Sum]] = {}
    for entry in found:
        if entry.column:
            columns.setdefault(entry.column, []).append(entry)
    for *parts, last in columns.values():
        if len(parts) > 1 and sum(part.value for part in parts) == last.value:
            for part in parts:
                part.weight *= 0.6


def _row_sums(paper: Paper, row: Row, figures: list[Figure], table: Table) -> list[Sum]:
    found: list[Sum] = []
    for figure in figures:
        wording = _wording_before(paper, figure)
        role, weight = _role(wording) if wording else (None, 0.0)
        if _tax_follows(paper, figure):
            role, weight, wording = "tax", 0.7, None
        entry = Sum(figure, role, weight, wording.text.strip(" :") if wording and role else None, wording=wording)
        entry.included = (
            role == "total" and wording is not None and not any(label.means("total") for label in wording.cell.labels)
        )
        has_own_label = role and wording and wording.text.rstrip().endswith(":") and figure is figures[-1]
        has_own_label = has_own_label and not any(e.wording and wording and e.wording.touches(wording) for e in found)
        if (not figure.span.cell.span.has_words or figure.currency) and not has_own_label:
            head = _heading_above(paper, figure, table.rows)
            last = figure is figures[-1] or figures[figures.index(figure) + 1].span.cell.span.has_words
            if head and (not role or len(figures) > 1) and (above := _role(head))[0]:
                generic = above[0] in ("total", "subtotal") and role and (last or role not in ("total", "subtotal"))
                if not generic:
                    entry = Sum(
                        figure,
                        *above,
                        head.text,
                        column=next(label for label in head.cell.labels if label.touches(head)),
                    )
                    if "%" in head.text and not any(f.percent for f in paper.figures.in_cell(head.cell)):
                        entry.role = "rate"
                    entry.rate = next(
                        (f.value for f in paper.figures.in_cell(head.cell) if f.percent and f.span.touches(head)), None
                    )
        found.append(entry)
    if table.items and 0 < row.index - table.items[-1].row.index < 6:
        _name_by_columns(found, table.columns)
    _pair_rates(found)
    for entry, following in zip(found, [*found[1:], None], strict=True):
        if (
            entry.role
            and not entry.column
            and following
            and _share_label(entry, following)
            and not following.figure.percent
            and not following.column
            and (following.figure.looks_like_money or not entry.figure.looks_like_money)
        ):
            entry.weight *= 0.3  # of several figures after one label, the last is its value
    return [entry for entry in found if not entry.figure.percent and entry.role != "rate" and _is_amount(entry)]


def _tax_follows(paper: Paper, figure: Figure) -> bool:
    """As in `41.70 (includes 2.73 VAT)` and `más 25,20 € de IVA`."""
    span = figure.span
    label = next((label for label in span.cell.labels if label.start >= span.end), None)
    if not label or not figure.looks_like_money or label.means("tax") < SURE:
        return False
    is_last = not any(f.looks_like_money and f.span.start > span.start for f in paper.figures.in_cell(span.cell))
    adjoins = span.cell.folded[span.end : label.start].strip() in ("", "de", "of", "en")
    return is_last and adjoins and bool(_ADDED.search(span.before.folded) or label.after.text == ")")


def _name_by_columns(row: list[Sum], columns: list[Column]) -> None:
    """A row of totals right under the lines adds up each of their columns."""
    totals = [e for e in row if e.role in ("total", "subtotal") and not e.column and e.figure.looks_like_money]
    if len(totals) < 2 or not columns:
        return
    for entry in totals:
        span = entry.figure.span
        column = min(columns, key=lambda c: max(span.left, c.left) - min(span.right, c.right))
        entry.wording, entry.name = None, column.text
        if column.role in ("tax", "discount"):
            entry.role = column.role
        elif entry is not totals[-1]:
            entry.role, entry.weight = "subtotal", 0.9 * entry.weight


def _share_label(one: Sum, other: Sum) -> bool:
    return bool(one.wording and other.wording and one.wording.touches(other.wording))


def _is_amount(entry: Sum) -> bool:
    figure = entry.figure
    if figure.looks_like_money:
        return True
    alone = not re.search(r"\d", figure.span.before.text.split(":")[-1].split("%")[-1] + figure.span.after.text)
    return (
        entry.weight > 0.7 * (not entry.column)
        and alone
        and not figure.span.after.has_words
        and abs(figure.value) < 10**9
        and figure.decimals < 5
    )


def _wording_before(paper: Paper, figure: Figure) -> Span | None:
    """The words to the left of the figure, passing over other figures and currency signs."""
    span: Span | None = figure.span.before
    for _ in range(12):
        if span is None:
            return None
        cell = span.cell
        labels = [
            label for label in cell.labels if label.end <= span.end and label.means(*ROLES, "with_tax", "without_tax")
        ]
        if labels:
            earlier = [
                f.span.end for f in paper.figures.in_cell(cell) if f.looks_like_money and f.span.end <= labels[-1].start
            ]
            return Span(cell, max(earlier, default=0), span.end)
        if _unknown_words(span) and not (len(span.text) < 6 and span.text.isupper()):
            above = paper.sheet.under(span, -1, 0.6)  # a label wrapped over two lines
            wrapped = above and above.labels and not paper.figures.in_row(above.row)
            return above.span if above and wrapped and span.text[0].islower() else _second_line(paper, span) or span
        left = paper.sheet.beside(cell, -1)
        if not left and cell is not figure.span.cell:
            return _second_line(paper, span)
        span = left.span if left else None
    return None


def _second_line(paper: Paper, first: Span) -> Span | None:
    """The rest of a wrapped label, where the figure is level with its first line."""
    lower = paper.sheet.under(first, lines=0.6)
    if not lower or len(lower.row.cells) > 1 or paper.figures.in_row(lower.row) or len(lower.words) > 3:
        return None
    return lower.span if lower.opening and lower.opening.means(*ROLES) == SURE else None


def _unknown_words(span: Span) -> int:
    words = [word for word in span.words() if sum(c.isalpha() for c in word.text) > 3]
    return sum(not any(word.touches(label) for label in span.cell.labels) for word in words)


def _role(wording: Span) -> tuple[str | None, float]:
    labels = [label for label in wording.cell.labels if label.touches(wording)]
    meant = {role: weight for role in ROLES if (weight := max((label.means(role) for label in labels), default=0))}
    sure = [role for role, weight in meant.items() if weight == SURE] or list(meant)
    taxed, untaxed = (any(label.means(meaning) for label in labels) for meaning in ("with_tax", "without_tax"))
    role = sure[0] if sure else None
    if role == "net" and "tax" in sure and labels[0].means("tax"):
        role = "tax"  # "IVA 21% sobre base"
    elif role == "tax" and labels[0].means("subtotal") == SURE:
        role = "net"  # "Subtotal IVA 21%"
    elif role in ("tax", "all_tax") and (taxed or untaxed):
        role = "total" if "total" in sure or "subtotal" in sure else None  # "Total incl. 19% VAT"
    elif role in ("withholding", "discount") and labels[0].means("net", "subtotal", "payable") == SURE:
        role = next(name for name in ROLES if labels[0].means(name))  # "Subtotal con descuento"
    if role in (None, "total", "subtotal") and (taxed or untaxed):
        return "total" if taxed else "net", (SURE if role else 0.7) / (1 + 0.25 * _unknown_words(wording))
    if role is None:
        return None, 0.0
    unknown = _unknown_words(wording) + sum(
        bool(label.means("other_number", "tax_id", "account")) and not label.means(*ROLES) for label in labels
    )
    return (role, meant.get(role, SURE) / (1 + 0.35 * unknown)) if unknown < 7 else (None, 0.0)


def _heading_above(paper: Paper, figure: Figure, table_rows: set[Row]) -> Span | None:
    """Climbs a column of figures to the label at its top."""
    below = figure.span.cell
    for row in paper.sheet.rows_from(figure.span.row, -1, 12 * below.height):
        if row in table_rows or below.top - row.bottom > 3.5 * below.height:
            return None
        cell = min(row.cells, key=lambda cell: gap(figure.span, cell))
        figures = [f for f in paper.figures.in_cell(cell) if not f.percent]
        if gap(figure.span, cell) > (0 if figures else 3 * below.height):
            continue
        if not figures and cell.span.has_words:
            beside = paper.sheet.beside(cell)
            has_own = beside and paper.figures.in_cell(beside) and not beside.span.has_words
            return None if has_own else _head_over(cell, figure)
        if cell.labels:
            return None
        below = cell
    return None


def _head_over(cell: Cell, figure: Figure) -> Span:
    """Headings set close together share a cell; three or more labels in one are taken apart."""
    labels = [label for label in cell.labels if label.means(*ROLES)]
    return min(labels, key=lambda label: gap(label, figure.span)) if len(labels) > 2 else cell.span


def _pair_rates(row: list[Sum]) -> None:
    """Finds the rate of each amount, and its base where base × rate gives the amount."""
    rates = [e for e in row if 0 <= e.value <= _HIGHEST_RATE and (e.figure.percent or not e.figure.currency)]
    for entry in row:
        before = [rate for rate in row if rate.figure.percent and rate.figure.span.left < entry.figure.span.left]
        if (
            before
            and entry.role
            and not entry.figure.percent
            and (
                entry.column
                or _share_label(before[-1], entry)
                or (entry.wording and entry.wording.touches(before[-1].figure.span))
            )
        ):
            entry.rate = entry.rate if entry.rate is not None else abs(before[-1].value)
    amounts = [entry for entry in row if not entry.figure.percent and entry.role != "rate"][:8]
    for base, amount in permutations(amounts, 2):
        for rate in rates:
            if (
                rate is base
                or rate is amount
                or not amount.value
                or not amount.figure.looks_like_money
                or (abs(base.value) <= rate.value and not rate.figure.percent and rate.role != "rate")
            ):
                continue
            slack = Decimal("0.02") if amount.figure.decimals else Decimal(1)
            if rate.value and abs(abs(base.value) * rate.value / 100 - abs(amount.value)) <= slack and not amount.base:
                amount.rate, amount.base = rate.value, base
                if amount.role in (None, "net", "subtotal", "total") and (
                    rate.figure.percent or rate.role or base.role
                ):
                    amount.role, amount.weight = "tax", 0.8
                if amount.role in ("tax", "all_tax") and base.role in (None, "tax", "all_tax", "subtotal"):
                    base.role, base.weight = "net", 0.8
                if not rate.figure.percent:
                    rate.role = "rate"
