"""Imports the libraries of a language's extra, such as `utterd[ja]`, when they are first needed."""

import importlib
import importlib.util
from types import ModuleType

from utterd.errors import UtterdError

EXTRAS = {
    "ja": ("Japanese", ("pyopenjtalk",)),
    "zh": ("Mandarin", ("pypinyin", "rjieba")),
}
"""Each extra's language, and the modules that it installs."""


class MissingExtra(UtterdError):
    """A language needs libraries that are not installed."""

    def __init__(self, extra: str) -> None:
        super().__init__(
            f"{EXTRAS[extra][0]} needs the extra utterd[{extra}]. Install utterd again with it, "
            f"as in: pip install '.[{extra}]'"
        )
        self.extra = extra


def has_extra(extra: str) -> bool:
    """Say whether an extra is installed, without importing it."""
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
