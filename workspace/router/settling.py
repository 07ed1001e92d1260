"""The classifier's guess, checked against the marks and cues that leave no doubt."""

from workspace.router.sentence import Sentence
from workspace.router.vocabulary import BOOK_INTENTS, phrases, vocabulary

_NARROWING = "@status|@reason|@kind|@amount|@by"
_OPENS_A_QUESTION = "^(what|which|who|why|how|is|was|did|has|que|cual\\w*|quien|por|cuant\\w+)"
_MAY_IT_BE_PAID = "(can|may|should) (i|we) pay|(puedo|podemos|puede|debo|debemos) pagar"


def cues_of(sentence: Sentence) -> set[str]:
    cues = {cue for cue, patterns in phrases()["cue"].items() if any(map(sentence.has, patterns))}
    cues |= {*sentence.values("@due"), *(["asks"] if "?" in sentence.text else [])}
    words = [token.word for token in sentence.tokens if token.word[0] != "@"]
    return cues | {"terse"} if len(words) < 4 and not vocabulary().subjects.intersection(words) else cues


def self_evident(sentence: Sentence, cues: set[str], strange: list[str]) -> bool:
    """Whether it is so plainly about the books that embeddings are not worth loading."""
    if sentence.has("@invoice|@order|@due"):
        return True
    if cues & {"noun", "money"} and sentence.has(f"{_NARROWING}|@vendor|@period|@sort"):
        return True
    return not strange and sentence.has(_NARROWING)


def settled(guess: str | None, sentence: Sentence, cues: set[str], strange: list[str]) -> str:
    """The intent. `strange` are the words that no question on the books is known to hold."""
    if guess == "generate" and (strange or not sentence.has("@invoice|@order|@status|@reason")):
        return guess
    if guess == "change" and "why" not in cues and not sentence.has(f"{_OPENS_A_QUESTION}|{_MAY_IT_BE_PAID}"):
        return guess
    if sentence.has("@invoice"):
        return "followup" if guess == "followup" else "explain"
    if "setting" in cues and not cues & {"noun", "count"}:
        return "setting"
    if sentence.has("@amount") and "noun" not in cues and sentence.has("conv(ert|iert)\\w*"):
        return "generate"
    if sentence.has("^(\\w+ ){0,3}(tax|vat|iva|igv) (on )?(@amount|@n)") and "noun" not in cues:
        return "unclear_sum"
    if sentence.has("@order"):
        return "list" if guess == "list" and sentence.has("@status|@reason|@kind") else "orders"
    if sentence.has("@due"):
        return "due"
    if cues & {"unbilled", "unreceived"} or ("order" in cues and cues & {"open", "closed"} and "noun" not in cues):
        return "orders"
    narrowed = sentence.has(_NARROWING)
    if guess in ("list", "spend") and "bank" in cues and "noun" not in cues and not narrowed:
        return "vendor" if sentence.has("@vendor") else guess
    if guess == "spend" and {"count", "noun"} <= cues and not sentence.has("@by|how much|cuanto|sum\\w*"):
        return "list"
    if _about_invoices(guess, sentence, cues, strange):
        return "spend" if "money" in cues and "count" not in cues else "list"
    return "unsure" if guess in (None, "change") else guess


def _about_invoices(guess: str | None, sentence: Sentence, cues: set[str], strange: list[str]) -> bool:
    """Whether it asks for invoices or their total, although it resembles something else."""
    narrowed = sentence.has(_NARROWING)
    if guess == "orders":
        return sentence.has("@reason") or (narrowed and "order" not in cues)
    if guess == "vendor" and (narrowed or sentence.has("@sort|@period")):
        return "history" not in cues
    if guess in ("vendor", "followup"):
        return "noun" in cues and not cues & {"history", "continues", "refers_back"}
    if guess in BOOK_INTENTS:
        return False
    if not strange and narrowed:
        return True
    if not strange and sentence.has("@vendor|@period") and guess != "recall":
        return not guess or bool(cues & {"count", "money", "noun"})
    names_them = "noun" in cues or sentence.has("@status|spen[dt]\\w*|gast\\w+")
    scoped = narrowed or sentence.has("@vendor|@period|@sort")
    return names_them and (not guess or (guess in ("change", "search") and scoped))
