"""Compares two sets of settings, so that a reload can report what it changed."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from utterd.config.schema import Config
from utterd.config.settings import Settings

_NEED_RESTART = (
    *("listen", "http", "zeroconf", "zeroconf_name", "dbus", "device", "devices", "threads"),
    *("limits.step_seconds", "limits.models"),
)
_SECRET = "http_key"


def applied_changes(old: Settings, new: Settings) -> list[str]:
    """Describe each change that a reload applies, and each that a flag or variable overrides."""
    changed = {key: (was, now) for key, was, now in _differences(old.config, new.config)}
    lines = [
        f"{key}: changed" if key == _SECRET else f"{key}: {_shown(was)} -> {_shown(now)}"
        for key, (was, now) in changed.items()
        if not _needs_restart(key)
    ]
    for key, _, _ in _differences(old.on_file, new.on_file):
        if key not in changed and (source := new.overridden.get(key.partition(".")[0])):
            lines.append(f"{key}: unchanged, since {source} beats the file")
    if old.lexicon_digest != new.lexicon_digest:
        lines.append("lexicon: its file was edited")
    was, now = ({path.name for path in each.speech.chimes.values()} for each in (old, new))
    lines += [f"chimes: {name} was added" for name in sorted(now - was)]
    return lines + [f"chimes: {name} was removed" for name in sorted(was - now)]


def awaiting_restart(at_start: Config, now: Config) -> list[str]:
    return [key for key, _, _ in _differences(at_start, now) if _needs_restart(key)]


def _needs_restart(key: str) -> bool:
    return key in _NEED_RESTART or key.partition(".")[0] in _NEED_RESTART


def _differences(old: Config, new: Config) -> Iterator[tuple[str, Any, Any]]:
    return _within(msgspec.to_builtins(old), msgspec.to_builtins(new), "")


def _within(
    old: Mapping[str, Any], new: Mapping[str, Any], prefix: str
) -> Iterator[tuple[str, Any, Any]]:
    for key in {**old, **new}:
        was, now = old.get(key), new.get(key)
        if isinstance(was, dict) and isinstance(now, dict):
            yield from _within(was, now, prefix if key == "options" else f"{prefix}{key}.")
        elif was != now:
            yield prefix + key, was, now


def _shown(value: Any) -> str:
    match value:
        case None | []:
            return "none"
        case bool():
            return str(value).lower()
        case float():
            return f"{value:g}"
        case list():
            return ", ".join(value)
        case {"voice": voice}:
            return str(voice)
    return str(value)
