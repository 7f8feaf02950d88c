"""The work of `utterd say`: through the daemon if one runs, and otherwise by itself."""

import asyncio
import contextlib
import logging
import threading
from dataclasses import replace
from pathlib import Path

from utterd import paths
from utterd.cli import stdin
from utterd.errors import UtterdError
from utterd.frontends.speaker import load_sounddevice, play
from utterd.frontends.wav import write_wav
from utterd.frontends.wyoming.client import DaemonClient
from utterd.service.provision import ensure_installed
from utterd.service.settings import Settings
from utterd.speech.casting import Casting
from utterd.speech.pipeline import Pipeline
from utterd.speech.request import Delivery, Request, TextStream
from utterd.voices.catalogue import suggestion
from utterd.voices.store import InstalledVoice, Store


async def say(
    text: str | None, delivery: Delivery, output: Path | None, settings: Settings
) -> None:
    if not output:
        load_sounddevice()  # fail before a download, not after
    store = Store(paths.data_folder())
    daemon = await DaemonClient.connect(paths.socket_path())
    if delivery.voice or delivery.speaker or not daemon:
        name = ensure_installed(store, settings, delivery.voice or settings.config.voice)
        delivery = replace(delivery, voice=name)
        _check_speaker(
            Casting(store, settings.speech).cast(Delivery(voice=name)).voice, delivery.speaker
        )
    logging.getLogger("utterd.speech").setLevel(logging.WARNING)
    request = Request(_follow_stdin() if text is None else TextStream.of(text), delivery)
    async with (
        Pipeline(store, settings.speech) as own,
        contextlib.aclosing((daemon or own).speak(request)) as events,
    ):
        await (write_wav(events, output) if output else play(events))


def _check_speaker(voice: InstalledVoice, speaker: str | None) -> None:
    if speaker and speaker not in voice.model.info.speakers:
        raise UtterdError(
            f"{voice.name} has no speaker named {speaker!r}."
            f"{suggestion(speaker, voice.model.info.speakers)} "
            "To see its speakers, run: utterd voices list --json"
        )


def _follow_stdin() -> TextStream:
    stream, loop = TextStream(), asyncio.get_running_loop()

    def follow() -> None:
        with contextlib.suppress(RuntimeError):  # the loop has closed
            try:
                for text in stdin.read_text():
                    loop.call_soon_threadsafe(stream.put, text)
            finally:
                loop.call_soon_threadsafe(stream.close)

    threading.Thread(target=follow, daemon=True).start()
    return stream
