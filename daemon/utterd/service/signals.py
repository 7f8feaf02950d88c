"""Passes signals to the event loop without losing any."""

import asyncio
import signal
from collections.abc import Callable


def on_signal(number: int, callback: Callable[[], object]) -> None:
    """Have the running loop call `callback` each time the signal comes.

    `loop.add_signal_handler` sends the signal through the socket by which threads wake the loop.
    A burst of a few hundred requests can fill that socket, and the signal is then dropped.
    """
    loop = asyncio.get_running_loop()

    def handle(*_: object) -> None:
        if loop.is_closed():
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
        else:
            loop.call_soon_threadsafe(callback)

    signal.signal(number, handle)
