"""Cuts text into phrases and tokenises it, in the form that Phonon was trained on."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from utterd.engines.llm.tokens import read_tokenizer, token_ids
from utterd.engines.splitting import halved_to_fit

MAX_TOKENS = 200  # beyond this the model drops words
_PACKED_TOKENS = 50
_SHORT_WORDS = 4
_BYTE = re.compile(r"<0x[0-9A-F]{2}>")


@dataclass(frozen=True)
class Phrase:
    ids: list[int]
    tail_frames: int
    """Frames to keep after the one that signals the end. A short phrase signals early."""


class PhraseCutter:
    def __init__(self, path: Path) -> None:
        self._tokenizer = read_tokenizer(path)

    def phrases(self, text: str) -> Iterator[Phrase]:
        """Pack whole sentences together while they are short, and halve any that is too long."""
        spellable = re.sub(r"[^ -~]", lambda match: self._spellable(match[0]), text)
        packed = ""
        for sentence in re.split(r"(?<=[.!?]) ", " ".join(spellable.split())):
            if packed and len(self._encode(f"{packed} {sentence}")) > _PACKED_TOKENS:
                yield from self._fit(packed)
                packed = ""
            packed = f"{packed} {sentence}".lstrip()
        if packed:
            yield from self._fit(packed)

    def _fit(self, text: str) -> Iterator[Phrase]:
        for part in halved_to_fit(text, lambda part: len(self._as_sentence(part)) <= MAX_TOKENS):
            yield Phrase(self._as_sentence(part), 3 if len(part.split()) <= _SHORT_WORDS else 1)

    def _as_sentence(self, text: str) -> list[int]:
        return self._encode(text[0].upper() + text[1:] + "." * text[-1].isalnum())

    def _encode(self, text: str) -> list[int]:
        return token_ids(self._tokenizer, text)

    def _spellable(self, char: str) -> str:
        """Replace a character that has no token, or is unprintable, by its base letter or a space.

        Byte tokens come out as noise, and NUL starts a control sequence.
        """
        for form in (char, unicodedata.normalize("NFD", char)[0]) if char.isprintable() else ():
            if not any(map(_BYTE.fullmatch, self._tokenizer.encode(form).tokens)):
                return form
        return " "
