"""Vendors, purchase orders and goods receipts."""
