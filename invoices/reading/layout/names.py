"""The names of the vendor and the buyer."""

import re
from collections import Counter

from invoices.reading.knowledge import KnownVendor
from invoices.reading.layout.blocks import Blocks
from invoices.reading.layout.choice import Candidate, Found, choose
from invoices.reading.layout.kinds import TITLES
from invoices.reading.layout.paper import Paper, trimmed
from invoices.reading.layout.sheet import Cell, Span, gap
from invoices.reading.layout.tax_ids import Parties
from invoices.reading.layout.vocabulary import SURE, key

_LEGAL_FORM = re.compile(
    r"(?<=\w)[ ,.]+(?:s\.? ?a\.? ?(?:p\.?i\.? |b\.? )?de c\.? ?v|s\.? de r\.? ?l\.?(?: de c\.? ?v)?|gmbh(?: & co\.? kg)?|"
    r"pvt\.? ?ltd|private limited|pty\.? ltd|e\.?i\.?r\.?l|s\.?a\.?r\.?l|s\.? ?coop|s\.? ?[la]\.? ?[ulcsa]?|s\.?r\.?l|s\.?p\.?a|s\.c|"
    r"c\.b|ltda?|lda|limited|limitada|llc|llp|plc|inc|corp|corporation|co|ag|a\.g|kg|ug|ohg|gbr|e\.k|e\.v|b\.?v|n\.?v|eurl|sasu)"
    r"(?:\.|\b)(?![\w'’-]|\.\w)"
)
_SEPARATOR = re.compile(r" [-–|·•] | ?[|·•] ?")
_NOT_A_NAME = re.compile(
    r"@|www\.|https?:|\d{4}|^\d+[a-z]?,? |\d,|^\W*$|\b(?:c/|calle|avda|av|avenida|jr|street|st|road|rd|ave|rue|via|plaza)\b.*\d|"
    r"(?:strasse|str|weg|straat|laan)\b|gracias|thank|\bpage\b|\bpagina\b"
)
_JOINING_WORD = re.compile(r"(?:^| )(?:de|del|y|e|and|of|und|et|&)$")
_DOMAIN = re.compile(r"(?:@|www\.|://)(?:www\.)?([a-z0-9-]{4,})\.")
_BANK = re.compile(r"bank|banc[oa]|banque|sparkasse|caixa")
_PARTY_LABELS = ("vendor", "buyer", "delivery", "name", "third_party")


