"""Conversation summaries and long-term memory."""
