"""OpenAI's speech API with Kokoro-FastAPI's additions: its routes, and the lists of names."""

from typing import Any

from utterd.frontends.http.access import Role
from utterd.frontends.http.fields import Fields
from utterd.frontends.http.phoneme_routes import PhonemeRoutes
from utterd.frontends.http.routes import Answer, Call, Route
from utterd.frontends.http.speech_routes import SpeechRoutes
from utterd.frontends.http.ssml_routes import ssml_routes
from utterd.speech import Pipeline

# Any name is accepted. Some clients choose from this list, and know these names best.
_MODELS = ("tts-1", "tts-1-hd", "gpt-4o-mini-tts", "kokoro")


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
            *SpeechRoutes(self._pipeline).routes(),
            *PhonemeRoutes(self._pipeline).routes(),
            *ssml_routes(),
            *(Route("GET", path, Role.VISITOR, to, is_shared=True) for path, to in lists.items()),
        ]

    async def _voices(self, call: Call) -> Answer:
        voices = await self._pipeline.list_voices()
        if Fields(dict(call.request.query)).flag("legacy"):
            return {"voices": [voice.name for voice in voices]}
        return {"voices": [{"id": v.name, "name": v.name, "language": v.language} for v in voices]}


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
