"""Kokoro-FastAPI's routes for phonemes, and its route that saves a mix of voices."""

import msgspec

from utterd.frontends.encoders import FORMATS
from utterd.frontends.http.access import Role
from utterd.frontends.http.downloads import attachment
from utterd.frontends.http.errors import HttpError
from utterd.frontends.http.framing import Framing
from utterd.frontends.http.kokoro_fields import language_of_code
from utterd.frontends.http.routes import Answer, Call, Route
from utterd.frontends.http.streaming import Output, send_speech
from utterd.frontends.http.voice_names import voice_for
from utterd.frontends.limits import size_of
from utterd.speech import MAX_VOICE_CHARS, Delivery, Pipeline, Request, phonemes_of


class PhonemeRoutes:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline

    def routes(self) -> list[Route]:
        answers = {
            "/dev/phonemize": self._phonemize,
            "/dev/generate_from_phonemes": self._speak,
            "/v1/audio/voices/combine": _combine,
        }
        return [Route("POST", at, Role.CLIENT, to, is_shared=True) for at, to in answers.items()]

    async def _phonemize(self, call: Call) -> Answer:
        """`tokens` is empty, as it is in Kokoro-FastAPI's answer."""
        fields = await call.fields()
        language = language_of_code(fields, "language") or "en-US"
        text = call.admit(fields.text("text"))
        del fields
        request = Request(text, Delivery(language=language, markup=False))
        pieces = []
        async for sentence in phonemes_of(self._pipeline, request):
            call.account.charge(size_of(sentence))  # a number's phonemes are far longer than it is
            pieces.append(sentence)
        body = msgspec.json.encode({"phonemes": " ".join(pieces), "tokens": []})
        call.account.refund(sum(map(size_of, pieces)))
        del pieces
        return await call.send_json(body)

    async def _speak(self, call: Call) -> Answer:
        fields = await call.fields()
        name = fields.text("voice").strip()[: MAX_VOICE_CHARS + 1]
        phonemes = fields.text("phonemes")
        del fields
        if not any(map(str.isalpha, phonemes)):
            message = "`phonemes` has no sounds in it. POST /dev/phonemize gives a text's phonemes."
            raise HttpError(400, "invalid_value", message, "phonemes")
        stream = call.admit(phonemes)
        voice = await voice_for(self._pipeline, name)
        request = Request(stream, Delivery(voice=voice, raw=True, phonemes=True, strict=True))
        framing = Framing(FORMATS["wav"].media_type)
        framing.headers |= attachment("speech.wav")
        return await send_speech(call.request, self._pipeline, request, Output("wav", framing))


async def _combine(call: Call) -> Answer:
    """Refuse, as Kokoro-FastAPI does by default. Its PyTorch file would be of no use to utterd."""
    raise HttpError(
        403,
        "permission_denied",
        "utterd does not save a mix as a .pt file. Give the mix itself as `voice`, such as "
        "af_bella(2)+af_sky(1), or give it a name under `named_voices` in the configuration.",
    )
