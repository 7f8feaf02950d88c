"""Puts a pause between two sentences that come as two messages, as they do in Orca's Say All.

The pause is a wait before the second sentence, and not silence after the first. So it holds up
nothing but a sentence, a cancel ends it at once, and the second sentence is synthesised during it.
"""

import asyncio
import contextlib
import html
import math
import re
import time
from collections.abc import AsyncGenerator

from utterd.frontends.screen_reader import TAG
from utterd.frontends.speechd.dialogue import Message
from utterd.speech import PCM_WIDTH, Audio, Delivery, SpeechEvent, Started, ends_with_role

# The server passes on no cancel while the module is idle. So a message that comes later than this
# after the last sound is taken to be asked for with a key. A space after the full stop means that
# more text follows, and a busy screen reader then gets longer to send it.
_FOLLOWS_SECONDS, _FOLLOWS_SPACE_SECONDS = 0.15, 0.5
_MAX_LABEL_WORDS, _MAX_LABEL_CHARS = 6, 40
_ENDS_SENTENCE = re.compile(r"""[.!?…。！？؟।]["'”’»«“)\]」』\s]*$""")
_EXAMINED_CHARS = 2000


def is_prose(message: Message, language: str | None) -> bool:
    """Tell running text from a key, a letter, or a label such as "OK push button."

    Orca puts a full stop after a label too. But a label has no space after that, and it ends with a
    role or a state, or else is short and starts in lower case.
    """
    text = _end_of(message)
    words = re.findall(r"\w+", text.lower())
    if message.kind != "SPEAK" or len("".join(words)) < 2:
        return False
    is_short = len(text) <= _MAX_LABEL_CHARS and len(words) <= _MAX_LABEL_WORDS
    has_stop = _ENDS_SENTENCE.search(text)
    if has_stop and text[-1].isspace():
        return True
    if is_short and (not has_stop or text.lstrip()[0].islower()):
        return False
    return not ends_with_role(words, language or "en")


def _end_of(message: Message) -> str:
    """Return the end of a message's text. The start of a long one makes no difference."""
    return html.unescape(TAG.sub("", message.text[-_EXAMINED_CHARS:]))


class SentencePauses:
    def __init__(self) -> None:
        self._follows_until = -math.inf
        """Until when a message counts as following a sentence that was played in full."""

    def before(
        self,
        message: Message,
        delivery: Delivery,
        usual_seconds: float,
        events: AsyncGenerator[SpeechEvent, None],
    ) -> AsyncGenerator[SpeechEvent, None]:
        """Return a message's events, held back if it is prose that follows a sentence."""
        start = time.monotonic()
        if start < self._follows_until and is_prose(message, delivery.language):
            start += usual_seconds / delivery.prosody.rate
        self._follows_until = -math.inf
        return self._from(start, message, delivery.language, events)

    async def _from(
        self,
        start: float,
        message: Message,
        language: str | None,
        events: AsyncGenerator[SpeechEvent, None],
    ) -> AsyncGenerator[SpeechEvent, None]:
        bytes_a_second, played_until = 1, -math.inf
        async with contextlib.aclosing(events):
            async for event in events:
                if isinstance(event, Started):
                    bytes_a_second = event.sample_rate * PCM_WIDTH
                elif (early := start - time.monotonic()) > 0:
                    await asyncio.sleep(early)
                if isinstance(event, Audio):
                    played_until = max(played_until, time.monotonic())
                    played_until += len(event.pcm) / bytes_a_second
                yield event
        if _ENDS_SENTENCE.search(text := _end_of(message)) and is_prose(message, language):
            seconds = _FOLLOWS_SPACE_SECONDS if text[-1].isspace() else _FOLLOWS_SECONDS
            self._follows_until = max(played_until, time.monotonic()) + seconds
