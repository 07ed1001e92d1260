"""Tryton 8, over its JSON-RPC API."""
