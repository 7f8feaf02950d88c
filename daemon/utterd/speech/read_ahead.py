"""Back-pressure: work runs a little ahead of its reader, and no further."""

import asyncio
import contextlib
import math
from collections.abc import AsyncGenerator, Callable
from typing import TypeVar

from utterd.tasks import cancel_all

_T = TypeVar("_T")


async def read_ahead(
    source: AsyncGenerator[_T, None],
    size: Callable[[_T], int] = lambda item: 1,
    limit: float | Callable[[], float] = math.inf,
) -> AsyncGenerator[_T, None]:
    """Yield the source's items, pulling them early until those waiting reach the limit in size."""
    ready: asyncio.Queue[_T | None] = asyncio.Queue()
    has_room = asyncio.Event()
    waiting = 0

    async def pull() -> None:
        nonlocal waiting
        try:
            async with contextlib.aclosing(source):
                async for item in source:
                    ready.put_nowait(item)
                    waiting += size(item)
                    while waiting >= (limit() if callable(limit) else limit):
                        has_room.clear()
                        await has_room.wait()
        finally:
            ready.put_nowait(None)

    puller = asyncio.create_task(pull())
    try:
        while (item := await ready.get()) is not None:
            waiting -= size(item)
            has_room.set()
            yield item
        await puller
    finally:
        await cancel_all([puller])
