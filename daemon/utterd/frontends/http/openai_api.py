"""OpenAI's speech API, Kokoro-FastAPI's captioned form of it, and the lists that clients want."""

import asyncio
import difflib
from collections.abc import Callable
from typing import Any

from utterd.frontends.encoders import FORMATS
from utterd.frontends.http.access import Role
from utterd.frontends.http.captioned import CaptionedDocument, CaptionedLines
from utterd.frontends.http.fields import Fields
from utterd.frontends.http.framing import Framing, ServerSentEvents
from utterd.frontends.http.routes import Answer, Call, Route
from utterd.frontends.http.streaming import Output, send_speech
from utterd.speech import SLOWEST, Delivery, Pipeline, Prosody, Request, UnknownVoice

STOCK_VOICES = frozenset(
    "alloy ash ballad cedar coral echo fable marin nova onyx sage shimmer verse".split()
)
# Any name is accepted. Some clients choose from this list, and know OpenAI's names best.
_MODELS = ("tts-1", "tts-1-hd", "gpt-4o-mini-tts")
_SLOWEST_SPEED, _FASTEST_SPEED = 0.25, 4.0
_NAME_CHARS = 80

_ChooseFraming = Callable[[Call, Fields, str], tuple[Framing, bool]]
"""Given the audio's format, returns the answer's framing and whether it needs word times."""


class OpenAiApi:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline

    def routes(self) -> list[Route]:
        # The lists need no key, since clients ask for them without one.
        lists = {
            "/v1/audio/voices": self._voices,
            "/v1/audio/models": _audio_models,
            "/v1/models": _models,
            "/v1/models/{model:.+}": _one_model,
            "/v1/test": _probe,
        }
        return [
            Route("POST", "/v1/audio/speech", Role.CLIENT, self._speak, is_shared=True),
            Route("POST", "/dev/captioned_speech", Role.CLIENT, self._caption, is_shared=True),
            *(Route("GET", path, Role.VISITOR, to, is_shared=True) for path, to in lists.items()),
        ]

    async def _speak(self, call: Call) -> Answer:
        request, output = await self._understand(call, _speech_framing)
        return await send_speech(call.request, self._pipeline, request, output)

    async def _caption(self, call: Call) -> Answer:
        request, output = await self._understand(call, _captioned_framing)
        return await send_speech(call.request, self._pipeline, request, output)

    async def _understand(self, call: Call, choose: _ChooseFraming) -> tuple[Request, Output]:
        """Parse the request. The rest of the body is freed before the text is spoken."""
        fields = await call.fields()
        text, name = fields.text("input"), _voice_name(fields)
        speed = fields.number("speed", _SLOWEST_SPEED, _FASTEST_SPEED, 1)
        rate = max(speed, SLOWEST)
        format_name = fields.choice("response_format", FORMATS, "mp3")
        language = fields.language("language")
        framing, has_times = choose(call, fields, format_name)
        del fields
        stream = call.admit(text)
        voice = await self._voice_for(name)
        delivery = Delivery(
            voice=voice,
            language=language,
            language_first=True,
            prosody=Prosody(rate),
            strict=True,
            word_times=has_times,
        )
        return Request(stream, delivery), Output(format_name, framing, stretch=speed / rate)

    async def _voice_for(self, name: str) -> str | None:
        """Return the name to ask the pipeline for, or None for its default voice."""
        try:
            await self._pipeline.select(Delivery(voice=name, strict=True))
        except UnknownVoice:
            if name.lower() in STOCK_VOICES:
                return None
            names = [voice.name for voice in await self._pipeline.list_voices()]
            if (full_name := f"kokoro-{name}") in names:  # Kokoro-FastAPI's clients say `af_heart`
                return full_name
            nearest = await asyncio.to_thread(_nearest, name, names)
            raise UnknownVoice(
                f"There is no voice {name[:_NAME_CHARS]!r}. Did you mean {nearest}? "
                "GET /v1/audio/voices lists them all."
            ) from None
        return name or None

    async def _voices(self, call: Call) -> Answer:
        voices = await self._pipeline.list_voices()
        return {"voices": [{"id": v.name, "name": v.name, "language": v.language} for v in voices]}


def _speech_framing(call: Call, fields: Fields, format_name: str) -> tuple[Framing, bool]:
    if fields.choice("stream_format", ("audio", "sse"), "audio") == "sse":
        return ServerSentEvents(len(fields.text("input"))), False
    return Framing(FORMATS[format_name].media_type), False


def _captioned_framing(call: Call, fields: Fields, format_name: str) -> tuple[Framing, bool]:
    has_times = fields.flag("return_timestamps", default=True)
    if fields.flag("stream", default=True):
        return CaptionedLines(format_name), has_times
    return CaptionedDocument(format_name, call.account, has_times=has_times), has_times


def _voice_name(fields: Fields) -> str:
    custom = fields.section("voice")
    name = custom.text("id") if custom else fields.text("voice", "")
    return name.strip()[: _NAME_CHARS + 1]  # still longer than any voice's


def _nearest(name: str, names: list[str]) -> str:
    """Prefer a name that holds what was typed, as `en_US-amy-low` does `amy`."""
    typed, by_folded = name.casefold(), {known.casefold(): known for known in names}
    holding = [known for known in by_folded if typed in known]
    return by_folded[difflib.get_close_matches(typed, holding or list(by_folded), 1, 0)[0]]


def _model(name: str) -> dict[str, Any]:
    return {"id": name, "object": "model", "created": 0, "owned_by": "utterd"}


async def _models(call: Call) -> Answer:
    return {"object": "list", "data": list(map(_model, _MODELS))}


async def _one_model(call: Call) -> Answer:
    return _model(call.request.match_info["model"])


async def _audio_models(call: Call) -> Answer:
    """List the models in the form that Open WebUI expects."""
    return {"models": [{"id": name, "name": name} for name in _MODELS]}


async def _probe(call: Call) -> Answer:
    """wyoming-openai asks for the list of voices only if it gets this answer."""
    return {"status": "ok"}
