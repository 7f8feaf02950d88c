"""Sends speech as it is computed: in an audio format and a `Framing`.

The status goes out with the first audio, so whatever fails before then is an ordinary error.
After that, a failure can only show as a body that does not end properly.
"""

import contextlib
from collections.abc import AsyncGenerator
from dataclasses import dataclass, replace

from aiohttp import HttpVersion11, web

from utterd.frontends.encoders import FORMATS, SAMPLE_RATE, stream_encoder
from utterd.frontends.http.connection import reset
from utterd.frontends.http.errors import HttpError, as_http_error
from utterd.frontends.http.framing import Framing
from utterd.speech import PCM_WIDTH, Audio, Pipeline, Request, SpeechEvent, Word, slowed
from utterd.tasks import TimeSlice

_PIECE_BYTES = SAMPLE_RATE * PCM_WIDTH // 20  # the slowest encoder takes about 2 ms over this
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


async def send_speech(
    client: web.Request, pipeline: Pipeline, request: Request, output: Output
) -> web.StreamResponse:
    response = web.StreamResponse(headers=_UNBUFFERED | output.framing.headers)
    try:
        async with contextlib.aclosing(_body(pipeline, request, output)) as pieces:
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
    pipeline: Pipeline, request: Request, output: Output
) -> AsyncGenerator[bytes, None]:
    encoder, framing, samples = stream_encoder(output.format), output.framing, 0
    delay = FORMATS[output.format].delay_samples / SAMPLE_RATE
    try:
        async with contextlib.aclosing(_short_pieces(pipeline, request)) as events:
            async for event in events if output.stretch == 1 else slowed(events, output.stretch):
                if isinstance(event, Audio):
                    samples += len(event.pcm) // PCM_WIDTH
                    if audio := encoder.push(event.pcm):
                        yield framing.audio(audio)
                elif isinstance(event, Word):
                    heard = replace(event, start=event.start + delay, end=event.end + delay)
                    if piece := framing.word(heard):
                        yield piece
    finally:
        rest = encoder.finish()
    if rest:
        yield framing.audio(rest)
    time_slice = TimeSlice()
    for piece in framing.end(samples):
        await time_slice.check()
        yield piece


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
