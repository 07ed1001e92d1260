"""Booking keeps its progress in the saga and the ledger."""
