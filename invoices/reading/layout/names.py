"""The names of the vendor and the buyer."""

import re
from collections import Counter

from invoices.reading.knowledge import KnownVendor
from invoices.reading.layout.blocks import Blocks
from invoices.reading.layout.choice import Candidate, Found, choose
from invoices.reading.layout.kinds import TITLES
from invoices.reading.layout.paper import Paper, trimmed
from invoices.reading.layout.sheet import Cell, Label, Span, gap
from invoices.reading.layout.tax_ids import Parties
from invoices.reading.layout.vocabulary import SURE, key

_LEGAL_FORM = re.compile(
    r"(?<=\w)[ ,.]+(?:s\.? ?a\.? ?(?:p\.?i\.? |b\.? )?de c\.? ?v|s\.? de r\.? ?l\.?(?: de c\.? ?v)?|"
    r"gmbh(?: & co\.? kg)?|pvt\.? ?ltd|private limited|pty\.? ltd|e\.?i\.?r\.?l|s\.?a\.?r\.?l|s\.? ?coop|"
    r"s\.? ?[la]\.? ?[ulcsa]?|s\.?r\.?l|s\.?p\.?a|s\.c|c\.b|ltda?|lda|limited|limitada|llc|llp|plc|inc|"
    r"corp|corporation|co|ag|a\.g|kg|ug|ohg|gbr|e\.k|e\.v|b\.?v|n\.?v|eurl|sasu)"
    r"(?:\.|\b)(?![\w'’-]|\.\w)"
)
_SEPARATOR = re.compile(r" [-–|·•] | ?[|·•] ?")
_NOT_A_NAME = re.compile(
    r"@|:|www\.|https?:|\d{4}|^\d+[a-z]?,? |\d,|^\W*$|"
    r"\b(?:c/|calle|avda|av|avenida|jr|street|st|road|rd|ave|rue|via|plaza)\b.*\d|"
    r"(?:strasse|str|weg|straat|laan)\b|gracias|thank|\bpage\b|\bpagina\b"
)
_JOINING_WORD = re.compile(r"(?:^| )(?:de|del|y|e|and|of|und|et|&)$")
_DOMAIN = re.compile(r"(?:@|www\.|://)(?:www\.)?([a-z0-9-]{4,})\.")
_MOST_NAMES = 150
_BANK = re.compile(r"bank|banc[oa]|banque|sparkasse|caixa")
_PARTY_LABELS = ("vendor", "buyer", "delivery", "name", "third_party")


