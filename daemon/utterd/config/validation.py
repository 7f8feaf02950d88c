"""Converts a parsed YAML file to typed structs, with errors that say what to write instead.

`msgspec.convert` alone is too strict for a file written by hand. It refuses `no`, `CPU`, `0,5`,
an empty section and one value in place of a list, and its errors do not list the valid choices.
"""

import difflib
import re
import types
import typing
from typing import Any, Literal, TypeVar

import msgspec

from utterd.errors import UtterdError

_T = TypeVar("_T")
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NOTHING = ("", "~", "null")


class SettingError(UtterdError):
    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}" if key else problem)


class OpenSection(msgspec.Struct, kw_only=True):
    """A section that accepts extra keys, listed by `option_types`, and keeps them in `options`."""

    options: dict[str, Any] = {}

    @classmethod
    def option_types(cls) -> dict[str, Any]:
        return {}


def key_name(written: str) -> str:
    """Return a key's standard spelling: `Lead-In` and `lead in` both give `lead_in`."""
    return written.strip().lower().replace("-", "_").replace(" ", "_")


def conform(value: Any, kind: type[_T], key: str = "") -> _T:
    return typing.cast(_T, _conform(value, kind, key))


def _conform(value: Any, kind: Any, key: str) -> Any:
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):  # the schema's only unions are `X | None`
        return _conform(value, parts[0], key)
    if origin is list:
        items = value if isinstance(value, list) else [value]
        return [_conform(item, parts[0], key) for item in items]
    if origin is dict:
        pairs = [pair for pair in _mapping(value, key).items() if pair[1] not in _NOTHING]
        return {name: _conform(item, parts[1], f"{key}.{name}") for name, item in pairs}
    if isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        return _struct(_mapping(value, key), kind, key)
    if not isinstance(value, str):
        raise SettingError(key, "must be a single value, not a list or a section.")
    return _scalar(value.strip(), kind, key)


def _mapping(value: Any, key: str) -> dict[str, Any]:
    if value in _NOTHING:
        return {}
    if not isinstance(value or {}, dict):
        raise SettingError(key, "must be a section of `name: value` lines.")
    return value or {}


def _struct(section: dict[str, Any], kind: type[msgspec.Struct], key: str) -> Any:
    fields = {field.name: field for field in msgspec.structs.fields(kind)}
    kinds = {name: field.type for name, field in fields.items()}
    names = {raw: key_name(raw) for raw in section}
    if issubclass(kind, OpenSection):
        del kinds["options"]
        if set(names.values()) - set(kinds):  # looking up the extra keys is slow, so avoid it
            kinds = kind.option_types() | kinds
    prefix, values = f"{key}." if key else "", {}
    for written, name in names.items():
        if name not in kinds:
            nearest = difflib.get_close_matches(name, list(kinds), n=1, cutoff=0)[0]
            raise SettingError(
                prefix + written, f"is not a setting. Did you mean {prefix}{nearest}?"
            )
        if section[written] not in _NOTHING:
            values[name] = _conform(section[written], kinds[name], prefix + name)
    for field in fields.values():
        if field.required and field.name not in values:
            raise SettingError(prefix + field.name, "is missing. Add it.")
    if options := {name: values.pop(name) for name in list(values) if name not in fields}:
        values["options"] = options
    return kind(**values)


def _scalar(text: str, kind: Any, key: str) -> Any:
    if kind is str:
        return text
    if kind is bool or typing.get_origin(kind) is Literal:
        choices = _TRUTH if kind is bool else {choice: choice for choice in typing.get_args(kind)}
        if text.lower() not in choices:
            raise SettingError(key, f"is {text[:40]!r}. Choose from: {', '.join(choices)}.")
        return choices[text.lower()]
    number, limits = typing.get_args(kind)
    try:
        # Accept a decimal comma, but not "1,800", which could mean 1.8 or 1800.
        return msgspec.convert(number(re.sub(r",(?=\d\d?$)", ".", text)), kind)
    except (ValueError, msgspec.ValidationError):
        whole, span = "whole " * (number is int), f"{limits.ge} to {limits.le}"
        raise SettingError(
            key,
            f"is {text[:40]!r}. Write a {whole}number from {span}, in plain digits.",
        ) from None
