"""libespeak-ng through ctypes. Its state is global, so a process must use it from one thread."""

import ctypes
import functools
import os
from pathlib import Path

import espeakng_loader

from utterd.errors import UtterdError

_SYNCHRONOUS = 2
_DO_NOT_EXIT = 0x8000
_UTF8 = 1
_IPA = 0x02


class Espeak:
    def __init__(self) -> None:
        self._library = ctypes.CDLL(espeakng_loader.get_library_path())
        self._library.espeak_TextToPhonemes.restype = ctypes.c_char_p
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