class Names:
    def __init__(self, paper: Paper, blocks: Blocks, parties: Parties, suggestions: dict[str, str]) -> None:
        self._paper, self._suggestions = paper, suggestions
        self._labelled = {
            link.value: link.label
            for link in paper.links(name_at, *_PARTY_LABELS)
            if link.label in blocks.headings or (link.label.means("name") and link.label.opens)
        }
        self._spans = [span for cell in paper.sheet.cells if _may_name(paper, cell) for span in _name_spans(cell)]
        del self._spans[_MOST_NAMES:]
        for span in (*self._labelled, *paper.places(suggestions.get("vendor_name", ""))):
            if len(self._spans) < 2 * _MOST_NAMES and not any(span.touches(other) for other in self._spans):
                self._spans.append(span)
        self._beside_id = {
            span: party
            for party, chosen in (("buyer", parties.buyer), ("vendor", parties.vendor))
            for tax_id in parties.ids
            if chosen and tax_id.value == chosen.value
            for span in self._leading(tax_id.span)
        }
        vendor_ids = (i.span for i in parties.ids if parties.vendor and i.value == parties.vendor.value)
        self._heads_vendor_block = next((self._block_head(span) for span in vendor_ids if span.row.depth < 0.4), None)
        self._sides = {span: blocks.party(span) for span in self._spans}

    def buyer(self) -> Found[str] | None:
        candidates = []
        for span in filter(self._is_buyers, self._spans):
            weight = self._sides[span][1]
            score = self._likeness(span) + weight + 0.3 * (span in self._beside_id) - span.row.depth
            sure = weight == SURE and _has_legal_form(span) and self._label(span) is not None
            candidates.append(Candidate(_text(self._paper, span), span, score, sure))
        return choose([c for c in candidates if c.score > 0.3], self._suggestions.get("buyer_name"))

    def vendor(self, known: KnownVendor | None, buyer: str | None) -> Found[str] | None:
        if known and (listed := _as_listed(self._paper, known)):
            return listed
        sheet = self._paper.sheet
        domains = {key(domain) for cell in sheet.cells for domain in _DOMAIN.findall(cell.folded)}
        mentions = Counter(_stem(span.text) for span in self._spans if span.row.page is sheet.rows[0].page)
        candidates = []
        for span in self._spans:
            party, weight = self._sides[span]
            if party == "third_party" or self._is_buyers(span):
                continue
            stem, depth = _stem(span.text), span.row.depth
            score = self._likeness(span) + 0.7 * weight + 0.5 * (span in self._beside_id)
            score += 0.5 * (span == self._heads_vendor_block) - 1.2 * self._is_addressed(span)
            score += min(0.7, max(0.0, span.cell.height / sheet.text_height - 1.05))
            score += max(0.0, 0.6 - 2 * depth) + 0.15 * (span.row.index == 0) + 0.15 * (mentions[stem] > 1)
            score += 0.5 * any(domain in stem or (len(stem) > 4 and stem in domain) for domain in domains)
            score -= 1.0 * bool(_BANK.search(span.folded)) + 1.5 * (buyer is not None and stem == _stem(buyer))
            sure = party == "vendor" and weight == SURE and _has_legal_form(span) and self._label(span) is not None
            candidates.append(Candidate(_text(self._paper, span), span, score, sure))
        best = max(candidates, key=lambda candidate: candidate.score, default=None)
        for candidate in candidates:
            if best and _spells_out(candidate, best):
                candidate.score = best.score + 0.1
        return choose([c for c in candidates if c.score > 0.25], self._suggestions.get("vendor_name"))

    def _is_buyers(self, span: Span) -> bool:
        return (self._sides[span][0] or self._beside_id.get(span)) == "buyer"

    def _label(self, span: Span) -> Label | None:
        return next((label for value, label in self._labelled.items() if value.touches(span)), None)

    def _likeness(self, span: Span) -> float:
        """How much it looks like a party's name, whichever party's."""
        legal, label = _has_legal_form(span), self._label(span)
        score = 0.8 * legal - 0.6 * (not span.legible) - 0.3 * (span.row.page is not self._paper.sheet.rows[0].page)
        if label:  # "Name:" low on the page is where somebody signs
            score += 0.9 * label.means(*_PARTY_LABELS) * (1 if self._sides[span][0] or span.row.depth < 0.25 else 0.2)
        if not legal:
            score -= 1.5 * ("@" in span.after.text[:40]) + 0.5 * (span.text.islower() or len(span.text.split()) > 5)
        return score

    def _is_addressed(self, span: Span) -> bool:
        """The line under it says for whose attention the letter is."""
        lower = self._paper.sheet.under(span, lines=1)
        return bool(lower and lower.opening and lower.opening.means("attention"))

    def _block_head(self, tax_id: Span) -> Span | None:
        """The first name in the lines that are set flush with the id."""
        cells = [tax_id.cell]
        while (above := self._paper.sheet.under(cells[-1].span, -1, 2)) and _aligned(above, tax_id.cell):
            cells.append(above)
        return next((span for span in self._spans if span.cell in cells), None)

    def _leading(self, tax_id: Span) -> list[Span]:
        """The names at the head of the lines that the id is in, up to the nearest with a legal form."""
        above = [
            span
            for span in self._spans
            if span.row.page is tax_id.row.page
            and -0.5 < (tax_id.cell.top - span.cell.top) / tax_id.cell.height < 8
            and gap(span.cell, tax_id.cell) < 0.06
        ]
        return [span for span in above if _has_legal_form(span)][-1:] or above


def _spells_out(name: Candidate[str], logo: Candidate[str]) -> bool:
    """A logo gives the name in short, or the brand that the company right under it trades as."""
    short, full = _stem(logo.value), _stem(name.value)
    if short == full:
        return len(name.value) > len(logo.value)
    if _has_legal_form(logo.span) or name.span.row.page is not logo.span.row.page or name.score < 0.5:
        return False
    if not _has_legal_form(name.span):
        return full.startswith(short) and len(logo.value.split()) == 1 and name.span.row is logo.span.row
    close_under = 0 < name.span.row.depth - logo.span.row.depth < 0.1 and name.span.row.index - logo.span.row.index < 6
    is_large = logo.span.cell.height > 1.3 * name.span.cell.height
    return (close_under and len(short) > 3 and short in full) or (
        close_under and is_large and _aligned(name.span.cell, logo.span.cell) and name.score > 0.9
    )


def _aligned(one: Cell, other: Cell) -> bool:
    left, right = one.left - other.left, one.right - other.right
    return min(abs(left), abs(right), abs(left + right) / 2) < max(one.height, other.height)


def _has_legal_form(span: Span) -> bool:
    return bool(_LEGAL_FORM.search(span.folded))


def name_at(span: Span) -> Span | None:
    span = trimmed(span)
    if any(
        label.start == span.start
        and _is_field_label(label.after)
        and label.means(*_PARTY_LABELS, *TITLES, "tax_id", "other_number", "invoice_number", "issue_date")
        for label in span.cell.labels
    ):
        return None
    return _cut(span)


def _is_field_label(rest: Span) -> bool:
    return not re.match(r" ?[^\W\d]|[^\W\d]", rest.text)


