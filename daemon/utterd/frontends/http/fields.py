"""Reads and checks the fields of a JSON request. No error quotes a value, which may be private.

msgspec's decoder would refuse bodies that shell scripts send and that are accepted here: those
with a BOM, a raw line break in a string, or half an emoji.
"""

import contextlib
import json
from collections.abc import Collection, Iterator
from typing import Any

from utterd.frontends.http.errors import HttpError
from utterd.frontends.limits import has_too_many_values
from utterd.speech import canonical_tag

_FLAGS = {"true": True, "1": True, "false": False, "0": False}


class Fields:
    """A JSON object. A null field counts as absent, and unknown fields are ignored."""

    def __init__(self, values: dict[str, Any]) -> None:
        self._values = {name: value for name, value in values.items() if value is not None}

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    @classmethod
    def parse(cls, body: bytearray) -> "Fields":
        if has_too_many_values(body):
            raise HttpError(413, "too_long", "The JSON has too many values. Send fewer.")
        try:
            values = json.loads(body, strict=False)
        except (ValueError, RecursionError):
            values = None
        if not isinstance(values, dict):
            raise HttpError(400, "bad_json", "The body must be one JSON object, in UTF-8.")
        return cls(values)

    def text(self, name: str, default: str | None = None) -> str:
        """Return a string. Without a default, the field is required and must not be empty."""
        value = self._values.get(name, default)
        if isinstance(value, str) and not value.isascii():
            value = value.encode(errors="ignore").decode()  # a script may cut an emoji in two
        if not isinstance(value, str) or (default is None and not value):
            raise wrong_field(name, "a string that is not empty" if default is None else "a string")
        return value

    def choice(self, name: str, choices: Collection[str], default: str) -> str:
        value = self._values.get(name) or default
        if not isinstance(value, str) or value.lower() not in choices:
            raise wrong_field(name, f"one of {', '.join(choices)}")
        return value.lower()

    def number(self, name: str, low: float, high: float, default: float) -> float:
        """Return a number. A string such as `"1.5"` is accepted, since web forms produce those."""
        value = self._values.get(name, default)
        with contextlib.suppress(ValueError, TypeError, OverflowError):
            if not isinstance(value, bool) and low <= float(value) <= high:
                return float(value)
        raise wrong_field(name, f"a number from {low:g} to {high:g}")

    def language(self, name: str) -> str | None:
        """Return a language tag, or None if the field is absent, empty or `auto`."""
        value = self.text(name, "").strip()
        if value.lower() in ("", "auto"):
            return None
        if not (tag := canonical_tag(value)):
            raise wrong_field(name, "a language tag, such as de or en-GB")
        return tag

    def flag(self, name: str, *, default: bool = False) -> bool:
        """Return true or false, which may also be given as a string or as 1 or 0."""
        value = self._values.get(name, default)
        if not isinstance(value, int | str) or str(value).lower() not in _FLAGS:
            raise wrong_field(name, "true or false")
        return _FLAGS[str(value).lower()]

    def section(self, name: str) -> "Fields | None":
        """Return a nested object, or None if the field is anything else."""
        return Fields(value) if isinstance(value := self._values.get(name), dict) else None

    def options(self, name: str) -> "Fields":
        """Return a nested object, which is empty if the field is absent."""
        if not isinstance(value := self._values.get(name, {}), dict):
            raise wrong_field(name, "an object")
        return Fields(value)

    def sections(self, name: str) -> "list[Fields]":
        values = self._values.get(name)
        if not (values and isinstance(values, list) and all(isinstance(v, dict) for v in values)):
            raise wrong_field(name, "a list of one or more objects")
        return list(map(Fields, values))


def wrong_field(name: str, wanted: str) -> HttpError:
    return HttpError(400, "invalid_value", f"`{name}` must be {wanted}.", name)
