"""Reads speaker vectors, in the forms that people save them."""

import json
import re
from pathlib import Path

import numpy as np

from utterd.engines.llm.transformer import Rows
from utterd.engines.publisher import is_recording
from utterd.errors import UtterdError
from utterd.user_text import to_text

SIZE = 128
_MAKERS_DEFAULT = "tor"
_MAX_BYTES = 1 << 24
_CURE = f"Give {SIZE} numbers as .json, .npy, .pt or plain text."


def read_vector(path: Path, speaker: str | None) -> Rows:
    """Return a speaker's vector. A file may hold one vector, or several by name."""
    if path.stat().st_size > _MAX_BYTES:
        raise UtterdError(f"{path.name} is too large to be a speaker's vector. {_CURE}")
    try:
        named = {name.casefold(): value for name, value in _read(path).items()}
        usual = _MAKERS_DEFAULT if _MAKERS_DEFAULT in named else next(iter(named), "")
        if (wanted := (speaker or usual).casefold()) not in named:
            choice = ", ".join(filter(None, named))[:200]
            cure = f"Choose from: {choice}." if choice else "Leave out --speaker."
            raise UtterdError(f"{path.name} has no speaker {wanted[:80]!r}. {cure}")
        vector = np.asarray(named[wanted], np.float32).ravel()
    except (ValueError, TypeError, EOFError, RecursionError) as error:
        raise UtterdError(
            f"{path.name} is not a speaker's vector ({error!s:.80}). {_CURE}"
        ) from None
    if vector.size != SIZE:
        raise UtterdError(f"{path.name} holds {vector.size} numbers. {_CURE}")
    if not np.isfinite(vector).all():
        raise UtterdError(f"{path.name} has a value that is missing or infinite. {_CURE}")
    return vector


def _read(path: Path) -> dict[str, object]:
    from utterd.engines.plapre.convert.torch_file import read_torch_file

    suffix = path.suffix.lower()
    if is_recording(path):
        raise UtterdError(
            f"Plapre cannot take a recording. Make a vector of it with Kanade's encoder. {_CURE}"
        )
    if suffix == ".npy":
        return {"": np.load(path, allow_pickle=False)}
    if suffix in (".pt", ".pth"):
        return dict(read_torch_file(path))
    text = to_text(path.read_bytes()).strip()
    content = json.loads(text) if text.startswith("{") else re.findall(r'[^\s,;"\[\]]+', text)
    return content if isinstance(content, dict) else {"": content}
