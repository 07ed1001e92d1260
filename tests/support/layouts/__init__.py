"""Seeded invoices in many layouts, each with the right values, for measuring and testing the page reader."""

from tests.support.layouts.bills import Bill, Books, make_bill
from tests.support.layouts.drawing import draw
from tests.support.layouts.scoring import compare, pages_of
from tests.support.layouts.typed import typed_pages

__all__ = ["Bill", "Books", "compare", "draw", "make_bill", "pages_of", "typed_pages"]