def _may_name(paper: Paper, cell: Cell) -> bool:
    if _LEGAL_FORM.search(cell.folded):
        return (
            not any(
                figure.looks_like_money for c in cell.row.cells if c is not cell for figure in paper.figures.in_cell(c)
            )
            or cell.row.depth < 0.3
            or cell.row.depth > 0.85
        )
    near_edge = cell.row.depth < 0.35 or cell.row.depth > 0.85
    return near_edge and cell.row.page is paper.sheet.rows[0].page and not paper.dates.within(cell.span)


def _name_spans(cell: Cell) -> list[Span]:
    edges = [0, *(edge for match in _SEPARATOR.finditer(cell.text) for edge in match.span()), len(cell.text)]
    spans = []
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        span = Span(cell, start, end)
        legal = _LEGAL_FORM.search(span.folded)
        opening = [label for label in cell.labels if start <= label.start < (start + legal.start() if legal else end)]
        for label in opening:
            if (
                label.means(*_PARTY_LABELS) == SURE and (label.start == start or len(label.key) > 5)
            ) or label.after.text.startswith(":"):
                span = trimmed(Span(cell, label.end, end))
                if not label.means(*_PARTY_LABELS):
                    span = span.part(0, 0)
        if not legal:
            titles = [label for label in opening if label.means(*TITLES, "copy") and label.end == end]
            span = Span(cell, span.start, max(span.start, titles[0].start)) if titles else span
            covered = sum(label.end - label.start for label in opening if label.touches(span))
            if (
                start
                or covered > 0.5 * len(span.text)
                or any(label.start == span.start and label.means(*TITLES) for label in opening)
                or ":" in span.text
            ):
                continue
        if name := _cut(span):
            spans.append(name)
    return spans


def _cut(span: Span) -> Span | None:
    """Up to the legal form, or else to the next label, separator or address."""
    span = trimmed(span)
    if legal := _LEGAL_FORM.search(span.folded):
        start = max(
            (
                m.end()
                for m in re.finditer(
                    r"(?:©|\(c\)|copyright) ?(?:\d{4} )?|\b(?:by|por|to|von|der|par) (?=[A-Z])",
                    span.text[: legal.start()],
                )
            ),
            default=0,
        )
        ends = [form.end() for form in _LEGAL_FORM.finditer(span.folded) if form.start() <= legal.end() + 1]
        place = re.match(r"(?: [A-ZÄÖÜ][^\W\d]+\.?){1,3}$", span.text[max(ends) :])  # "Kunden AG Mitte"
        labelled = any(label.start > span.start + max(ends) for label in span.cell.labels)
        span = span.part(start, max(ends) + (place.end() if place and not labelled else 0))
        if not span.text[:1].isupper() and len(span.text.split()) > 3:
            return None
    else:
        stops = [
            label.start
            for label in span.cell.labels
            if label.start > span.start and (label.means("tax_id") == SURE or label.after.text.startswith(":"))
        ]
        separator = _SEPARATOR.search(span.text)
        end = min([*stops, span.end, span.start + separator.start() if separator else span.end])
        span = span.part(0, len(span.cell.text[span.start : end].rstrip(" ,-(")))
    letters = sum(c.isalpha() for c in span.text)
    return (
        span
        if letters >= 3
        and sum(c.isdigit() for c in span.text) < 4
        and len(span.text.split()) <= 11
        and not _NOT_A_NAME.search(span.folded)
        else None
    )


def _text(paper: Paper, span: Span) -> str:
    """With the line above, where a long name runs over two."""
    cell, above = span.cell, paper.sheet.under(span, -1, 0.7)
    if not above or span.start or not _LEGAL_FORM.search(f"x {span.folded}") or _LEGAL_FORM.search(above.folded):
        return span.text
    alike = abs(above.height - cell.height) < 0.12 * cell.height and above.text.isupper() == span.text.isupper()
    unfinished = _JOINING_WORD.search(above.folded) or _JOINING_WORD.match(span.folded.split()[0])
    heading = any(label.means(*_PARTY_LABELS, *TITLES) for label in above.labels) or re.search(r"[\d:@]", above.text)
    continues = (
        unfinished
        or cell.height > 1.15 * paper.sheet.text_height
        or len(span.text.split()) < 3 < len(above.text.split()) + 1
    )
    if _aligned(above, cell) and alike and continues and not heading and _stem(above.text) not in key(span.text):
        return f"{above.text} {span.text}"
    return span.text


def _stem(name: str) -> str:
    return key(_LEGAL_FORM.sub("", name.lower()))


def _as_listed(paper: Paper, known: KnownVendor) -> Found[str] | None:
    for name in (known.name, _LEGAL_FORM.sub("", known.name.lower())):
        for span in paper.places(name):
            dotted = span.part(0, len(span.text) + span.after.text.startswith("."))
            return Found(dotted.text, dotted.evidence("vendor_list"))
    return None
