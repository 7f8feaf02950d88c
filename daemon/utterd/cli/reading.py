"""Does the work of `utterd normalize`: rewrites a text exactly as a request would."""

import functools
import html
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from utterd import paths
from utterd.config.settings import Settings
from utterd.engines import find_engine
from utterd.engines.protocol import Model, Transcriber, Utterance, Voice
from utterd.frontends.speechd.dialogue import Message
from utterd.frontends.speechd.translate import translate
from utterd.speech import Delivery, Store, Verbosity, VoiceSelector
from utterd.speech.sentences import reader_for
from utterd.text.items import Sentence
from utterd.text.pronounce.sentence import sounds_of
from utterd.text.tags import base_language


def sentence_reader(
    options: Namespace, settings: Settings
) -> Callable[[Iterable[str]], Iterator[str]]:
    """Return a function from the pieces of a text to the lines to print."""
    selector = VoiceSelector(Store(paths.data_folder()), settings.speech)
    named = Delivery(voice=options.voice, language=options.lang, strict=True)
    voice = selector.select(named).voice if options.voice else None
    language = options.lang or (voice.language if voice else "en-US")
    loaded = functools.cache(_load)

    def phonemes(sentence: Sentence) -> str:
        speaker = sentence.speaker
        if not voice:
            return _as_ipa(sentence, speaker.language or language)
        wish = Delivery(voice=speaker.voice or options.voice, language=speaker.language)
        speaks = selector.select(replace(wish, language_first=True)).voice
        model = loaded(speaks.model.engine, speaks.model_folder)
        return _as_given(sentence, speaks.language, model, model.voice(speaks.folder, None))

    def request(pieces: Iterable[str]) -> tuple[Iterable[str], Delivery]:
        if not options.screen_reader:
            verbosity = Verbosity(literal=options.literal, punctuation=options.punctuation)
            return pieces, Delivery(verbosity=verbosity)
        text = html.escape("".join(pieces), quote=False)
        message = Message(
            "SPEAK", f"<speak>{text}</speak>", {"punctuation_mode": options.punctuation}
        )
        chosen = settings.screen_reader
        markup, delivery = translate(
            message, replace(chosen, literal=chosen.literal or options.literal)
        )
        return [markup], delivery

    def read(pieces: Iterable[str]) -> Iterator[str]:
        pieces, delivery = request(pieces)
        languages = selector.languages_for(replace(named, verbosity=delivery.verbosity))
        reader = reader_for(delivery, language, settings.speech, languages=languages)
        for passage in reader.read(pieces):
            if isinstance(passage, Sentence):
                yield phonemes(passage) if options.phonemes else passage.shown

    return read


def _load(engine: str, folder: Path) -> Model:
    from utterd.engines.runtime.sessions import Runtime

    return find_engine(engine).load(folder, Runtime(device="cpu"))


def _as_given(sentence: Sentence, language: str, model: Model, voice: Voice) -> str:
    """Return what a voice's model is given. Some take letters, and not phonemes."""
    if not (model.traits.takes_ipa and isinstance(voice, Transcriber)):
        return sentence.as_written().text
    sounds = sounds_of(sentence, language, model.traits.phoneme_language)
    utterance = Utterance(sentence.text, sounds=sounds)
    return f"[[ {''.join(voice.transcribe(utterance)).strip()} ]]"


def _as_ipa(sentence: Sentence, language: str) -> str:
    from utterd.engines.espeak.kana import with_kana
    from utterd.engines.espeak.library import espeak
    from utterd.engines.piper.phonemes import to_ipa

    espeak().set_language(language)
    utterance = Utterance(sentence.text, sounds=sounds_of(sentence, language))
    if base_language(language) == "ja":
        utterance = with_kana(utterance)
    return f"[[ {''.join(to_ipa(utterance)).rstrip('. ')} ]]"
