"""The routes that speak: OpenAI's, and Kokoro-FastAPI's for captions and dialogues."""

import asyncio
import contextlib
import functools
from collections.abc import Callable
from dataclasses import dataclass, replace

from utterd.frontends.encoders import FORMATS, load_aac
from utterd.frontends.http import kokoro_fields
from utterd.frontends.http.access import Role
from utterd.frontends.http.captioned import CaptionedDocument, CaptionedLines
from utterd.frontends.http.casting import FASTEST_SPEED, SLOWEST_SPEED, Cast
from utterd.frontends.http.downloads import Download, Downloads, attachment
from utterd.frontends.http.errors import HttpError
from utterd.frontends.http.fields import Fields, wrong_field
from utterd.frontends.http.framing import Framing, ServerSentEvents
from utterd.frontends.http.held_file import Room
from utterd.frontends.http.inline_tags import TaggedText
from utterd.frontends.http.routes import Answer, Call, Route
from utterd.frontends.http.ssml_routes import check_ssml
from utterd.frontends.http.streaming import Output, send_speech
from utterd.frontends.http.voice_names import voice_for
from utterd.speech import (
    LOUDEST,
    BadRequest,
    Delivery,
    Pipeline,
    Prosody,
    Request,
    TextStream,
    base_language,
)

_HELD_BYTES = 128 << 20
"""What all the answers with `stream: false` may hold together: 46 minutes of WAV."""


@dataclass(frozen=True)
class _Order:
    """A request's fields, checked. The rest of its body is freed before the text is spoken."""

    text: TaggedText
    delivery: Delivery
    """It has no voice yet, and its rate is the request's `speed`."""
    format: str
    download_format: str | None
    is_streamed: bool
    has_events: bool

    @classmethod
    def of(cls, fields: Fields, text: TaggedText, *, is_captioned: bool) -> "_Order":
        format_name = fields.choice("response_format", FORMATS, "mp3")
        kept = fields.choice("download_format", FORMATS, format_name)
        language, code = fields.language("language"), kokoro_fields.language_of_code(fields)
        if language and code and base_language(language) != base_language(code):
            raise wrong_field("lang_code", "the same language as `language`, or left out")
        speed = fields.number("speed", SLOWEST_SPEED, FASTEST_SPEED, 1)
        delivery = Delivery(
            language=code or language,
            language_first=bool(language),
            pronounced_as=code,
            prosody=Prosody(speed, volume=fields.number("volume_multiplier", 0, LOUDEST, 1)),
            verbosity=kokoro_fields.verbosity(fields),
            strict=True,
            word_times=is_captioned and fields.flag("return_timestamps", default=True),
        )
        has_events = fields.choice("stream_format", ("audio", "sse"), "audio") == "sse"
        download_format = kept if kokoro_fields.wants_download(fields) else None
        is_streamed = fields.flag("stream", default=True) or (has_events and not is_captioned)
        return cls(text, delivery, format_name, download_format, is_streamed, has_events)


class SpeechRoutes:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._room, self._downloads = Room(_HELD_BYTES), Downloads()

    def routes(self) -> list[Route]:
        speaking = {
            "/v1/audio/speech": (kokoro_fields.tagged_input, False),
            "/dev/captioned_speech": (kokoro_fields.tagged_input, True),
            "/dev/dialogue": (kokoro_fields.tagged_dialogue, False),
        }
        routes = [
            Route("POST", path, Role.CLIENT, functools.partial(self._speak, *how), is_shared=True)
            for path, how in speaking.items()
        ]
        return [*routes, self._downloads.route()]

    async def _speak(
        self, read_text: Callable[[Fields], TaggedText], is_captioned: bool, call: Call
    ) -> Answer:
        fields = await call.fields()
        order = _Order.of(fields, read_text(fields), is_captioned=is_captioned)
        del fields
        call.admit(order.text.text)
        call.account.charge(order.text.alias_bytes)
        await _check(order)
        cast = await Cast.of(order.text, order.delivery.prosody.rate)
        request = await self._request(order, cast)
        if is_captioned:
            framing = _captions(call, order, cast, await self._speaker_of(request.delivery))
        else:
            framing = _audio(order)
        output = Output(
            order.format, framing, cast.stretch, room=None if order.is_streamed else self._room
        )
        if not order.download_format:
            return await send_speech(call.request, self._pipeline, request, output)
        with contextlib.closing(Download(self._downloads, order.download_format)) as download:
            framing.headers |= download.headers
            output = replace(output, download=download)
            return await send_speech(call.request, self._pipeline, request, output)

    async def _request(self, order: _Order, cast: Cast) -> Request:
        """Find every voice now, so that a wrong one is an error before any audio is sent."""
        wish = order.delivery
        rate = wish.prosody.rate / cast.stretch
        wish = replace(wish, prosody=replace(wish.prosody, rate=rate))
        delivery = await self._with_voice(wish, order.text.own_voice)
        if order.text.is_dialogue:  # or a named voice's rate and volume would hold for every turn
            delivery = replace(delivery, voice=(await self._pipeline.select(delivery)).voice.name)
        names = {
            name: await self._speaker_of(await self._with_voice(wish, name)) for name in cast.voices
        }
        return Request(TextStream.drawn_from(cast.items(names)), delivery)

    async def _with_voice(self, wish: Delivery, name: str) -> Delivery:
        """If the name leaves the choice to us, any language that was given chooses the voice."""
        voice = await voice_for(self._pipeline, name)
        return replace(wish, voice=voice, language_first=wish.language_first or not voice)

    async def _speaker_of(self, delivery: Delivery) -> str:
        selected = await self._pipeline.select(delivery)
        return selected.alias or selected.voice.name


async def _check(order: _Order) -> None:
    if order.text.is_ssml:
        await check_ssml(order.text.text)
    formats = {"response_format": order.format, "download_format": order.download_format}
    for name, format_name in formats.items():
        try:
            if format_name == "aac":
                await asyncio.to_thread(load_aac)
        except BadRequest as error:
            raise HttpError(400, "missing_extra", str(error), name) from None


def _audio(order: _Order) -> Framing:
    if order.has_events:
        return ServerSentEvents(len(order.text.text))
    framing = Framing(FORMATS[order.format].media_type)
    framing.headers |= attachment(f"speech.{order.format}")
    return framing


def _captions(call: Call, order: _Order, cast: Cast, usual_voice: str) -> Framing:
    framing = (
        CaptionedLines(order.format)
        if order.is_streamed
        else CaptionedDocument(order.format, call.account, has_times=order.delivery.word_times)
    )
    if order.text.has_voice_tags:
        own = order.text.own_voice or usual_voice
        framing.voice_of = lambda word: cast.voice_at(word.offset) or own
    return framing
