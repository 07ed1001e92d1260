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
from workspace.router.question import Filters, Guess, Question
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
    classify: Callable[[str, bool], Guess]
    """Given a masked sentence, and whether embeddings are worth waiting for."""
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
        cues = _cues(sentence)
        if not sentence.tokens:
            return Question("help")
        evident = _self_evident(sentence, mentions.strange_words())
        guess = self.classify(str(sentence), not evident)
        intent = _settled(guess.intent, sentence, cues, mentions.strange_words())
        cues |= set() if guess.sure or evident else {"doubtful"}
        if intent not in BOOK_INTENTS:
            subject = search_terms(text) if intent == "search" else text
            return Question(intent, subject, Filters(tuple(sentence.values("@vendor"))), cues=frozenset(cues))
        if not sentence.has("@invoice|@order"):
            mentions.mark_unknown()
        filters = _filters(sentence)
        sentence.mark(f"{_NOT}{_BETWEEN} (@status|@kind)", "@status")
        # Read as a plain filter, an exclusion would mean its opposite.
        sentence.mark(f"{_NOT}{_BETWEEN} (@vendor|@period|@currency|@reason|@amount)", "@unclear", sentence.typed)
        if unclear := sentence.values("@unclear"):
            return Question("unclear", ignored=(unclear[0],))
        if "overdue" in cues and not filters.periods:
            filters = replace(filters, periods=(Period(None, self.today - timedelta(1)),))
        by, (sort, limit) = _grouping(sentence, cues), _ranking(sentence)
        invoices = tuple(sentence.values("@invoice"))
        if by and intent in ("list", "vendor", "overview", "explain") and not invoices:
            intent = "spend"
        question = Question(intent, text, filters, invoices, sort, limit, by, frozenset(cues))
        return question if invoices or filters.orders else _owning_up(question, sentence, mentions.strange_words())


def _cues(sentence: Sentence) -> set[str]:
    cues = {cue for cue, patterns in phrases()["cue"].items() if any(map(sentence.has, patterns))}
    cues |= {*sentence.values("@due"), *(["asks"] if "?" in sentence.text else [])}
    words = [token.word for token in sentence.tokens if token.word[0] != "@"]
    return cues | {"terse"} if len(words) < 4 and not vocabulary().subjects.intersection(words) else cues


def _self_evident(sentence: Sentence, strange: list[str]) -> bool:
    """Whether `_settled` will make it a question on the books, so that embeddings have nothing to add."""
    return sentence.has("@invoice|@order|@due") or (not strange and sentence.has("@status|@reason|@kind|@amount|@by"))


def _settled(guess: str | None, sentence: Sentence, cues: set[str], strange: list[str]) -> str:
    """Some marks leave no doubt, whatever the sentence resembles."""
    if guess == "generate" and (strange or not sentence.has("@invoice|@order|@status|@reason")):
        return guess
    if guess == "change" and not sentence.has(
        "^(what|which|who|why|how|is|was|did|has|que|cual\\w*|quien|por|cuant\\w+)"
    ):
        return guess
    if sentence.has("@invoice"):
        return "followup" if guess == "followup" else "explain"
    if sentence.has("@order"):
        return "list" if guess == "list" and sentence.has("@status|@reason|@kind") else "orders"
    if sentence.has("@due"):
        return "due"
    if cues & {"unbilled", "unreceived"} or ("order" in cues and cues & {"open", "closed"} and "noun" not in cues):
        return "orders"
    narrowed = sentence.has("@status|@reason|@kind|@amount|@by")
    by_cues = "spend" if "money" in cues and "count" not in cues else "list"
    if guess == "orders" and "order" not in cues and narrowed:
        return by_cues
    if guess == "vendor" and (narrowed or sentence.has("@sort|@period")) and "history" not in cues:
        return by_cues
    if (
        guess in ("list", "spend")
        and "bank" in cues
        and sentence.has("@vendor")
        and not narrowed
        and "noun" not in cues
    ):
        return "vendor"
    if guess in ("vendor", "followup") and "noun" in cues and not cues & {"history", "continues", "refers_back"}:
        return by_cues
    if guess in BOOK_INTENTS:
        return guess
    if not strange and (
        narrowed or (sentence.has("@vendor|@period") and cues & {"count", "money", "noun"} and guess != "recall")
    ):
        return by_cues
    if (
        guess in (None, "change", "search")
        and (cues & {"noun"} or sentence.has("@status|spen[dt]\\w*|gast\\w+"))
        and (narrowed or sentence.has("@vendor|@period|@sort") or not guess)
    ):
        return by_cues
    return "unsure" if guess in (None, "change") else guess


def _owning_up(question: Question, sentence: Sentence, strange: list[str]) -> Question:
    """Nothing that could narrow a question is dropped in silence."""
    loaded = vocabulary().loaded if question.intent in ("list", "spend") and not question.by else ()
    left = [token for token in sentence.tokens if token.word in loaded or token.word in ("@n", "@month", "@year")]
    ignored = tuple(dict.fromkeys([*strange, *(sentence.typed([token]) for token in left)]))
    noun = next((token for token in sentence.tokens if re.fullmatch(f"({INVOICE})s?", token.word)), None)
    qualifiers = [word for word in ignored if noun and word in sentence.text[noun.end :]]
    if qualifiers and question.intent == "list" and not (question.filters.stated() or question.sort):
        # They were its only condition, so the answer would be every invoice.
        return replace(question, intent="unclear", ignored=(" ".join(qualifiers),))
    return replace(question, ignored=ignored)


def _filters(sentence: Sentence) -> Filters:
    statuses = list(dict.fromkeys(status for each in sentence.values("@status") for status in each.split("|")))
    kinds = sentence.values("@kind")
    if sentence.has(f"{_NOT}{_BETWEEN} @status"):
        statuses = [status for status in STATUSES if status not in statuses]
    if "REJECT" not in statuses and len(statuses) == 2 and sentence.has("totals?|spen[dt]|gast\\w+|sum|suma"):
        statuses = statuses if len(sentence.values("@status")) > 1 else []  # totals leave the rejected out already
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
