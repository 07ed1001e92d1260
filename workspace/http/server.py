"""What `st.App` needs to serve a workspace."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from threading import Thread
from typing import Any

from starlette.middleware import Middleware

from workspace.http import browser, sign_in
from workspace.http.api import Api
from workspace.http.gate import Gate
from workspace.workspace import Workspace


@cache
def served_workspace() -> Workspace:
    return Workspace()


def server_options() -> dict[str, Any]:
    workspace = served_workspace()

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        # Off the main thread: the first page does not wait for the queues.
        Thread(target=workspace.jobs.start, daemon=True).start()
        browser.open_if_asked()
        yield
        workspace.jobs.stop()

    return {
        "lifespan": lifespan,
        "routes": [*sign_in.routes(workspace.accounts), *Api(workspace).routes()],
        "middleware": [Middleware(Gate, workspace=workspace)],
    }
