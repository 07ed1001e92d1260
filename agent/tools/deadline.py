"""Ending outside work on time. A socket's timeout restarts with every byte, so it cannot."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from agent.tool import Context

T = TypeVar("T")


async def within(seconds: float, context: Context, work: Awaitable[T]) -> T:
    """Cancel `work` and raise `TimeoutError` after `seconds`, at the run's deadline, or at Stop."""
    task = asyncio.ensure_future(work)
    try:
        async with asyncio.timeout(min(seconds, context.seconds)):
            while not context.abandoned.is_set():
                if (await asyncio.wait([task], timeout=0.05))[0]:
                    return task.result()
        raise TimeoutError
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
