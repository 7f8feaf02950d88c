"""Turns `UTTERD_*` variables and command-line flags into settings that override the file's."""

import os
import typing
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import fields, replace

from utterd.config.schema import Config

FLAGS = (
    *("uri", "voice", "device", "threads", "zeroconf", "lexicon", "program_name", "debug"),
    *("http", "http_key", "http_hosts", "http_origins"),
)
Override = tuple[str, dict[str, Any]]
"""The name of a flag or variable, and its settings in the form of a parsed file."""

_WITHOUT_VARIABLE = ("version", "listen", "devices", "languages", "named_voices")
_TYPES = {field.name: field.type for field in fields(Config)}
_Section = TypeVar("_Section", bound=Struct)


def from_variables(environment: Mapping[str, str]) -> Iterator[Override]:
    """`UTTERD_RATE` sets `rate`, and `UTTERD_PAUSES_TAIL` sets `tail` under `pauses`."""
    for key in ["uri", *(key for key in _TYPES if key not in _WITHOUT_VARIABLE)]:
        kind = _TYPES.get(key)
        is_section = isinstance(kind, type) and issubclass(kind, Struct)
        for inner in getattr(kind, "__struct_fields__", ()) if is_section else [""]:
            variable = f"UTTERD_{key}_{inner}".rstrip("_").upper()
            if value := environment.get(variable):
                yield variable, {key: {inner: value}} if inner else _as_document(key, value)


def from_flags(flags: Mapping[str, Any]) -> Iterator[Override]:
    for name in FLAGS:
        if value := flags.get(name):
            yield f"--{name.replace('_', '-')}", _as_document(name, value)


def merged(base: _Section, checked: _Section, document: Mapping[str, Any]) -> _Section:
    """Return `base` with the keys in `document` overridden. `checked` is `document`, validated."""
    changes = {}
    for key, written in document.items():
        old, new = getattr(base, key), getattr(checked, key)
        if isinstance(old, Struct):
            new = merged(old, new, written)
        changes[key] = old | new if isinstance(old, dict) else new
    return replace(base, **changes)


def _as_document(name: str, value: str | list[str]) -> dict[str, Any]:
    separator = os.pathsep if name == "voice_folders" else None
    words = list(filter(None, value.split(separator))) if isinstance(value, str) else value
    if name == "uri":
        return {"listen": words}
    if name == "device":  # "cuda", or "VOICE=cuda"
        chosen = {voice: device for voice, _, device in (word.rpartition("=") for word in words)}
        usual = {"device": chosen.pop("")} if "" in chosen else {}
        return {**usual, "devices": chosen}
    return {name: words if typing.get_origin(_TYPES[name]) is list else value}
