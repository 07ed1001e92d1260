"""Booking approved invoices, exactly once."""
