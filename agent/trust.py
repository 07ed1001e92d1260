"""Whether text that someone else wrote may be steering the model."""

from typing import Any

from pydantic_core import to_jsonable_python

from agent.figures import words
from agent.run import History
from agent.state import State
from agent.tool import Tool


def may_be_steered(tool: Tool, values: dict[str, Any], state: State, history: History) -> bool:
    """Once this run has read a page or a document, any write may be.

    Where such text was only recalled, or read in an earlier turn, a write is still the user's own if it says
    nothing that their latest message does not.
    """
    if any(result.untrusted for _, result in state.results()):
        return True
    turns = [*history.turns, state]
    exposed = bool(history.summary) or any(turn.recalled for turn in turns)
    exposed = exposed or any(result.untrusted or result.recalled for turn in turns for _, result in turn.results())
    said = set(words(state.started.text))
    return exposed and not _only_says(to_jsonable_python(values), tool.arguments.schema, said)


def _only_says(value: Any, schema: dict[str, Any], said: set[str]) -> bool:
    if isinstance(value, dict):
        return all(_only_says(part, schema.get("properties", {}).get(name, {}), said) for name, part in value.items())
    if isinstance(value, list):
        return all(_only_says(part, schema.get("items", {}), said) for part in value)
    is_free_text = isinstance(value, str) and "enum" not in schema and schema.get("type", "string") == "string"
    return not is_free_text or value == schema.get("default") or set(words(value)) <= said
