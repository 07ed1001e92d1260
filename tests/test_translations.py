"""Every text that people are shown has a Spanish form with the same placeholders, and no form is left unused."""

import ast
from importlib import import_module
from pathlib import Path
from string import Formatter

from agent.language import catalogue

ROOT = Path(__file__).parents[1]
PACKAGES = ("agent", "invoices", "workspace", "pages")


def templates():
    for file in (file for package in PACKAGES for file in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            called = isinstance(node, ast.Call) and getattr(node.func, "id", None) in ("t", "say")
            if called and isinstance(node.args[0], ast.Constant):
                yield node.args[0].value, file.relative_to(ROOT)


def spanish():
    for package in PACKAGES:
        import_module(package)
    return catalogue("es")


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_every_text_is_translated():
    assert [f"{file}: {text}" for text, file in templates() if text not in spanish()] == []


def test_translations_keep_their_placeholders():
    assert [text for text, translated in spanish().items() if placeholders(text) != placeholders(translated)] == []


def test_no_translation_is_unused():
    assert spanish().keys() - dict(templates()).keys() == set()
