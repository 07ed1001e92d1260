"""The chat: send a message or an invoice, and watch the agent work."""
