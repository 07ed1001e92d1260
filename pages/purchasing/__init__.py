"""Vendors, orders and receipts: importing, viewing and editing them; and the export menu."""
