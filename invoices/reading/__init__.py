"""Turning files into invoices."""
