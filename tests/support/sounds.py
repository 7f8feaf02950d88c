"""Utterances whose words have sounds."""

from utterd.engines.protocol import Utterance
from utterd.text.reader import Reader


def utterance_of(markup, language="en", **options):
    (sentence,) = Reader(language).read([markup])
    return Utterance(sentence.text, sounds=tuple(word.sound for word in sentence.words), **options)
