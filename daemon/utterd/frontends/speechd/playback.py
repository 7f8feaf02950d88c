"""Sends one message's audio and marks to the server, at the pace at which it plays them.

The server keeps playing whatever it has been sent until it reads the closing event, so any
backlog would delay silence after a key press.
"""

import array
import asyncio
import contextlib
import logging
import math
import time
from collections.abc import AsyncGenerator, Callable

from utterd.errors import describe
from utterd.frontends.speechd import dialogue
from utterd.speech import CAPITAL, PCM_WIDTH, Audio, Mark, SpeechEvent, Started

_log = logging.getLogger(__name__)
_PIECE_SECONDS = 0.01
_LEAD_SECONDS = 0.1
_EARLIEST_STOP_SECONDS = 0.02
_RESUMABLE = "__spd_"
_START = f"{_RESUMABLE}-1"  # the server takes any negative number for the start
_PAUSING_SECONDS, _USUAL_RATE = 0.15, 22050
_BEEP_HZ, _BEEP_SECONDS = 1200, 0.04
_QUIET_SECONDS, _QUIET_SAMPLE = 0.008, 160  # -46 dBFS


class Playback:
    """Plays one message. It sends `BEGIN` at once, and always exactly one closing event."""

    def __init__(
        self, send: Callable[[bytes], None], events: AsyncGenerator[SpeechEvent, None]
    ) -> None:
        self._send = send
        self._closed = False
        self._resumable = _START
        self._sample_rate = 0
        self._played_until = 0.0
        self._stoppable_at = time.monotonic() + _EARLIEST_STOP_SECONDS
        send(dialogue.BEGIN)
        self._task = asyncio.create_task(self._play(events))

    async def wait_until_stoppable(self) -> None:
        """Wait until the message is old enough for the server to act on its being stopped.

        The server ignores `STOPPED` while the thread that stopped the previous message is still
        awake, and then never speaks again. On a busy machine that lasts a few ms into this one.
        """
        if not self._closed and (early := self._stoppable_at - time.monotonic()) > 0:
            await asyncio.sleep(early)

    def stop(self) -> None:
        self._close(dialogue.STOPPED)
        self._task.cancel()

    def pause(self) -> bool:
        """Stop at once, and say whether the server will resume from the message's start.

        The server resumes from the last of its own marks, so that mark is sent again. Some silence
        is sent before it. Otherwise the server's player would pass the mark before it is told to
        stop there, and hang.
        """
        rate = self._sample_rate or _USUAL_RATE
        silence = dialogue.audio(bytes(round(_PAUSING_SECONDS * rate) * PCM_WIDTH), rate)
        self._close(silence + dialogue.index_mark(self._resumable) + dialogue.PAUSED)
        self._task.cancel()
        return self._resumable == _START

    def _close(self, event: bytes) -> None:
        if not self._closed:
            self._closed = True
            self._send(event)

    async def _play(self, events: AsyncGenerator[SpeechEvent, None]) -> None:
        try:
            async with contextlib.aclosing(events):
                async for event in events:
                    await self._deliver(event)
        except Exception as error:
            _log.warning("A message was lost. %s", describe(error))
        finally:
            self._close(dialogue.END)

    async def _deliver(self, event: SpeechEvent) -> None:
        if isinstance(event, Started):
            self._sample_rate = event.sample_rate
        elif isinstance(event, Audio):
            is_first = not self._played_until
            await self._pace(_without_lead(event.pcm, self._sample_rate) if is_first else event.pcm)
        elif event == CAPITAL:
            await self._pace(_beep(self._sample_rate))
        elif isinstance(event, Mark):
            self._send(dialogue.index_mark(event.name))
            if event.name.startswith(_RESUMABLE):
                self._resumable = event.name

    async def _pace(self, pcm: bytes) -> None:
        size = round(_PIECE_SECONDS * self._sample_rate) * PCM_WIDTH
        for start in range(0, len(pcm), size):
            piece, now = pcm[start : start + size], time.monotonic()
            self._played_until = max(self._played_until, now)
            if (early := self._played_until - now - _LEAD_SECONDS) > 0:
                await asyncio.sleep(early)
            self._send(dialogue.audio(piece, self._sample_rate))
            self._played_until += len(piece) / PCM_WIDTH / self._sample_rate


def _without_lead(pcm: bytes, sample_rate: int) -> bytes:
    """Drop the few ms of near silence that a sentence starts with, since a key would wait for them.

    They let a sentence fade in after another. A message starts from silence, and needs none.
    """
    lead = array.array("h", pcm[: round(_QUIET_SECONDS * sample_rate) * PCM_WIDTH])
    quiet = next((i for i, sample in enumerate(lead) if abs(sample) > _QUIET_SAMPLE), len(lead))
    return pcm[quiet * PCM_WIDTH :]


def _beep(sample_rate: int) -> bytes:
    count = round(_BEEP_SECONDS * sample_rate)
    waves = (
        math.sin(math.pi * i / count) * math.sin(math.tau * _BEEP_HZ * i / sample_rate)
        for i in range(count)
    )
    return array.array("h", (round(6000 * wave) for wave in waves)).tobytes()
