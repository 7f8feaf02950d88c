"""Keeps the Python names of earlier releases working after a move or a renaming.

`ALIASES` is the whole record. Importing a module that has moved gives its successor. A module with
rows of its own ends by calling `keep_released_names`.
"""

import importlib
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

ALIASES = {
    # module: its successor
    "frontends.wyoming.limits": "frontends.limits",
    "speech.casting": "speech.selection",
    "speech.host": "speech.workers.host",
    "speech.messages": "speech.workers.messages",
    "speech.performance": "speech.job",
    "speech.pool": "speech.workers.pool",
    "speech.scheduler": "speech.workers.scheduler",
    "speech.worker": "speech.workers.worker",
    # module:name, module:Class.member or module:function(keyword): today's name
    "engines.protocol:Steering": "aliases:Steering",
    "engines.protocol:Utterance.steering": "options",
    "engines.protocol:Utterance.__init__(steering)": "options",
    "engines.tokens:halved_to_fit": "engines.splitting:halved_to_fit",
    "speech.job:Performance": "SpeechJob",
    "speech.options:NamedVoice.steering": "options",
    "speech.options:NamedVoice.__init__(steering)": "options",
    "speech.pipeline:Pipeline.casting": "selector",
    "speech.selection:Casting": "VoiceSelector",
    "speech.selection:Role": "SelectedVoice",
    "speech.selection:SelectedVoice.steering": "options",
    "speech.selection:VoiceSelector.cast": "select",
    "speech.synthesizer:Synthesizer.level_db(role)": "selected",
    "speech.synthesizer:Synthesizer.pieces(listener)": "clock",
    "speech.synthesizer:Synthesizer.pieces(role)": "selected",
    "speech.synthesizer:Synthesizer.prerender(role)": "selected",
    "speech.synthesizer:Synthesizer.warm(role)": "selected",
    "speech.synthesizer:Synthesizer.is_rehearsing": "is_prerendering",
    "speech.synthesizer:Synthesizer.rehearse": "prerender",
    "speech.workers.scheduler:Listener": "PlaybackClock",
    "speech.workers.scheduler:Turns": "PriorityLock",
    "speech.workers.scheduler:most_urgent(listeners)": "clocks",
}


class Steering(tuple[tuple[str, float], ...]):
    """Engine options in their released form, which had Plapre's two and no others."""

    def __new__(
        cls, repetition_penalty: float | None = None, end_boost: float | None = None
    ) -> "Steering":
        values = {"repetition_penalty": repetition_penalty, "end_boost": end_boost}
        return super().__new__(cls, [pair for pair in values.items() if pair[1] is not None])  # type: ignore[misc]

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.repetition_penalty, self.end_boost

    repetition_penalty = property(lambda self: dict(self).get("repetition_penalty"))
    end_boost = property(lambda self: dict(self).get("end_boost"))


def released_manifest(engine: object) -> dict[str, Any]:
    """Return the fields of a manifest, from an engine that has them as separate names."""
    names = ("NOTICE", "USES_RUNTIME", "check_prompt", "check")
    return {name.lower(): getattr(engine, name) for name in names if hasattr(engine, name)}


def keep_released_names(module_name: str) -> None:
    """Give a module, and its classes and functions, the names that `ALIASES` has for it."""
    module, prefix = sys.modules[module_name], f"{module_name.removeprefix('utterd.')}:"
    rows = {old[len(prefix) :]: new for old, new in ALIASES.items() if old.startswith(prefix)}

    def look_up(name: str) -> Any:
        if name not in rows:
            raise AttributeError(f"module {module_name!r} has no attribute {name!r}")
        home, _, new = rows[name].rpartition(":")
        return getattr(importlib.import_module(f"utterd.{home}") if home else module, new)

    vars(module)["__getattr__"] = look_up
    for old, new in rows.items():
        path, _, keyword = old.removesuffix(")").partition("(")
        class_name, _, name = path.rpartition(".")
        owner = getattr(module, class_name) if class_name else module
        if keyword:
            setattr(owner, name, _accepting(getattr(owner, name), keyword, new))
        elif class_name:
            setattr(owner, name, _Member(name, new))


def _accepting(function: Callable[..., Any], old: str, new: str) -> Callable[..., Any]:
    def call(*arguments: Any, **keywords: Any) -> Any:
        if old in keywords:
            keywords[new] = keywords.pop(old)
        return function(*arguments, **keywords)

    call.__name__, call.__doc__ = function.__name__, function.__doc__
    return call


class _Member:
    """A method, property or field under its old name."""

    def __init__(self, old: str, new: str) -> None:
        self._old, self._new = old, new

    def __get__(self, instance: object, owner: type) -> Any:
        if instance is None:
            return getattr(owner, self._new, self)
        value = getattr(instance, self._new)
        if self._old == "steering":
            return Steering(*map(dict(value).get, ("repetition_penalty", "end_boost")))
        return value


class MovedModules:
    """An import hook that answers for the modules in `ALIASES`."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        moved = name.startswith("utterd.") and name.removeprefix("utterd.") in ALIASES
        return ModuleSpec(name, self) if moved else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        successor = ALIASES[module.__name__.removeprefix("utterd.")]
        sys.modules[module.__name__] = importlib.import_module(f"utterd.{successor}")
