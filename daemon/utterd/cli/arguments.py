"""Argument types that more than one command uses."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from utterd.engines import DEVICES

if TYPE_CHECKING:
    from utterd.config.settings import Settings

AddParser = Callable[..., argparse.ArgumentParser]
_Number = TypeVar("_Number", int, float)


def add_settings(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="in place of the usual one")
    parser.add_argument("--voice", metavar="NAME", help="installed if missing")
    parser.add_argument(
        "--device",
        action="append",
        metavar="[VOICE=]DEVICE",
        help=f"{', '.join(DEVICES)}; may be repeated for single voices",
    )


def settings_from(options: argparse.Namespace) -> "Settings":
    from utterd.config.settings import load_settings

    return load_settings(getattr(options, "config", None), vars(options))


def between(low: _Number, high: _Number) -> Callable[[str], _Number]:
    def number(text: str) -> _Number:
        value = type(low)(text)
        if not low <= value <= high:
            raise argparse.ArgumentTypeError(f"must be from {low} to {high}")
        return value

    return number
