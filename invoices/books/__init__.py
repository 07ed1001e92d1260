"""Questions on the stored invoices, orders and vendors. Nothing here writes."""

from invoices.books.queries import Books
from invoices.books.selection import Selection

__all__ = ["Books", "Selection"]