def names(
    paper: Paper, blocks: Blocks, parties: Parties, known: KnownVendor | None, suggestions: dict[str, str]
) -> tuple[Found[str] | None, Found[str] | None]:
    """The vendor's, then the buyer's."""
    sheet = paper.sheet
    spans = [span for cell in sheet.cells if _may_name(paper, cell) for span in _name_spans(cell)]
    headed = {
        link.value: link.label
        for link in paper.links(name_at, *_PARTY_LABELS)
        if link.label in blocks.headings or link.label.means("name") and link.label.opens
    }
    spans += [span for span in headed if not any(span.touches(other) for other in spans)]
    spans += [s for s in paper.places(suggestions.get("vendor_name", "")) if not any(s.touches(o) for o in spans)]
    domains = {key(domain) for cell in sheet.cells for domain in _DOMAIN.findall(cell.folded)}
    mentions = Counter(_stem(span.text) for span in spans if span.row.page is spans[0].row.page)
    id_spans = {
        party: [found.span for found in parties.ids if chosen and found.value == chosen.value]
        for party, chosen in (("vendor", parties.vendor), ("buyer", parties.buyer))
    }
    vendors, buyers = [], []
    for span in spans:
        label = next((label for value, label in headed.items() if value.touches(span)), None)
        party, weight = blocks.party(span)
        legal = bool(_LEGAL_FORM.search(span.folded))
        with_id = next(
            (name for name, places in id_spans.items() if any(_leads(span, place) for place in places)), None
        )
        named = label.means(*_PARTY_LABELS) * (1 if party or span.row.depth < 0.25 else 0.2) if label else 0
        base = (
            0.8 * legal
            + 0.9 * named
            - 0.6 * (not span.legible)
            - 1.5 * ("@" in span.after.text[:40] and not legal)
            - 0.3 * (span.row.page is not sheet.rows[0].page)
        )
        if party == "buyer" or (party is None and with_id == "buyer"):
            buyers.append(
                Candidate(
                    _text(paper, span),
                    span,
                    base + weight + 0.3 * (with_id == "buyer") - span.row.depth,
                    sure=bool(label) and weight == SURE and legal,
                )
            )
        elif party != "third_party":
            stem, size = _stem(span.text), span.cell.height / sheet.text_height
            score = base + 0.7 * weight + 0.5 * (with_id == "vendor") + min(0.7, max(0.0, size - 1.05))
            score += 0.5 * any(domain in stem or (len(stem) > 4 and stem in domain) for domain in domains)
            score += 0.15 * (mentions[stem] > 1) + (0.6 - 2 * span.row.depth if span.row.depth < 0.3 else 0)
            score += 0.15 * (span.row.index == 0) - 1.0 * bool(_BANK.search(span.folded))
            score -= 0.5 * (not legal and (span.text.islower() or len(span.text.split()) > 5))
            sure = legal and bool(label) and party == "vendor" and weight == SURE
            vendors.append(Candidate(_text(paper, span), span, score, sure=sure))
    buyer = choose([c for c in buyers if c.score > 0.3], suggestions.get("buyer_name"))
    if known and (listed := _as_listed(paper, known)):
        return listed, buyer
    for candidate in vendors:
        if buyer and _stem(candidate.value) == _stem(buyer.value):
            candidate.score -= 1.5
    return choose([c for c in vendors if c.score > 0.25], suggestions.get("vendor_name")), buyer


def name_at(span: Span) -> Span | None:
    span = trimmed(span)
    if any(
        label.start == span.start
        and _is_field_label(label.after)
        and label.means(*_PARTY_LABELS, "tax_id", "other_number", "invoice_number", "issue_date")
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
        span = span.part(start, max(ends))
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
    return span if letters >= 3 and len(span.text.split()) <= 11 and not _NOT_A_NAME.search(span.folded) else None


def _text(paper: Paper, span: Span) -> str:
    """With the line above, where a long name runs over two."""
    cell, above = span.cell, paper.sheet.under(span, -1, 0.7)
    if not above or span.start or not _LEGAL_FORM.search(f"x {span.folded}") or _LEGAL_FORM.search(above.folded):
        return span.text
    aligned = min(abs(above.left - cell.left), abs(above.left + above.right - cell.left - cell.right) / 2) < cell.height
    alike = abs(above.height - cell.height) < 0.12 * cell.height and above.text.isupper() == span.text.isupper()
    unfinished = _JOINING_WORD.search(above.folded) or _JOINING_WORD.match(span.folded.split()[0])
    heading = any(label.means(*_PARTY_LABELS, *TITLES) for label in above.labels) or re.search(r"[\d:@]", above.text)
    continues = (
        unfinished
        or cell.height > 1.15 * paper.sheet.text_height
        or len(span.text.split()) < 3 < len(above.text.split()) + 1
    )
    if aligned and alike and continues and not heading and _stem(above.text) not in key(span.text):
        return f"{above.text} {span.text}"
    return span.text


def _stem(name: str) -> str:
    return key(_LEGAL_FORM.sub("", name.lower()))


def _leads(name: Span, tax_id: Span) -> bool:
    """The name heads the lines that the id is in."""
    down = (tax_id.cell.top - name.cell.top) / tax_id.cell.height
    return name.row.page is tax_id.row.page and -0.5 < down < 8 and gap(name.cell, tax_id.cell) < 0.06


def _as_listed(paper: Paper, known: KnownVendor) -> Found[str] | None:
    for name in (known.name, _LEGAL_FORM.sub("", known.name.lower())):
        for span in paper.places(name):
            dotted = span.part(0, len(span.text) + span.after.text.startswith("."))
            return Found(dotted.text, dotted.evidence("vendor_list"))
    return None
