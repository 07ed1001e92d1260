"""Keeping other people's text as text. Streamlit's Markdown loads pictures, reads maths and runs directives."""

import re
from collections.abc import Collection, Sequence

_CODE = re.compile(r"(^```[^\n`]*\n.*?^```[ \t]*$)", re.DOTALL | re.MULTILINE)
_LINK = re.compile(r"!?\[([^\[\]\n]{0,300})\]\((\S{1,2000}?)\)(?!\))|(?:https?://|www\.)[^\s<>]*[^\s<>.,;:!?)*]")
_JOINER = "\u2060"


def escape(text: object) -> str:
    """For any Markdown slot (labels, captions, alerts): shown exactly as it is."""
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", str(text))
    # Links and `:icon:` codes are found after unescaping, so they are broken with an invisible character.
    return re.sub(r"\\:(?=\S)(?!\d)|(?i:www)(?=\\\.)|\\@", lambda match: match[0] + _JOINER, escaped)


def prose(text: str, links: Collection[str] = (), marked: Sequence[str] = ()) -> str:
    """A model's Markdown: emphasis, lists, tables and code stay; only the given links work; `marked` stand out."""
    parts = _CODE.split(text)
    return "".join(part if index % 2 else _outside_code(part, links, marked) for index, part in enumerate(parts))


def _outside_code(text: str, links: Collection[str], marked: Sequence[str]) -> str:
    pieces, end = [], 0
    for match in _LINK.finditer(text):
        label, url = match[1], match[2] or match[0]
        pieces.append(_words(text[end : match.start()], marked))
        if url in links and re.fullmatch(r"https?://[^\s<>\\]+", url):
            pieces.append(f"[{escape(label or url)}](<{url}>)")
        else:  # a link that the model made up could carry data out in one click
            pieces.append(escape(f"{label} ({url})" if label else url))
        end = match.end()
    return "".join([*pieces, _words(text[end:], marked)])


def _words(text: str, marked: Sequence[str]) -> str:
    # Escapes that are there already stay; any other backslash could undo one of ours.
    text = re.sub(r"\\[*_|#\[\]<>$\\`~]|[\\\[\]<$!~&]|`{3,}|:(?=[^\s\d*])|@|(?i:www)(?=\.)", _neutral, text)
    if not marked:
        return text
    figures = "|".join(map(re.escape, sorted(marked, key=len, reverse=True)))
    return re.sub(rf"(?<![\w.,-])(?:{figures})(?![\w-]|[.,]\d)", r":orange-background[\g<0>]", text)


def _neutral(match: re.Match[str]) -> str:
    found = match[0]
    if found in (":", "@") or found.lower() == "www":
        return found + _JOINER
    return found if len(found) == 2 else escape(found)
