"""From a turn's words, and the turns before it, to a question."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property

from agent.language import language
from invoices.books.names import fold
from workspace.router import followups
from workspace.router.arithmetic import calculation
from workspace.router.commands import command, parts, search_terms
from workspace.router.marks import INVOICE, marked
from workspace.router.pasted import looks_pasted
from workspace.router.periods import Period
from workspace.router.question import Filters, Question
from workspace.router.sentence import Sentence
from workspace.router.turn import Turn
from workspace.router.vocabulary import BOOK_INTENTS, phrases, vocabulary

LONGEST_QUESTION = 600
STATUSES = ("APPROVE", "FLAG_FOR_AUDIT", "REJECT")
_NOT = "(not|no|non|never|nunca|\\w+nt|except|excluding|exclude|without|other than|apart from|excepto|salvo|sin|excluyendo|quitando)"
_BETWEEN = "( (the|been|yet|get|got|were|was|are|is|from|in|for|counting|be|contar|las|los|la|de|en|se|han|ha|sido|fueron|estan|esten|son|sean|ones|invoices|facturas))*"
_BECAUSE = re.compile(
    r"\b(?:because|since|as|reason|porque|ya que|pues|motivo|raz[oó]n)\b[\s:,]*|[:,;—]\s+|\s-\s", re.IGNORECASE
)


@dataclass
class Reader:
    classify: Callable[[str], str | None]
    load_vendor_names: Callable[[], list[str]]
    today: date

    @cached_property
    def vendor_names(self) -> list[str]:
        return self.load_vendor_names()

    def read(self, turn: Turn) -> Question:
        text = turn.typed
        ordered = command(text)
        if ordered and ordered.intent not in ("approve", "reject"):
            return ordered
        if looks_pasted(text):
            return Question("pasted", text)
        if ordered:
            return self._resolution(ordered, turn)
        if calculation(text, language(), followups.figures(turn)):
            return Question("calculate", text)
        if len(text) > LONGEST_QUESTION:
            return Question("generate")
        if "web_search" in turn.tools and "list_invoices" not in turn.tools:
            small_talk = self._alone(text).intent if len(text.split()) < 5 else None
            return Question(
                small_talk if small_talk in ("greeting", "thanks", "help") else "search", search_terms(text)
            )
        question = self._alone(text)
        return followups.resolved(question, turn, self._earlier) if turn.previous else question

    def _earlier(self, turn: Turn) -> Question:
        if turn.attachments:
            return Question("explain")
        for part in parts(turn.typed)[:-1]:
            turn = replace(turn, previous=replace(turn, typed=part))
        return self.read(replace(turn, typed=(parts(turn.typed) or [""])[-1]))

    def _resolution(self, ordered: Question, turn: Turn) -> Question:
        target, *reason = _BECAUSE.split(ordered.subject[:LONGEST_QUESTION], maxsplit=1)
        sentence, _ = marked(f"invoice {target}", language(), self.vendor_names, self.today)
        named = Question(ordered.intent, "".join(reason).strip() or turn.typed, _filters(sentence))
        if invoices := tuple(sentence.values("@invoice")):
            return replace(named, invoices=invoices)
        if named.filters.stated() or sentence.has("@sort|all|every\\w*|tod[oa]s?"):
            return named
        shown = followups.pointed_at(turn)
        return followups.about(named, shown) if len(shown) == 1 else named

    def _alone(self, text: str) -> Question:
        sentence, mentions = marked(text, language(), self.vendor_names, self.today)
        cues = {cue for cue, patterns in phrases()["cue"].items() if any(map(sentence.has, patterns))}
        cues |= {*sentence.values("@due"), *(["asks"] if "?" in text else [])}
        words = [token.word for token in sentence.tokens]
        if not set(words) & vocabulary().subjects and len([word for word in words if word[0] != "@"]) < 4:
            cues.add("terse")
        intent = _settled(self.classify(str(sentence)) if words else "help", sentence, cues, mentions.strange_words())
        if intent not in BOOK_INTENTS:
            subject = search_terms(text) if intent == "search" else text
            return Question(intent, subject, Filters(tuple(sentence.values("@vendor"))), cues=frozenset(cues))
        mentions.mark_unknown()
        filters = _filters(sentence)
        if excluded := _exclusion(sentence):
            return Question("unclear", ignored=(excluded,))
        if "overdue" in cues and not filters.periods:
            filters = replace(filters, periods=(Period(None, self.today - timedelta(1)),))
        by, (sort, limit) = _grouping(sentence, cues), _ranking(sentence)
        if sentence.has(r"@month|@year"):
            return Question("unclear", ignored=(text,))
        unread = [sentence.typed([token]) for token in sentence.tokens if token.word == "@n"]
        ignored = (*mentions.strange_words(), *unread)
        invoices = tuple(sentence.values("@invoice"))
        intent = "spend" if by and intent in ("list", "vendor", "overview", "explain") and not invoices else intent
        return Question(intent, text, filters, invoices, sort, limit, by, frozenset(cues), ignored)


def _settled(guess: str | None, sentence: Sentence, cues: set[str], strange: list[str]) -> str:
    """Some marks leave no doubt, whatever the sentence resembles."""
    if guess in ("generate", "change") and (strange or not sentence.has("@invoice|@order|@status|@reason")):
        return guess
    if sentence.has("@invoice"):
        return "followup" if guess == "followup" else "explain"
    if sentence.has("@order"):
        return "list" if guess == "list" and sentence.has("@status|@reason|@kind") else "orders"
    if sentence.has("@due"):
        return "due"
    if cues & {"unbilled", "unreceived"} or (
        "order" in cues and cues & {"open", "closed"} and not sentence.has(f"({INVOICE})s?")
    ):
        return "orders"
    if guess not in BOOK_INTENTS and sentence.has("@status|@reason|@kind|@by") and not strange:
        return "list"
    if guess == "vendor" and sentence.has("@status|@reason|@kind|@amount|@sort|@period") and "history" not in cues:
        return "list"
    return guess or "unsure"


def _filters(sentence: Sentence) -> Filters:
    statuses, kinds = sentence.values("@status"), sentence.values("@kind")
    if sentence.has(f"{_NOT}{_BETWEEN} @status"):
        statuses = [status for status in STATUSES if status not in statuses]
    kind = "invoice" if sentence.has(f"{_NOT}{_BETWEEN} @kind") else next(iter(kinds), None)
    bounds = sentence.values("@amount")
    low, high = ([each[side] for each in bounds if each[side] is not None] for side in (0, 1))
    return Filters(
        vendors=tuple(sentence.values("@vendor")),
        periods=tuple(sentence.values("@period")),
        statuses=tuple(statuses),
        reasons=tuple(dict.fromkeys(code for codes in sentence.values("@reason") for code in codes.split("|"))),
        kind=kind,
        currencies=tuple(sentence.values("@currency")),
        amounts=(max(low, default=None), min(high, default=None)) if bounds else None,
        orders=tuple(sentence.values("@order")),
    )


def _exclusion(sentence: Sentence) -> str | None:
    """The words of an "except…" that the tools cannot express. Read as a plain filter, it would mean its opposite."""
    sentence.mark(f"(?<!^no ){_NOT}{_BETWEEN} (@vendor|@period|@currency|@reason|@amount)", "@except", sentence.typed)
    return next(iter(sentence.values("@except")), None)


def _grouping(sentence: Sentence, cues: set[str]) -> str | None:
    if stated := sentence.values("@by"):
        return str(stated[0])
    vendor = "(vendors?|suppliers?|company|proveedor(es)?|empresa)"
    ranked = sentence.has(f"@sort (@n )?{vendor}|{vendor} @sort")
    which = sentence.has(f"who|whom|quien(es)?|(which|what|que|cual(es)?|el|the)( \\w+){{0,3}} {vendor}")
    if ranked or (
        which
        and sentence.has(
            "most|more|fewest|mas|menos|(the )?@sort(?! (@n )?(invoice|bill|factura|one))$|@sort (spend|total|gasto|amount)"
        )
    ):
        return None if sentence.has("(factura|invoice|bill) @sort") else "vendor"
    if which and "money" in cues and sentence.has("@sort") and not sentence.has(INVOICE):
        return "vendor"
    return None


def _ranking(sentence: Sentence) -> tuple[str | None, int | None]:
    things = (
        "(invoices|bills|documents|ones|vendors|suppliers|facturas|comprobantes|documentos|proveedores|@kind|@status)"
    )
    sentence.mark(f"@sort (?P<it>@n)", "@limit", lambda tokens: int(tokens[0].value) or None)
    sentence.mark(f"(?P<it>@n)(?= (@sort|{things})( |$))", "@limit", lambda tokens: int(tokens[0].value) or None)
    sorts = [token for token in sentence.tokens if token.word == "@sort"]
    limit = next(iter(sentence.values("@limit")), None)
    if not sorts:
        return None, limit
    # In "top 3 latest", "top" only says how many.
    sort = next((token for token in sorts if fold(sentence.typed([token])) != "top"), sorts[0])
    typed = fold(sentence.typed([sort]))
    if re.match("by |por ", typed) or sentence.has("sort(ed)?|ordenad[oa]s|ordena"):
        return sort.value, limit
    several = sentence.has("invoices|bills|ones|vendors|suppliers|las|los|are") or typed in ("top", "recent")
    one = sentence.has(
        "@sort (invoice|bill|one|vendor|supplier|factura|proveedor)|la (factura )?@sort|(is|was|es|fue) (the|la|el)"
    )
    return sort.value, limit or (5 if (several or re.search("[aeo]s$", typed)) and not one else 1)
