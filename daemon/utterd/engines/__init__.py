"""Model families. `protocol` is the contract; importing this package loads no native library."""

import importlib
from typing import TYPE_CHECKING, Literal, cast, get_args

from utterd.errors import UtterdError

if TYPE_CHECKING:
    from utterd.engines.protocol import Engine

BUILT_IN = ("piper", "phonon", "csm", "plapre")
HEAVY = ("csm", "plapre")
"""Their voices are chosen for a language only if no other speaks it."""
Device = Literal["auto", "cpu", "cuda", "webgpu"]
DEVICES = get_args(Device)


def find_engine(name: str) -> "Engine":
    """Import a built-in engine, or one that a package offers as a `utterd.engines` entry point."""
    if name in (*BUILT_IN, "espeak"):  # eSpeak has nothing to install, and only `load`
        return cast("Engine", importlib.import_module(f"utterd.engines.{name}"))
    from importlib.metadata import entry_points

    for entry in entry_points(group="utterd.engines", name=name):
        return cast("Engine", entry.load())
    raise UtterdError(f"There is no engine named {name!r}. Choose from: {', '.join(BUILT_IN)}.")
