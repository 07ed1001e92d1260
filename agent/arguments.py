"""Closed schemas for a tool's arguments: from a function's signature, or from JSON Schema given by others."""

import inspect
import json
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, Protocol, get_type_hints

from pydantic import BaseModel, ConfigDict, ValidationError, create_model
from pydantic_core import from_json


class InvalidArguments(Exception):
    def __init__(self, faults: list[str]) -> None:
        super().__init__("; ".join(faults))
        self.faults = faults


class Arguments(Protocol):
    @property
    def schema(self) -> dict[str, Any]: ...

    @property
    def model(self) -> type[BaseModel] | None:
        """The typed form, whose annotations may carry grounding marks."""

    def parse(self, text: str) -> dict[str, Any]:
        """The values by name. Raises `InvalidArguments`, with each fault as `dotted.path: problem`."""


class TypedArguments:
    def __init__(self, function: Callable[..., object]) -> None:
        self._function = function

    @cached_property
    def model(self) -> type[BaseModel]:
        hints = get_type_hints(self._function, include_extras=True)
        fields: dict[str, Any] = {
            name: (hints[name], ... if parameter.default is parameter.empty else parameter.default)
            for name, parameter in inspect.signature(self._function).parameters.items()
            if name != "context"
        }
        return create_model(self._function.__name__, __config__=ConfigDict(extra="forbid"), **fields)

    @cached_property
    def schema(self) -> dict[str, Any]:
        schema = self.model.model_json_schema()
        plain: dict[str, Any] = _simplified(schema, schema.pop("$defs", {}))
        return plain

    def parse(self, text: str) -> dict[str, Any]:
        _decode(text)
        try:
            return dict(self.model.model_validate_json(text.strip() or "{}", strict=True, extra="forbid"))
        except ValidationError as error:
            raise InvalidArguments(faults_of(error)) from None


class SchemaArguments:
    model = None

    def __init__(self, schema: dict[str, Any]) -> None:
        self.schema: dict[str, Any] = _closed(schema)

    def parse(self, text: str) -> dict[str, Any]:
        from jsonschema.validators import validator_for
        from referencing import Registry

        values = _decode(text)
        # An empty registry: a schema from elsewhere must not make us fetch its references.
        validator = validator_for(self.schema)(self.schema, registry=Registry())
        if faults := [fault for error in validator.iter_errors(values) for fault in _schema_faults(error)]:
            raise InvalidArguments(list(dict.fromkeys(faults)))
        return values


def faults_of(error: ValidationError, whole: str = "arguments") -> list[str]:
    """`whole` stands for the path of a fault that is in no one field."""
    return [_fault(fault["loc"] or [whole], fault["msg"].removeprefix("Value error, ")) for fault in error.errors()]


def canonical_json(text: str) -> str:
    """The same for texts that differ only in spacing and key order."""
    try:
        return json.dumps(_decode(text), sort_keys=True)
    except InvalidArguments:
        return text


def _fault(path: Any, problem: str) -> str:
    return f"{'.'.join(map(str, path)) or 'arguments'}: {problem}"


def _decode(text: str) -> dict[str, Any]:
    try:
        values = from_json(text.strip() or "{}", allow_inf_nan=False)
    except (ValueError, TypeError) as error:
        raise InvalidArguments([_fault((), f"not valid JSON ({error})")]) from None
    if not isinstance(values, dict):
        raise InvalidArguments([_fault((), "must be a JSON object")])
    return values


def _schema_faults(error: Any) -> Iterator[str]:
    path = list(error.absolute_path)
    if error.validator == "required":
        yield from (_fault([*path, n], "Field required") for n in error.validator_value if n not in error.instance)
    elif error.validator == "additionalProperties":
        extra = (name for name in error.instance if name not in error.schema.get("properties", {}))
        yield from (_fault([*path, name], "Extra inputs are not permitted") for name in extra)
    else:
        yield _fault(path, error.message[:200])


def _closed(schema: Any) -> Any:
    """Forbid unknown keys wherever an object lists its keys and leaves the rest unsaid."""
    if not isinstance(schema, dict):
        return schema
    closed = dict(schema)
    for key in ("properties", "$defs", "definitions"):
        if isinstance(schema.get(key), dict):
            closed[key] = {name: _closed(part) for name, part in schema[key].items()}
    if "items" in schema:
        closed["items"] = _closed(schema["items"])
    if "properties" in schema and not {"patternProperties", "allOf", "anyOf", "oneOf"} & schema.keys():
        closed.setdefault("additionalProperties", False)
    return closed


def _simplified(schema: Any, definitions: dict[str, Any]) -> Any:
    """Inline references and drop titles and null branches: fewer tokens, and some servers reject them."""
    if not isinstance(schema, dict):
        return schema
    schema = {key: value for key, value in schema.items() if key != "title" and (key, value) != ("default", None)}
    if "$ref" in schema:
        return _simplified(definitions[schema.pop("$ref").rsplit("/", 1)[1]] | schema, definitions)
    if "anyOf" in schema:
        # The first branch is the natural one: a Decimal is offered as a number, though text is accepted too.
        return _simplified(schema.pop("anyOf")[0] | schema, definitions)
    if "items" in schema:
        schema["items"] = _simplified(schema["items"], definitions)
    if "properties" in schema:
        schema["properties"] = {name: _simplified(part, definitions) for name, part in schema["properties"].items()}
        schema["additionalProperties"] = False
    return schema
