"""Tools that know nothing of invoices: the web, a Python sandbox and MCP servers."""
