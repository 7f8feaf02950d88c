"""Finds engines by name. An engine runs one family of models, as `protocol` describes.

Importing this package loads no native library.
"""

import functools
import importlib
from typing import TYPE_CHECKING, Literal, cast, get_args

from utterd.errors import UtterdError

if TYPE_CHECKING:
    from utterd.engines.protocol import Engine, Manifest

BUILT_IN = ("piper", "kokoro", "hibari", "phonon", "csm", "plapre")
FALLBACK = "espeak"
"""The engine that speaks when no other can. It has nothing to install, and only `load`."""
Device = Literal["auto", "cpu", "cuda", "webgpu"]
DEVICES = get_args(Device)

_ENTRY_POINTS = "utterd.engines"


class NoManifest(UtterdError):
    """An engine is installed, but its module does not define `MANIFEST`."""


def find_engine(name: str) -> "Engine":
    """Import a built-in engine, or one that a package offers as a `utterd.engines` entry point."""
    if name in (*BUILT_IN, FALLBACK):
        return cast("Engine", importlib.import_module(f"utterd.engines.{name}"))
    from importlib.metadata import entry_points

    for entry in entry_points(group=_ENTRY_POINTS, name=name):
        return cast("Engine", entry.load())
    raise UtterdError(f"There is no engine named {name!r}. Choose from: {', '.join(BUILT_IN)}.")


@functools.cache
def manifest(name: str) -> "Manifest":
    """Return what an engine declares about itself."""
    engine = find_engine(name)
    if not hasattr(engine, "MANIFEST"):
        raise NoManifest(
            f"The engine {name!r} has no MANIFEST. Upgrade or uninstall its package, or add "
            "`MANIFEST = utterd.engines.protocol.Manifest()` to its module."
        )
    return engine.MANIFEST


@functools.cache
def is_heavy(name: str) -> bool:
    """Say whether an engine's voices should be chosen last. A missing engine counts as heavy."""
    try:
        return manifest(name).heavy
    except Exception:  # importing somebody's package can raise anything
        return True


def declared_options() -> dict[str, tuple[float, float]]:
    """Return the options of every engine that is installed, with their ranges."""
    from importlib.metadata import entry_points

    names = [*BUILT_IN, *entry_points(group=_ENTRY_POINTS).names]
    return {option: span for name in names for option, span in manifest(name).options.items()}
