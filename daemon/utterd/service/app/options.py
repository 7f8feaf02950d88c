"""Turns the options on the app's Configuration tab into utterd's settings."""

from pathlib import Path

import msgspec

from utterd.config.overrides import Override
from utterd.config.settings import read_file
from utterd.errors import UtterdError


class AppOptions(msgspec.Struct):
    """The app's `config.yaml` has the same names and defaults."""

    voice: str = ""
    rate: float = 1.0
    lead_in: float = 0.0
    program_name: str = "utterd"
    http_key: str = ""
    debug: bool = False


def read_options(path: Path) -> AppOptions:
    try:
        options = msgspec.json.decode(read_file(path, "app's options in"), type=AppOptions)
    except msgspec.MsgspecError as error:
        raise UtterdError(
            f"The app's options cannot be read ({error}). Save them again on its Configuration tab."
        ) from None
    return msgspec.structs.replace(options, voice=options.voice.strip())


def as_overrides(options: AppOptions) -> list[Override]:
    """Return the options that differ from their defaults. The file and the page set the rest."""
    overrides: list[Override] = []
    for name in options.__struct_fields__:
        if (value := getattr(options, name)) != getattr(AppOptions(), name):
            setting = {name: str(value)}
            document = {"pauses": setting} if name == "lead_in" else setting
            overrides.append((f"the app's option `{name}`", dict(document)))
    return overrides
