"""Calls libespeak-ng through ctypes. Its state is global, so use it from one thread only."""

import contextlib
import ctypes
import functools
import itertools
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import espeakng_loader

from utterd.errors import UtterdError

SEPARATOR = "¦"
"""Stands between the phonemes of a word."""

_SYNCHRONOUS = 2
_DO_NOT_EXIT = 0x8000
_UTF8 = 1
_IPA = 0x02
_RATE = _BY_CHARACTER = _WORD_EVENT = 1
_PHONEME_EVENT = 7


class _Wanted(ctypes.Structure):
    _fields_ = [
        ("name", ctypes.c_char_p),
        ("language", ctypes.c_char_p),
        ("identifier", ctypes.c_char_p),
        ("rest", ctypes.c_char * 24),
    ]


class _Event(ctypes.Structure):
    _fields_ = [
        *(
            (name, ctypes.c_int)
            for name in ("kind", "message", "character", "length", "ms", "sample")
        ),
        ("user_data", ctypes.c_void_p),
        ("id", ctypes.c_char * 8),
    ]


_Callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.POINTER(_Event))


class Espeak:
    def __init__(self) -> None:
        self._library = ctypes.CDLL(espeakng_loader.get_library_path())
        self._library.espeak_TextToPhonemes.restype = ctypes.c_char_p
        self._library.espeak_GetCurrentVoice.restype = ctypes.POINTER(_Wanted)
        self._voice: str | None = None
        self.language = ""
        """eSpeak's own name for the present voice's language."""
        # The library cuts its data path at about 150 bytes, which a deep venv exceeds.
        descriptor = os.open(espeakng_loader.get_data_path(), os.O_RDONLY)
        short = Path(f"/proc/self/fd/{descriptor}")
        data = os.fsencode(short if short.exists() else espeakng_loader.get_data_path())
        self.sample_rate: int = self._library.espeak_Initialize(_SYNCHRONOUS, 0, data, _DO_NOT_EXIT)
        if self.sample_rate <= 0:
            raise UtterdError("eSpeak NG could not start. Reinstall the espeakng-loader package.")

    def set_voice(self, name: str) -> None:
        if name == self._voice:
            return
        if self._library.espeak_SetVoiceByName(name.encode()):
            raise UtterdError(f"eSpeak NG has no language named {name!r}. Choose another voice.")
        self._note_voice(name)

    def set_language(self, tag: str, variant: str = "") -> None:
        """Choose the nearest voice there is, and English if there is none."""
        if (chosen := f"{tag}+{variant}") == self._voice:
            return
        if not self._select(tag):
            self.set_voice("en")
        if variant:
            self.set_voice(f"{self._voice_file().partition('+')[0]}+{variant}")
        self._voice = chosen

    @contextlib.contextmanager
    def switched_to(self, tag: str) -> Iterator[bool]:
        """Use another language for a while. Yield False if eSpeak does not have it."""
        voice, file = self._voice, self._voice_file()
        try:
            yield self._select(tag)
        finally:
            self.set_voice(file)
            self._voice = voice

    def _select(self, tag: str) -> bool:
        wanted = _Wanted(None, re.sub(r"^no\b", "nb", tag.lower()).encode())
        if self._library.espeak_SetVoiceByProperties(ctypes.byref(wanted)):
            return False
        self._note_voice(f"{tag}+")
        return True

    def _note_voice(self, name: str) -> None:
        languages = self._library.espeak_GetCurrentVoice().contents.language
        self._voice, self.language = name, languages[1:].decode()  # a priority comes first

    def _voice_file(self) -> str:
        return str(self._library.espeak_GetCurrentVoice().contents.identifier.decode())

    def synthesize(
        self, text: str, words_per_minute: int, timed: bool = False
    ) -> tuple[bytes, list[tuple[str, int]]]:
        """Return 16-bit PCM, and if `timed`, each phoneme's IPA and first sample.

        A pause is an empty phoneme, and a space comes before each of eSpeak's words.
        """
        pcm, phonemes = bytearray(), []

        def receive(samples: int | None, count: int, events: Any) -> int:
            pcm.extend(ctypes.string_at(samples or 0, 2 * count if samples else 0))
            for event in itertools.takewhile(lambda event: event.kind, events):
                if timed and event.kind in (_WORD_EVENT, _PHONEME_EVENT):
                    name = " " if event.kind == _WORD_EVENT else event.id.decode(errors="ignore")
                    phonemes.append((name, event.ms * self.sample_rate // 1000))
            return 0

        encoded = text.encode()
        callback = _Callback(receive)  # named, so that it outlives the call
        self._library.espeak_SetSynthCallback(callback)
        self._library.espeak_SetParameter(_RATE, words_per_minute, 0)
        self._library.espeak_ng_SetPhonemeEvents(timed, True)
        size = ctypes.c_size_t(len(encoded) + 1)
        self._library.espeak_Synth(encoded, size, 0, _BY_CHARACTER, 0, _UTF8, None, None)
        return bytes(pcm), phonemes

    def phonemes(self, text: str, *, ipa: bool) -> str:
        """Return a text's phonemes, as IPA or as eSpeak's mnemonics."""
        clauses = self.clauses(text, ipa=ipa, separator=SEPARATOR)
        return " ".join(phonemes for phonemes, _ in clauses if phonemes)

    def clauses(self, text: str, *, ipa: bool, separator: str) -> list[tuple[str, str]]:
        """Return each clause's phonemes, with the text that it was read from."""
        encoded = text.encode()
        buffer = ctypes.create_string_buffer(encoded)
        cursor = ctypes.c_void_p(ctypes.addressof(buffer))
        mode = (_IPA if ipa else 0) | ord(separator) << 8
        clauses, start = [], 0
        while cursor.value:
            phonemes = self._library.espeak_TextToPhonemes(ctypes.byref(cursor), _UTF8, mode)
            if cursor.value:  # it has read one character into the next clause
                end = len(encoded[: cursor.value - ctypes.addressof(buffer)].decode()) - 1
            else:
                end = len(text)
            clauses.append(((phonemes or b"").decode(errors="ignore"), text[start:end]))
            start = end
        if text.endswith(".."):  # eSpeak keeps the last dot, and would say it before the next text
            self.clauses("", ipa=ipa, separator=separator)
        return clauses


@functools.cache
def espeak() -> Espeak:
    return Espeak()
