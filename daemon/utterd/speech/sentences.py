"""Turns a request's text into sentences, as the text arrives."""

import asyncio
import functools
import re
from collections import deque
from collections.abc import AsyncGenerator, Callable, Container, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from utterd.errors import TooLong
from utterd.speech.options import SpeechOptions
from utterd.speech.request import Delivery, Request, TextStream
from utterd.tasks import TimeSlice
from utterd.text.detect.choice import LanguageChooser, Languages
from utterd.text.detect.scripts import may_have_another_script
from utterd.text.items import Item, Passage, Sentence, Turn
from utterd.text.pronounce.sentence import sounds_of
from utterd.text.reader import DEFAULT_MAX_CHARS, Reader, ReadingOptions
from utterd.text.scan.markup import MAX_TAG_CHARS
from utterd.text.speller import Speller
from utterd.text.verbosity import Verbosity

if TYPE_CHECKING:
    from utterd.speech.chimes import RequestChimes
    from utterd.speech.voice_choice import VoiceChoice

# A long message is read a little at a time, so that it starts as soon as a short one.
_SLICE_CHARS = 100
MAX_RAW_CHARS = 2000

_NO_LANGUAGES = Languages()
_SWITCH = re.compile("(?i)xml:lang|<voice")

_compiled: deque[tuple[str, bool, bool]] = deque(maxlen=16)


def reader_for(
    delivery: Delivery,
    language: str,
    options: SpeechOptions,
    max_chars: int = DEFAULT_MAX_CHARS,
    language_of: Callable[[str], str | None] = lambda voice: None,
    chimes: Container[str] | None = None,
    languages: Languages = _NO_LANGUAGES,
) -> Reader | Speller:
    """Return what reads a text in the way that its delivery asks for.

    `chimes` has those that can be played. By default they are all that are configured.
    """
    verbosity = _verbosity(delivery, options)
    if verbosity.spell:
        return Speller(language, verbosity.capitals, delivery.markup)
    playable = options.chimes if chimes is None else chimes
    lexicon = delivery.lexicon or options.lexicon
    reading = ReadingOptions(lexicon, verbosity, delivery.markup, playable, languages)
    return Reader(language, max_chars, reading, language_of)


def _verbosity(delivery: Delivery, options: SpeechOptions) -> Verbosity:
    return replace(delivery.verbosity, literal=delivery.verbosity.literal or options.literal)


async def passages_of(
    request: Request,
    choice: "VoiceChoice",
    max_chars: int,
    options: SpeechOptions,
    chimes: "RequestChimes",
) -> AsyncGenerator[Passage, None]:
    if request.delivery.raw:
        passages = read_raw(request.text)
    else:
        delivery, language, languages = request.delivery, choice.text_language(), choice.languages
        await compile_rules(language, _verbosity(delivery, options))
        may_switch = await load_detector(language, languages)
        reader = reader_for(
            delivery, language, options, max_chars, choice.language_of, chimes, languages
        )
        played = chimes if delivery.markup else None
        passages = read_passages(request.text, reader, played, may_switch=may_switch)
    async for passage in passages:
        yield passage


async def compile_rules(language: str, verbosity: Verbosity) -> None:
    """Have a language's rules ready. The first time takes too long to do on the event loop."""
    if (key := (language, verbosity.literal, verbosity.faithful)) not in _compiled:
        await asyncio.to_thread(_load_language, language, verbosity)
        if key not in _compiled:
            _compiled.append(key)


async def load_detector(language: str, languages: Languages) -> bool:
    """Have the language detector ready if there is a choice to make, and say whether there is."""
    if has_choice := languages.offer_a_choice(language):
        await asyncio.to_thread(LanguageChooser, language, languages)
    return has_choice


def _load_language(language: str, verbosity: Verbosity) -> None:
    Reader(language, options=ReadingOptions(verbosity=verbosity))
    sounds_of(Sentence.plain("Please close windows."), language)  # reads each of their files


async def read_passages(
    text: TextStream,
    reader: Reader | Speller,
    chimes: "RequestChimes | None" = None,
    *,
    may_switch: bool = False,
) -> AsyncGenerator[Passage, None]:
    """Read on a thread once the language `may_switch`, as new rules may have to be compiled."""
    time_slice, recent = TimeSlice(), ""

    async def run(step: Callable[[], list[Passage]]) -> list[Passage]:
        return await asyncio.to_thread(step) if may_switch else step()

    while True:
        try:
            item = await text.take(reader.patience)
        except TimeoutError:
            for passage in await run(reader.release):
                yield passage
            continue
        if item is None:
            break
        for piece in _slices(item):
            await time_slice.check()
            recent = (recent + piece)[-2 * MAX_TAG_CHARS :] if isinstance(piece, str) else recent
            if chimes and isinstance(piece, str) and ">" in piece:
                await chimes.prepare(recent)
            may_switch = may_switch or bool(
                (isinstance(piece, Turn) and piece.voice)
                or _SWITCH.search(recent)
                or may_have_another_script(recent)
            )
            for passage in await run(functools.partial(reader.feed, piece)):
                yield passage
    for passage in await run(reader.finish):
        yield passage


async def read_raw(text: TextStream) -> AsyncGenerator[Passage, None]:
    pieces, length, time_slice = [], 0, TimeSlice()
    while (item := await text.take(None)) is not None:
        await time_slice.check()
        if isinstance(item, str):
            pieces.append(item)
            length += len(item)
        if length > MAX_RAW_CHARS:
            raise TooLong(f"Raw text is one utterance. Keep it to {MAX_RAW_CHARS} characters.")
    whole = "".join(pieces).replace("\0", " ").encode(errors="replace").decode()
    if whole.strip():
        yield Sentence.plain(whole.strip(), len(whole) - len(whole.lstrip()))


def _slices(item: Item) -> Iterator[Item]:
    if isinstance(item, str):
        yield from (item[i : i + _SLICE_CHARS] for i in range(0, len(item), _SLICE_CHARS))
    else:
        yield item
