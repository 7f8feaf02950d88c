"""Does the work of `utterd say`, through the daemon if one runs and otherwise in this process."""

import asyncio
import contextlib
import logging
import threading
from collections.abc import AsyncGenerator, AsyncIterable, Iterator
from dataclasses import replace
from pathlib import Path

from utterd import paths
from utterd.cli.say_progress import with_progress
from utterd.config.addresses import host_and_port
from utterd.config.settings import Settings
from utterd.errors import UtterdError
from utterd.frontends.audio_file import writer_for
from utterd.frontends.captions import CaptionFile
from utterd.frontends.speaker import load_sounddevice, play
from utterd.frontends.wyoming.client import DaemonClient
from utterd.progress import shows_progress
from utterd.service.provision import ensure_installed
from utterd.speech import SpeechEvent, Word
from utterd.speech.pipeline import Pipeline
from utterd.speech.request import Delivery, Request, TextStream
from utterd.speech.selection import VoiceSelector
from utterd.speech.voice_index import VoiceList
from utterd.voices.catalogue import suggestion
from utterd.voices.store import InstalledVoice, Store

_CONNECT_SECONDS = 10

_Events = AsyncGenerator[SpeechEvent, None]


async def say(
    text: str | Iterator[str],
    delivery: Delivery,
    output: Path | None,
    settings: Settings,
    *,
    uri: str | None = None,
    alone: bool = False,
    captions: CaptionFile | None = None,
    percentage: bool = False,
) -> None:
    """Use the daemon at `uri`, or else this user's if it runs, unless told to speak `alone`.

    `percentage` asks for the share of the text that is spoken to be shown on a terminal.
    """
    write = writer_for(output) if output else None
    if not output:
        load_sounddevice()  # fail before a download, not after
    store = Store(paths.data_folder())
    if uri:
        daemon: DaemonClient | None = await _connect(uri)
        delivery = replace(delivery, strict=True)
    else:
        daemon = None if alone else await DaemonClient.connect(paths.socket_path())
        if delivery.voice or delivery.speaker or not daemon:
            name = _installed_voice(delivery, store, settings)
            if delivery.voice or delivery.speaker:
                delivery = replace(delivery, voice=name, strict=True)
            else:  # as the default, it lets the text choose another language
                settings = replace(settings, speech=replace(settings.speech, default_voice=name))
    logging.getLogger("utterd.speech").setLevel(logging.WARNING)
    delivery = replace(delivery, word_times=bool(captions) or (percentage and shows_progress()))
    skipped = 0
    if delivery.verbosity.spell:  # the line breaks around a text are not worth naming
        whole = "".join(text)
        text, skipped = whole.strip("\r\n"), len(whole) - len(whole.lstrip("\r\n"))
    source = _Source(text)
    async with Pipeline(store, settings.speech) as own, contextlib.AsyncExitStack() as stack:

        def closing(events: _Events) -> _Events:
            stack.push_async_callback(events.aclose)
            return events

        events = closing((daemon or own).speak(Request(source.stream, delivery)))
        events = closing(source.checked(events))
        measured = source.stream if percentage else None
        events = closing(with_progress(events, measured, is_written=bool(write)))
        if captions:
            events = closing(_requiring_words(events, daemon)) if daemon else events
            events = closing(captions.noting(closing(_moved(events, skipped))))
        await (write(events) if write else play(events))
    if captions:
        captions.write()


async def _connect(uri: str) -> DaemonClient:
    try:
        async with asyncio.timeout(_CONNECT_SECONDS):
            if uri.lower().startswith("unix://"):
                return DaemonClient(*await asyncio.open_unix_connection(uri[len("unix://") :]))
            return DaemonClient(*await asyncio.open_connection(*host_and_port(uri)))
    except (OSError, UnicodeError):
        raise UtterdError(
            f"Nothing answers at {uri}. Check the address, and that utterd listens there."
        ) from None


def _installed_voice(delivery: Delivery, store: Store, settings: Settings) -> str:
    """Install the voice that is asked for, or the default one, and return its name."""
    name = ensure_installed(store, settings, delivery.voice or settings.config.voice)
    selected = VoiceSelector(VoiceList(store), settings.speech).select(Delivery(voice=name))
    _check_speaker(selected.voice, delivery.speaker)
    return name


def _check_speaker(voice: InstalledVoice, speaker: str | None) -> None:
    if speaker and speaker not in voice.model.info.speakers:
        raise UtterdError(
            f"{voice.name} has no speaker named {speaker!r}."
            f"{suggestion(speaker, voice.model.info.speakers)} "
            "To see its speakers, run: utterd voices list --json"
        )


async def _requiring_words(events: AsyncIterable[SpeechEvent], daemon: DaemonClient) -> _Events:
    """Pass a daemon's speech on, unless its start shows that no words will come with it."""
    async for event in events:
        if not daemon.knows_word_times:
            raise UtterdError(
                "The daemon that is running cannot give the times of words, which captions need. "
                "Update utterd there and restart it, or leave out --captions."
            )
        yield event


async def _moved(events: AsyncIterable[SpeechEvent], chars: int) -> _Events:
    """Make the words' offsets count the characters that were cut from the start of the text."""
    async for event in events:
        if isinstance(event, Word):
            event = replace(event, offset=event.offset + chars, end_offset=event.end_offset + chars)
        yield event


class _Source:
    """A text that is whole, or that a thread reads while it is being spoken."""

    def __init__(self, text: str | Iterator[str]) -> None:
        self._failure: Exception | None = None
        self.stream = TextStream.of(text) if isinstance(text, str) else TextStream()
        if not isinstance(text, str):
            loop = asyncio.get_running_loop()
            threading.Thread(target=self._follow, args=(text, loop), daemon=True).start()

    def _follow(self, pieces: Iterator[str], loop: asyncio.AbstractEventLoop) -> None:
        with contextlib.suppress(RuntimeError):  # the loop has closed
            try:
                for piece in pieces:
                    loop.call_soon_threadsafe(self.stream.put, piece)
            except (UtterdError, OSError) as error:
                self._failure = error
            finally:
                loop.call_soon_threadsafe(self.stream.close)

    async def checked(self, events: AsyncIterable[SpeechEvent]) -> _Events:
        """Pass the speech on, but raise if the reading fails, so that no file is overwritten."""
        async for event in events:
            if self._failure:
                break
            yield event
        if self._failure:
            raise self._failure
