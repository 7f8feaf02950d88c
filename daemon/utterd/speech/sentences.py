"""Drives the text reader from a stream that may pause."""

import asyncio
from collections.abc import AsyncGenerator, Iterator

from utterd.errors import UtterdError
from utterd.speech.request import TextStream
from utterd.text.items import Item, Passage, Sentence
from utterd.text.reader import Reader
from utterd.text.speller import Speller

# A long message is read a little at a time, so that it starts as soon as a short one.
_SLICE_CHARS = 200
MAX_RAW_CHARS = 2000


async def read_passages(
    text: TextStream, reader: Reader | Speller
) -> AsyncGenerator[Passage, None]:
    while True:
        try:
            item = await text.take(reader.patience)
        except TimeoutError:
            for passage in reader.release():
                yield passage
            continue
        if item is None:
            break
        for index, piece in enumerate(_slices(item)):
            passages = reader.feed(piece)
            if index and not passages:
                await asyncio.sleep(0)  # a long text with nothing to say must not hold the loop
            for passage in passages:
                yield passage
    for passage in reader.finish():
        yield passage


async def read_raw(text: TextStream) -> AsyncGenerator[Passage, None]:
    pieces, length = [], 0
    while (item := await text.take(None)) is not None:
        if isinstance(item, str):
            pieces.append(item)
            length += len(item)
        if length > MAX_RAW_CHARS:
            raise UtterdError(f"Raw text is one utterance. Keep it to {MAX_RAW_CHARS} characters.")
    if whole := "".join(pieces).replace("\0", " ").encode(errors="replace").decode().strip():
        yield Sentence(whole)


def _slices(item: Item) -> Iterator[Item]:
    if isinstance(item, str):
        yield from (item[i : i + _SLICE_CHARS] for i in range(0, len(item), _SLICE_CHARS))
    else:
        yield item
