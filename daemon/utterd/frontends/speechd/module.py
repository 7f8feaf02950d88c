"""The module's process: the server's commands on standard input, replies on standard output."""

import asyncio
import contextlib
import os
import re
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from utterd.frontends.screen_reader import offered_names
from utterd.frontends.speechd import dialogue
from utterd.frontends.speechd.dialogue import Control, Dialogue, Message
from utterd.frontends.speechd.pauses import SentencePauses
from utterd.frontends.speechd.playback import Playback
from utterd.frontends.speechd.source import SpeechSource
from utterd.frontends.speechd.translate import ScreenReaderOptions, resumes, translate
from utterd.speech import VoiceSelector

_READ_BYTES = 1 << 16
_ICONS = Path("/usr/share/sounds/sound-icons")


async def run(source: SpeechSource, options: Callable[[], ScreenReaderOptions]) -> None:
    reader, send = await _take_standard_streams()
    talk = Dialogue(lambda: _voices(source.selector))
    pauses = SentencePauses()
    playback: Playback | None = None
    message: Message | None = None
    paused: Message | None = None
    async with contextlib.aclosing(source):
        while data := await reader.read(_READ_BYTES):
            for step in talk.feed(data):
                match step:
                    case bytes():
                        send(step)
                    case Message() if file := _icon_file(step):
                        send(dialogue.BEGIN + dialogue.icon(str(file)) + dialogue.END)
                    case Message():
                        message = step
                        if paused and resumes(step, paused):
                            message, paused = replace(step, text=paused.text), None
                        chosen = options()
                        markup, delivery = translate(message, chosen)
                        events = source.speak(markup, delivery)
                        events = pauses.before(message, delivery, chosen.sentence_pause, events)
                        playback = Playback(send, events)
                    case Control("INIT"):
                        source.start()
                    case Control("STOP") if playback:
                        await playback.wait_until_stoppable()
                        playback.stop()
                    case Control("PAUSE") if playback:
                        paused = message if playback.pause() else None
                    case Control("QUIT"):
                        return


def _voices(selector: VoiceSelector) -> list[tuple[str, str]]:
    own = [(name, v.language) for v in selector.voices() for name in offered_names(v.name)]
    return own + [(voice.name, voice.language) for voice in selector.other_languages()]


def _icon_file(message: Message) -> Path | None:
    is_icon = message.kind == "SOUND_ICON" and re.fullmatch(r"\w[\w.-]{0,80}", message.text)
    return _ICONS / message.text if is_icon and (_ICONS / message.text).is_file() else None


async def _take_standard_streams() -> tuple[asyncio.StreamReader, Callable[[bytes], None]]:
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a stray print would be read as a reply
    reader = asyncio.StreamReader()
    loop = asyncio.get_running_loop()
    await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(reader), sys.stdin)

    def send(data: bytes) -> None:
        # Pacing keeps the pipe nearly empty. If the server stops reading, waiting is right.
        with contextlib.suppress(BrokenPipeError):
            replies.write(data)
            replies.flush()

    return reader, send
