"""Finds the voice that a client means, by OpenAI's names as well as ours."""

import asyncio
import difflib

from utterd.speech import Delivery, Pipeline, UnknownVoice

STOCK_VOICES = frozenset(
    "alloy ash ballad cedar coral echo fable marin nova onyx sage shimmer verse".split()
)
_QUOTED_CHARS = 80


async def voice_for(pipeline: Pipeline, name: str) -> str | None:
    """Return the name to ask the pipeline for, or None for its default voice."""
    try:
        await pipeline.select(Delivery(voice=name, strict=True))
    except UnknownVoice as error:
        if type(error) is not UnknownVoice:  # a mix says which of its parts is missing
            raise
        if name.lower() in STOCK_VOICES:
            return None
        names = [voice.name for voice in await pipeline.list_voices()]
        name = name[:_QUOTED_CHARS]
        nearest = await asyncio.to_thread(_nearest, name, names)
        raise UnknownVoice(
            f"There is no voice {name!r}. Did you mean {nearest}? "
            "GET /v1/audio/voices lists them all."
        ) from None
    return name or None


def _nearest(name: str, names: list[str]) -> str:
    """Prefer a name that holds what was typed, as `en_US-amy-low` does `amy`."""
    typed, by_folded = name.casefold(), {known.casefold(): known for known in names}
    holding = [known for known in by_folded if typed in known]
    return by_folded[difflib.get_close_matches(typed, holding or list(by_folded), 1, 0)[0]]
