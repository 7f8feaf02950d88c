"""Imports the libraries of a language's extra, such as `utterd[ja]`, when they are first needed."""

import importlib
import importlib.util
import os
import sys
from pathlib import Path
from types import ModuleType

from utterd.errors import UtterdError

EXTRAS = {
    "ja": ("Japanese", ("pyopenjtalk",)),
    "th": ("Thai", ("tltk",)),
    "zh": ("Mandarin", ("pypinyin", "rjieba")),
}
"""Each extra's language, and the modules that it installs."""


class MissingExtra(UtterdError):
    """A language needs libraries that are not installed."""

    def __init__(self, extra: str) -> None:
        language = EXTRAS[extra][0]
        if pins_file(extra):
            cure = f"Install a {language} voice, which fetches it. If you have one, restart utterd."
        else:
            cure = f"Install utterd again with it, as in: pip install '.[{extra}]'"
        super().__init__(f"{language} needs the extra utterd[{extra}]. {cure}")
        self.extra = extra


def pins_file(extra: str) -> Path | None:
    """Return the versions that the image installs for an extra. Outside the image, None."""
    folder = os.environ.get("UTTERD_EXTRA_PINS")
    return path if folder and (path := Path(folder, f"{extra}.txt")).is_file() else None


def packages_folder(extra: str) -> Path:
    """Return where the image keeps an extra that it has installed."""
    from utterd import paths  # a worker seldom needs it

    return paths.data_folder() / "extras" / "packages" / extra


def has_extra(extra: str) -> bool:
    """Say whether an extra is installed, without importing it. It may be installed at any time."""
    folder = packages_folder(extra) if pins_file(extra) else None
    if folder and str(folder) not in sys.path and folder.is_dir():
        sys.path.append(str(folder))
    return all(importlib.util.find_spec(module) for module in EXTRAS[extra][1])


def require_extra(extra: str) -> None:
    """Raise `MissingExtra` unless an extra is installed. Call this before a large download."""
    if not has_extra(extra):
        raise MissingExtra(extra)


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a module of an extra, or raise `MissingExtra`."""
    require_extra(extra)
    try:
        return importlib.import_module(module)
    except ImportError as error:  # one of its own dependencies is missing
        raise MissingExtra(extra) from error
