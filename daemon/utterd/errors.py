"""Failures that a person can act on."""

import traceback


class UtterdError(Exception):
    """Shown as it is, without a traceback. It names the cause and the cure, never spoken text."""


def describe(error: BaseException) -> str:
    """An unforeseen error's message might quote the text, so give its kind and place instead."""
    if isinstance(error, UtterdError | OSError):
        return str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"A bug in utterd raised {type(error).__name__} at {place.filename}:{place.lineno}."
