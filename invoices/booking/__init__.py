"""Booking approved invoices, exactly once."""

from invoices.booking.booking import Booking, Route, State

__all__ = ["Booking", "Route", "State"]
