"""Gives the phonemes that a voice's model would get for a text, without speaking it."""

from utterd.engines.protocol import Utterance
from utterd.speech.pipeline import Pipeline
from utterd.speech.request import Request
from utterd.speech.selection import require_phonemes
from utterd.speech.sentences import compile_rules, read_passages, reader_for
from utterd.text.items import Sentence
from utterd.text.pronounce.sentence import sounds_of


async def phonemes_of(pipeline: Pipeline, request: Request) -> str:
    """Return phonemes that `Delivery.phonemes` can speak. The rules and the lexicon apply."""
    selected = await pipeline.select(request.delivery)
    voice = selected.voice
    require_phonemes(voice)
    traits = (await pipeline.pool.worker(voice, selected.alias)).ready.traits
    await compile_rules(voice.language, request.delivery.verbosity)
    reader = reader_for(request.delivery, voice.language, pipeline.options, traits.max_chars)
    sentences = []
    async for passage in read_passages(request.text, reader):
        if isinstance(passage, Sentence):
            sounds = sounds_of(passage, voice.language, traits.phoneme_language)
            worker = await pipeline.pool.worker(voice, selected.alias)
            pieces = await worker.transcribe(voice, Utterance(passage.text, sounds=sounds))
            sentences.append("".join(pieces))
    return " ".join(filter(None, sentences))
