"""Calls libespeak-ng through ctypes. Its state is global, so use it from one thread only."""

import ctypes
import functools
import itertools
import os
import re
from pathlib import Path
from typing import Any

import espeakng_loader

from utterd.errors import UtterdError

_SYNCHRONOUS = 2
_DO_NOT_EXIT = 0x8000
_UTF8 = 1
_IPA = 0x02
_RATE = _BY_CHARACTER = _WORD_EVENT = 1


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
        # The library cuts its data path at about 150 bytes, which a deep venv exceeds.
        descriptor = os.open(espeakng_loader.get_data_path(), os.O_RDONLY)
        short = Path(f"/proc/self/fd/{descriptor}")
        data = os.fsencode(short if short.exists() else espeakng_loader.get_data_path())
        self.sample_rate: int = self._library.espeak_Initialize(_SYNCHRONOUS, 0, data, _DO_NOT_EXIT)
        if self.sample_rate <= 0:
            raise UtterdError("eSpeak NG could not start. Reinstall the espeakng-loader package.")

    def set_voice(self, name: str) -> None:
        if name != self._voice and self._library.espeak_SetVoiceByName(name.encode()):
            raise UtterdError(f"eSpeak NG has no language named {name!r}. Choose another voice.")
        self._voice = name

    def set_language(self, tag: str, variant: str = "") -> None:
        """Choose the nearest voice there is, and English if there is none."""
        if (chosen := f"{tag}+{variant}") == self._voice:
            return
        language = re.sub(r"^no\b", "nb", tag.lower())
        wanted = _Wanted(None, language.encode())
        if self._library.espeak_SetVoiceByProperties(ctypes.byref(wanted)):
            self.set_voice("en")
        if variant:
            file = self._library.espeak_GetCurrentVoice().contents.identifier.decode()
            self.set_voice(f"{file.partition('+')[0]}+{variant}")
        self._voice = chosen

    def synthesize(self, text: str, words_per_minute: int) -> tuple[bytes, list[tuple[int, int]]]:
        """Return 16-bit PCM, and the character and the sample at which each word starts."""
        pcm, words = bytearray(), []

        def receive(samples: int | None, count: int, events: Any) -> int:
            pcm.extend(ctypes.string_at(samples or 0, 2 * count if samples else 0))
            for event in itertools.takewhile(lambda event: event.kind, events):
                if event.kind == _WORD_EVENT:
                    words.append((event.character - 1, event.ms * self.sample_rate // 1000))
            return 0

        encoded = text.encode()
        callback = _Callback(receive)  # named, so that it outlives the call
        self._library.espeak_SetSynthCallback(callback)
        self._library.espeak_SetParameter(_RATE, words_per_minute, 0)
        size = ctypes.c_size_t(len(encoded) + 1)
        self._library.espeak_Synth(encoded, size, 0, _BY_CHARACTER, 0, _UTF8, None, None)
        return bytes(pcm), words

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
        return clauses


@functools.cache
def espeak() -> Espeak:
    return Espeak()
