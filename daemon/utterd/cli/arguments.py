"""Argument types that more than one command uses."""

import argparse
from collections.abc import Callable
from typing import TypeVar

AddParser = Callable[..., argparse.ArgumentParser]
_Number = TypeVar("_Number", int, float)


def between(low: _Number, high: _Number) -> Callable[[str], _Number]:
    def number(text: str) -> _Number:
        value = type(low)(text)
        if not low <= value <= high:
            raise argparse.ArgumentTypeError(f"must be from {low} to {high}")
        return value

    return number
