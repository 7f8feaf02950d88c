import asyncio
import signal

from utterd.service.signals import on_signal


async def test_a_signal_is_not_lost_behind_a_burst_of_work():
    loop, came = asyncio.get_running_loop(), asyncio.Event()
    before = signal.getsignal(signal.SIGUSR1)
    try:
        on_signal(signal.SIGUSR1, came.set)
        for _ in range(10_000):
            loop.call_soon_threadsafe(int)
        signal.raise_signal(signal.SIGUSR1)
        await asyncio.wait_for(came.wait(), 60)
    finally:
        signal.signal(signal.SIGUSR1, before)
