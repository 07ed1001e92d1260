"""From words with positions to an invoice, with no templates and no language model. Start at reader.py."""

from invoices.reading.layout.reader import learn_hint, read_pages

__all__ = ["learn_hint", "read_pages"]
