"""Does the work of `utterd normalize`: rewrites a text exactly as a request would."""

import html
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from utterd.config.settings import Settings
from utterd.frontends.speechd.dialogue import Message
from utterd.frontends.speechd.translate import translate
from utterd.speech import Delivery, Verbosity
from utterd.speech.sentences import reader_for
from utterd.text.items import Sentence


def sentence_reader(
    options: Namespace, settings: Settings
) -> Callable[[Iterable[str]], Iterator[str]]:
    """Return a function from the pieces of a text to the lines to print."""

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
        for passage in reader_for(delivery, options.lang, settings.speech).read(pieces):
            if isinstance(passage, Sentence):
                language = passage.speaker.language or options.lang
                yield _phonemes(passage, language) if options.phonemes else passage.shown

    return read


def _phonemes(sentence: Sentence, language: str) -> str:
    from utterd.engines.espeak.library import espeak
    from utterd.engines.piper.phonemes import to_ipa
    from utterd.engines.protocol import Utterance

    espeak().set_language(language)
    utterance = Utterance(sentence.text, sounds=tuple(word.sound for word in sentence.words))
    return f"[[ {''.join(to_ipa(utterance)).rstrip('. ')} ]]"
