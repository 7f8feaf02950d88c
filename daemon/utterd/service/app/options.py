"""The options that a user sets on the app's Configuration tab, as settings of ours."""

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
    """An option that is left at its default leaves the matter to the file and the page."""
    overrides: list[Override] = []
    for name in options.__struct_fields__:
        if (value := getattr(options, name)) != getattr(AppOptions(), name):
            setting = {name: str(value)}
            document = {"pauses": setting} if name == "lead_in" else setting
            overrides.append((f"the app's option `{name}`", dict(document)))
    return overrides
