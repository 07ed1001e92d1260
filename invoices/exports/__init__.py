"""Invoices on their way out: lists for a spreadsheet, and bills for Xero and Odoo."""
