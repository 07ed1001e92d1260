"""Every tool that an agent can be given. A new tool is registered here."""

from typing import TYPE_CHECKING

from agent.tool import Tool

if TYPE_CHECKING:
    from workspace.workspace import Workspace


def tools(workspace: "Workspace") -> list[Tool]:
    """Made anew for each run, as they follow the settings and the policy."""
    from agent.tools.mcp import McpServer, mcp_tools
    from agent.tools.sandbox import python_tool
    from agent.tools.web import web_tools
    from invoices.books.sandbox import sandbox_functions
    from invoices.books.tools import book_tools
    from invoices.tools import review_tools

    settings = workspace.settings
    own = [
        *review_tools(workspace.desk),
        *book_tools(workspace.books),
        *workspace.memories.tools(),
        *web_tools(settings.searxng_url, settings.allowed_hosts),
        python_tool(sandbox_functions(workspace.books)),
    ]
    return own + mcp_tools([McpServer.model_validate(server) for server in settings.mcp_servers])
