"""Keeps the daemon's memory small, and its garbage collections short."""

import asyncio
import contextlib
import ctypes
import gc

from utterd.frontends.limits import Workload

_SETTLE_SECONDS = 0.5


async def give_memory_back(workload: Workload) -> None:
    """Trim the heap after large requests. Left alone, glibc keeps the most that was ever used."""
    gc.freeze()  # what start-up made stays for good, and passing over it keeps collections short
    while True:
        await workload.wait_until_much_is_freed()
        await asyncio.sleep(_SETTLE_SECONDS)
        gc.collect()  # a failed request's text is held by the cycle in its traceback
        with contextlib.suppress(AttributeError):  # other C libraries give it back by themselves
            ctypes.CDLL(None).malloc_trim(0)
