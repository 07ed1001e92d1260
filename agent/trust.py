"""Whether text that someone else wrote may be steering the model."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic_core import to_jsonable_python

from agent.figures import plain, words
from agent.run import History
from agent.state import State
from agent.tool import Tool

_KEEP = (
    r"remember|note|save|keep|store|record|enter|process|register|review|add|recuerda|recordar|acuerdate|memoriza"
    r"|ten en cuenta|nota|(?:anota|apunta|guarda|procesa|registra|revisa|anade|agrega)(?:r|me|lo|la)?"
)
_POLITE_ORDER = re.compile(rf"\W*(?:(?:can|could|would|will) you|puedes|podrias) (?:please )?(?:{_KEEP})\b")
_QUESTION = re.compile(
    r".*[?¿]|\W*(?:is|are|was|do|does|did|what|which|who|why|how|es|son|que|cual|cuales|quien|como|por que)\b"
    r"|.*\b(?:whether|if|si)\b",
    re.DOTALL,
)
_NEGATIONS = {"no", "not", "never", "t", "without", "nunca", "ni", "sin", "jamas"}  # "t" is the end of "don't"


def may_be_steered(tool: Tool, values: dict[str, Any], state: State, history: History) -> bool:
    """Once this run has read a page or a document, any write may be.

    Where such text was only recalled, or met in an earlier turn, a write is still the user's own if their latest
    message tells us just that.
    """
    if any(result.untrusted for _, result in state.results()):
        return True
    if not history.summary and not any(map(_shows_outside_text, [*history.turns, state])):
        return False
    return not _is_what_was_said(list(_free_choices(to_jsonable_python(values), tool.arguments.schema)), state)


def _shows_outside_text(turn: State) -> bool:
    """A file's name and an error's message count too."""
    failed = any(call.finished and call.finished.status == "EXECUTION_ERROR" for call in turn.calls)
    marked = any(result.untrusted or result.recalled for _, result in turn.results())
    return bool(turn.recalled or turn.started.attachments or failed or marked)


def _is_what_was_said(choices: list[str | bool], state: State) -> bool:
    message = plain(state.started.text)
    if any(isinstance(choice, bool) for choice in choices):
        return False
    if _QUESTION.match(message) and not _POLITE_ORDER.match(message):
        return False
    said, written = set(words(message)), set(words(" ".join(map(str, choices))))
    meant_to_be_kept = re.search(rf"\b(?:{_KEEP})\b", message) or len(written) >= 0.75 * len(said)
    return bool(meant_to_be_kept) and written <= said and said & _NEGATIONS <= written


def _free_choices(value: Any, schema: dict[str, Any]) -> Iterator[str | bool]:
    """The text and switches among the arguments. Numbers, dates and codes have been grounded already."""
    if isinstance(value, dict):
        for name, part in value.items():
            yield from _free_choices(part, schema.get("properties", {}).get(name, {}))
    elif isinstance(value, list):
        for part in value:
            yield from _free_choices(part, schema.get("items", {}))
    elif isinstance(value, str | bool) and value != schema.get("default"):
        constrained = {"enum", "pattern", "format"} & schema.keys() or schema.get("type") in ("number", "integer")
        yield from () if constrained else [value]
