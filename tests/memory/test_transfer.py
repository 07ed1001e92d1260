from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memory import transfer
from memory.tables import Memory
from tests.support.remembering import jsonl

LINE = '{"content": "Ibáñez\u2028cierra", "created_at": "2025-03-31T10:00:00", "metadata": {"n": 1}}'


@pytest.mark.parametrize(
    "data",
    [
        f"\n{LINE}\r\n  \r\n".encode("utf-8-sig"),
        LINE.encode("utf-16"),
        LINE.replace('"content"', '"Content"').encode(),
        *(
            LINE.replace('"2025-03-31T10:00:00"', spelling).encode()
            for spelling in (
                '"2025-03-31T12:00:00+02:00"',
                '"31/03/2025 10:00"',
                '"3/31/2025 10:00 AM"',
                '"2025/03/31 10:00"',
                '"31 de marzo de 2025 10:00"',
                "1743415200",
                "1743415200000",
            )
        ),
    ],
)
def test_a_file_as_people_save_it(data):
    (row,) = transfer.read(data)
    assert (row["content"], row["details"]) == ("Ibáñez\u2028cierra", {"n": 1})
    assert row["created_at"] == datetime(2025, 3, 31, 10, tzinfo=UTC)


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        (b'{"content": "\xe1"}', "encoding"),
        (b'{"content": "cut', "json"),
        (b"[1]", "json"),
        (b"[" * 100_000, "json"),
        (b'{"content": "a", "metadata": {"n": NaN}}', "json"),
        (b'{"content": "a", "metadata": {"n": 1e999}}', "metadata"),
        (b'{"text": "a"}', "content"),
        (b'{"content": " "}', "content"),
        (jsonl("a" * 20_001), "too_long"),
        (b'{"content": "a", "metadata": [1]}', "metadata"),
        (b'{"content": "a", "created_at": "soon"}', "date"),
        (b'{"content": "a", "created_at": "0001-01-01T00:00+05:00"}', "date"),
        (b'{"content": "a", "created_at": "01/02/2025"}', "ambiguous_date"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_line_is_named(line, fault):
    with pytest.raises(transfer.BadLine) as raised:
        transfer.read(jsonl("fine") + b"\n\n" + line)
    assert (raised.value.fault, raised.value.line) == (fault, 3)


def test_a_pause_ends_a_conversation():
    said = ["Ana: a", "Bo: b", "Ana: c"]
    lines = [{"content": text, "created_at": day} for day in ("2025-01-01", "2025-01-02") for text in said]
    assert [row.get("follows", False) for row in transfer.read(jsonl(*lines))] == [False, True, True] * 2


texts = st.text(st.characters(codec="utf-8", exclude_characters="\0"))


@given(texts.filter(str.strip), st.dictionaries(texts, texts | st.integers(), max_size=3), st.booleans())
def test_an_export_imports_as_it_was(content, details, pinned):
    memory = Memory(owner="ana", content=content, details=details, pinned=pinned, kind="note")
    (row,) = transfer.read("".join(transfer.write([memory])).encode())
    assert row == memory.model_dump(include=set(row))
