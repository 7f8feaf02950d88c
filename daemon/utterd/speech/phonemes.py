"""Gives the phonemes that a voice's model would get for a text, without speaking it."""

from collections.abc import AsyncIterator
from dataclasses import replace

from utterd.engines import BUILT_IN, manifest
from utterd.engines.protocol import Utterance
from utterd.errors import BadRequest
from utterd.speech.pipeline import Pipeline
from utterd.speech.request import Request
from utterd.speech.selection import takes_phonemes
from utterd.speech.sentences import compile_rules, read_passages, reader_for
from utterd.text.items import Sentence
from utterd.text.pronounce.sentence import sounds_of
from utterd.voices.store import InstalledVoice


async def phonemes_of(pipeline: Pipeline, request: Request) -> AsyncIterator[str]:
    """Yield each sentence's phonemes, which `Delivery.phonemes` can speak.

    They are those of the delivery's language. The rules and the lexicon apply, as to speech.
    """
    wanted = request.delivery.language or "en-US"
    name = _voice_for(wanted, await pipeline.list_voices()).name
    delivery = replace(request.delivery, voice=name, pronounced_as=wanted, strict=True)
    selected = await pipeline.select(delivery)
    voice, language = selected.voice, selected.pronounced_as or selected.voice.language
    traits = (await pipeline.pool.worker(voice, selected.alias)).ready.traits
    await compile_rules(language, delivery.verbosity)
    reader = reader_for(delivery, language, pipeline.options, traits.max_chars)
    async for passage in read_passages(request.text, reader):
        if isinstance(passage, Sentence):
            sounds = sounds_of(passage, language, traits.phoneme_language)
            utterance = Utterance(passage.text, sounds=sounds, language=selected.pronounced_as)
            worker = await pipeline.pool.worker(voice, selected.alias)  # it may have been unloaded
            if phonemes := "".join(await worker.transcribe(voice, utterance)):
                yield phonemes


def _voice_for(language: str, voices: list[InstalledVoice]) -> InstalledVoice:
    """Return a voice that takes phonemes, and preferably one of that language."""
    if able := list(filter(takes_phonemes, voices)):
        return max(able, key=lambda voice: voice.language == language)
    engine = next(engine for engine in BUILT_IN if manifest(engine).takes_phonemes)
    raise BadRequest(
        "No installed voice takes phonemes. To find one, run: "
        f"utterd voices list --available --engine {engine}"
    )
