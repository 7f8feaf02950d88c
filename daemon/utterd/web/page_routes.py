"""The routes that serve the page's own files and speak the text typed into it."""

import hashlib
from dataclasses import replace
from importlib import resources
from pathlib import PurePath

from aiohttp import web

from utterd.frontends.encoders import FORMATS
from utterd.frontends.http.access import Role
from utterd.frontends.http.fields import Fields
from utterd.frontends.http.framing import ServerSentEvents
from utterd.frontends.http.routes import Answer, Call, Route
from utterd.frontends.http.streaming import Output, send_speech
from utterd.speech import Delivery, Pipeline, Prosody, Request
from utterd.text.items import FASTEST, HIGHEST, LOUDEST, LOWEST, SLOWEST

_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_NAME_CHARS = 1000  # more than the longest mix, so that none is cut into another


def page_routes(pipeline: Pipeline) -> list[Route]:
    async def speak(call: Call) -> Answer:
        return await send_speech(call.request, pipeline, *await _speech_request(call))

    routes = [Route("POST", "/api/speech", Role.CLIENT, speak)]
    for file in (resources.files(__package__) / "page").iterdir():
        if media_type := _TYPES.get(PurePath(file.name).suffix):
            path = "/" if file.name == "index.html" else f"/page/{file.name}"
            routes.append(_file_route(path, file.read_bytes(), media_type))
    return routes


def delivery_from(fields: Fields) -> Delivery:
    """Read the voice, speaker, language and prosody that the page asks for."""
    voice, speaker, language = (
        fields.text(name, "")[:_NAME_CHARS] or None for name in ("voice", "speaker", "language")
    )
    rate = fields.number("rate", SLOWEST, FASTEST, 1)
    pitch = fields.number("pitch", LOWEST, HIGHEST, 1)
    return Delivery(
        voice=voice,
        speaker=speaker,
        language=language,
        language_first=True,
        prosody=Prosody(rate, pitch, fields.number("volume", 0, LOUDEST, 1)),
        strict=True,
    )


def page_output(text: str, format_name: str = "pcm") -> Output:
    """Return how the page gets speech, which is always as server-sent events.

    Home Assistant's proxy makes a cut-off reply look complete, so an event must mark the real end.
    """
    return Output(format_name, ServerSentEvents(len(text)), ends_after_error=True)


async def _speech_request(call: Call) -> tuple[Request, Output]:
    fields = await call.fields()
    text, name = fields.text("text"), fields.choice("format", FORMATS, "pcm")
    delivery = replace(delivery_from(fields), word_times=fields.flag("word_times"))
    return Request(call.admit(text), delivery), page_output(text, name)


def _file_route(path: str, content: bytes, media_type: str) -> Route:
    """Serve a file from memory.

    aiohttp's `FileResponse` uses sendfile, which bypasses the `write_seconds` limit. A client that
    stopped reading would then hold its connection for ever.
    """
    headers = {"ETag": f'"{hashlib.sha256(content).hexdigest()[:20]}"', "Cache-Control": "no-cache"}

    async def answer(call: Call) -> Answer:
        if call.request.headers.get("If-None-Match") == headers["ETag"]:
            return web.Response(status=304, headers=headers)
        return web.Response(body=content, content_type=media_type, charset="utf-8", headers=headers)

    return Route("GET", path, Role.VISITOR, answer)
