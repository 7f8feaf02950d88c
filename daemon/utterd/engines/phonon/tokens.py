"""Cuts and tokenises text the way that Phonon was trained to get it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tokenizers import Tokenizer

from utterd.errors import UtterdError
from utterd.user_text import decode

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
        source = "".join(decode([path.read_bytes()]))
        try:
            self._tokenizer = Tokenizer.from_str(source)
        except Exception as error:  # it raises nothing narrower
            raise UtterdError(
                f"{path.name} is not a tokenizer ({error}). Fetch it again."
            ) from None
        self._tokenizer.encode_special_tokens = True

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
        ids = self._encode(text[0].upper() + text[1:] + "." * text[-1].isalnum())
        if len(ids) <= MAX_TOKENS:
            yield Phrase(ids, 3 if len(text.split()) <= _SHORT_WORDS else 1)
            return
        middle = len(text) // 2
        spaces = [index for index, char in enumerate(text) if char == " "]
        cut = min(spaces, key=lambda index: abs(index - middle), default=middle)
        yield from self._fit(text[:cut])
        yield from self._fit(text[cut:].lstrip())

    def _encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def _spellable(self, char: str) -> str:
        """A character that falls back to bytes comes out as noise, and NUL starts a control."""
        for form in (char, unicodedata.normalize("NFD", char)[0]) if char.isprintable() else ():
            if not any(map(_BYTE.fullmatch, self._tokenizer.encode(form).tokens)):
                return form
        return " "
