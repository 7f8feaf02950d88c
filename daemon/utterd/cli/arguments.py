"""Argument types that more than one command uses."""

import argparse
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from utterd.engines import DEVICES
from utterd.errors import UtterdError

if TYPE_CHECKING:
    from utterd.speech.pool import WorkerOptions

AddParser = Callable[..., argparse.ArgumentParser]
_Number = TypeVar("_Number", int, float)


def device_choice(text: str) -> tuple[str, str]:
    """Read `cuda`, or `NAME=cuda`. Return the voice's name, if there is one, and the device."""
    voice, _, device = text.casefold().rpartition("=")
    if device not in DEVICES:
        raise argparse.ArgumentTypeError(f"choose from {', '.join(DEVICES)}")
    return voice, device


def add_device(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--device",
        action="append",
        type=device_choice,
        default=[],
        metavar="[VOICE=]DEVICE",
        help=f"{', '.join(DEVICES)}; may be repeated for single voices",
    )


def worker_options(options: argparse.Namespace) -> "WorkerOptions":
    from utterd.speech.pool import WorkerOptions

    try:
        inherited = [device_choice(word) for word in os.environ.get("UTTERD_DEVICE", "").split()]
    except argparse.ArgumentTypeError as error:
        raise UtterdError(f"UTTERD_DEVICE is wrong: {error}.") from None
    choices = dict(inherited + options.device)
    return WorkerOptions(choices.pop("", "auto"), choices)


def between(low: _Number, high: _Number) -> Callable[[str], _Number]:
    def number(text: str) -> _Number:
        value = type(low)(text)
        if not low <= value <= high:
            raise argparse.ArgumentTypeError(f"must be from {low} to {high}")
        return value

    return number
