"""Sends speech as it is computed: in an audio format and a `Framing`.

The status goes out with the first audio, so whatever fails before then is an ordinary error.
After that, a failure can only show as a body that does not end properly.

An answer that is wanted whole is held until the speech ends, so that it can give its length. One
that outgrows the memory for that is streamed from then on, so that no work is lost.
"""

import contextlib
import itertools
from collections.abc import AsyncGenerator
from dataclasses import dataclass, replace

from aiohttp import HttpVersion11, web

from utterd.frontends.encoders import FORMATS, SAMPLE_RATE
from utterd.frontends.http.connection import reset
from utterd.frontends.http.downloads import Download
from utterd.frontends.http.errors import HttpError, as_http_error
from utterd.frontends.http.framing import Framing
from utterd.frontends.http.held_file import HeldFile, Room
from utterd.speech import PCM_WIDTH, Audio, Pipeline, Request, SpeechEvent, Word, slowed
from utterd.tasks import TimeSlice

_PIECE_BYTES = SAMPLE_RATE * PCM_WIDTH // 20  # the slowest encoder takes about 2 ms over this
_ALWAYS_HELD_BYTES = 512 << 10  # a short answer is whole whatever the others hold
_UNBUFFERED = {"X-Accel-Buffering": "no"}  # or nginx would hold the audio back


@dataclass(frozen=True)
class Output:
    format: str
    framing: Framing
    stretch: float = 1.0
    """An extra factor on the speed, for speeds below the pipeline's slowest."""
    ends_after_error: bool = False
    """Whether the body ends normally after an error event.

    A browser may drop the event if the body is then cut off.
    """
    room: Room | None = None
    """The memory in which to hold the answer until it is whole. With None, it is streamed."""
    download: Download | None = None


async def send_speech(
    client: web.Request, pipeline: Pipeline, request: Request, output: Output
) -> web.StreamResponse:
    response = web.StreamResponse(headers=_UNBUFFERED | output.framing.headers)
    try:
        async with contextlib.aclosing(_body(pipeline, request, output, response)) as pieces:
            async for piece in pieces:
                if not response.prepared:
                    await response.prepare(client)
                await response.write(piece)
    except ConnectionError:
        _cut_off(client)
    except Exception as error:
        if not response.prepared:
            raise
        await _fail(client, response, as_http_error(error), output)
    return response


async def _body(
    pipeline: Pipeline, request: Request, output: Output, response: web.StreamResponse
) -> AsyncGenerator[bytes, None]:
    framing, room, samples, time_slice = output.framing, output.room, 0, TimeSlice()
    with contextlib.closing(HeldFile(output.format, room or Room(0))) as file:
        async with contextlib.aclosing(_heard(pipeline, request, output)) as events:
            async for event in events:
                if isinstance(event, Word):
                    if piece := framing.word(event):
                        yield piece
                    continue
                samples += len(event.pcm) // PCM_WIDTH
                file.push(event.pcm)
                if room and room.is_exceeded and file.size > _ALWAYS_HELD_BYTES:
                    room = None
                for audio in () if room else file.take():
                    yield framing.audio(audio)
                    await time_slice.check()
        file.finish()
        if room:
            response.content_length = framing.length(file.size)
        for piece in itertools.chain(map(framing.audio, file.take()), framing.end(samples)):
            await time_slice.check()
            yield piece


async def _heard(
    pipeline: Pipeline, request: Request, output: Output
) -> AsyncGenerator[Audio | Word, None]:
    """Yield the audio at its final speed, and the words with their times in the decoded file."""
    delay = FORMATS[output.format].delay_samples / SAMPLE_RATE
    async with contextlib.aclosing(_short_pieces(pipeline, request)) as events:
        async for event in events if output.stretch == 1 else slowed(events, output.stretch):
            if isinstance(event, Word):
                yield replace(event, start=event.start + delay, end=event.end + delay)
            elif isinstance(event, Audio):
                yield event
                if output.download:
                    output.download.push(event.pcm)
    if output.download:
        output.download.finish()


async def _short_pieces(pipeline: Pipeline, request: Request) -> AsyncGenerator[SpeechEvent, None]:
    """Speak, and cut the audio so short that encoding a piece does not block the event loop."""
    request = replace(request, delivery=replace(request.delivery, sample_rate=SAMPLE_RATE))
    time_slice = TimeSlice()
    async with contextlib.aclosing(pipeline.speak(request)) as events:
        async for event in events:
            if not isinstance(event, Audio):
                yield event
                continue
            for start in range(0, len(event.pcm), _PIECE_BYTES):
                await time_slice.check()
                yield Audio(event.pcm[start : start + _PIECE_BYTES])


async def _fail(
    client: web.Request, response: web.StreamResponse, error: HttpError, output: Output
) -> None:
    if notice := output.framing.failure(error):
        with contextlib.suppress(ConnectionError):
            await response.write(notice)
    if not output.ends_after_error:
        _cut_off(client)


def _cut_off(client: web.Request) -> None:
    """Close without the last chunk, which would say that the body is complete."""
    if client.transport and client.version >= HttpVersion11:
        client.transport.close()
    elif client.transport:
        reset(client.transport)
