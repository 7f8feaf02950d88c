"""Ways to tell an engine how a word sounds, where its own guess would not do."""

from dataclasses import dataclass

import msgspec


class Ipa(msgspec.Struct, tag=True, frozen=True):
    """The word's sounds themselves.

    They may be several words' worth, with spaces, or none if an earlier word has them all.
    """

    ipa: str


class Borrowed(msgspec.Struct, tag=True, frozen=True):
    """Say the word as another language does, in the same voice."""

    language: str


class Stressed(msgspec.Struct, tag=True, frozen=True):
    """Say these parts of a respelling as one word, with the stress on the part at `stress`."""

    parts: tuple[str, ...]
    stress: int


Pronunciation = Ipa | Borrowed | Stressed


class Sound(msgspec.Struct, frozen=True):
    """A pronunciation, and the ends of the word that it does not cover, such as "'s,"."""

    pronunciation: Pronunciation
    before: str = ""
    after: str = ""


@dataclass(frozen=True, eq=False)
class Hint:
    """What markup or the lexicon says about one stretch of a text, while the text is rewritten.

    Hints are compared by identity, so that two neighbours that say the same thing stay apart.
    """

    reading: Pronunciation | str
    """A string is a respelling."""
    has_words: bool = True
    """False if only sounds were given. The letters that carry the hint are then never spoken."""
