"""Sends speech as it is computed: as an audio file, or as server-sent events.

The status goes out with the first audio, so whatever fails before then is an ordinary error.
After that, a failure can only show as a body that does not end properly.
"""

import base64
import contextlib
import json
import math
from collections.abc import AsyncGenerator
from dataclasses import dataclass, replace
from typing import Any

from aiohttp import HttpVersion11, web

from utterd.frontends.encoders import FORMATS, SAMPLE_RATE, stream_encoder
from utterd.frontends.http.connection import reset
from utterd.frontends.http.errors import HttpError, as_http_error
from utterd.speech import PCM_WIDTH, Audio, Pipeline, Request, SpeechEvent, slowed
from utterd.tasks import TimeSlice

_PIECE_BYTES = SAMPLE_RATE * PCM_WIDTH // 20  # the slowest encoder takes about 2 ms over this
_UNBUFFERED = {"X-Accel-Buffering": "no"}  # or nginx would hold the audio back


@dataclass(frozen=True)
class Output:
    format: str
    as_events: bool = False
    stretch: float = 1.0
    """An extra factor on the speed, for speeds below the pipeline's slowest."""
    input_chars: int = 0
    ends_after_error: bool = False
    """Whether the body ends normally after an error event.

    A browser may drop the event if the body is then cut off.
    """


async def send_speech(
    client: web.Request, pipeline: Pipeline, request: Request, output: Output
) -> web.StreamResponse:
    response = web.StreamResponse(headers=_UNBUFFERED)
    response.content_type = (
        "text/event-stream" if output.as_events else FORMATS[output.format].media_type
    )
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
    def framed(audio: bytes) -> bytes:
        if not output.as_events:
            return audio
        return _event("speech.audio.delta", audio=base64.b64encode(audio).decode())

    encoder, pcm_bytes = stream_encoder(output.format), 0
    try:
        async with contextlib.aclosing(_short_pieces(pipeline, request)) as events:
            async for event in events if output.stretch == 1 else slowed(events, output.stretch):
                if isinstance(event, Audio):
                    pcm_bytes += len(event.pcm)
                    if audio := encoder.push(event.pcm):
                        yield framed(audio)
    finally:
        rest = encoder.finish()
    if rest:
        yield framed(rest)
    if output.as_events:
        # There are no tokens here, so characters and twentieths of a second stand for them.
        read, made = output.input_chars, math.ceil(pcm_bytes / _PIECE_BYTES)
        usage = {"input_tokens": read, "output_tokens": made, "total_tokens": read + made}
        yield _event("speech.audio.done", usage=usage)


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
    if output.as_events:
        with contextlib.suppress(ConnectionError):
            await response.write(_event("error", **error.document))
    if not output.ends_after_error:
        _cut_off(client)


def _cut_off(client: web.Request) -> None:
    """Close without the last chunk, which would say that the body is complete."""
    if client.transport and client.version >= HttpVersion11:
        client.transport.close()
    elif client.transport:
        reset(client.transport)


def _event(kind: str, **fields: Any) -> bytes:
    return f"data: {json.dumps({'type': kind, **fields})}\n\n".encode()
