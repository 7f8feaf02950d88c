"""Keeps the daemon's memory small, and its garbage collections short."""

import asyncio
import contextlib
import ctypes
import gc

from utterd.frontends.limits import Workload

_SETTLE_SECONDS = 0.5


async def give_memory_back(workload: Workload) -> None:
    """Return freed memory to the system after large requests. glibc would otherwise keep it."""
    gc.freeze()  # objects from start-up are permanent, so collections can skip them
    while True:
        await workload.wait_until_much_is_freed()
        await asyncio.sleep(_SETTLE_SECONDS)
        gc.collect()  # a failed request's text is held by the cycle in its traceback
        with contextlib.suppress(AttributeError):  # other C libraries give it back by themselves
            ctypes.CDLL(None).malloc_trim(0)
