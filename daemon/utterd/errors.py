"""Failures that a person can act on, typed by whose fault they are."""

import traceback


class UtterdError(Exception):
    """A failure with a message that names the cause and the cure, and never the spoken text.

    It is shown as it is, without a traceback. Unless it is one of the kinds below, it is ours.
    """


class BadRequest(UtterdError):
    """The caller asked for something that cannot be done. Asking again will not help."""


class UnknownVoice(BadRequest):
    """A strict request named a voice that is not installed."""


class TooLong(BadRequest):
    """A text is over a limit."""


class Busy(UtterdError):
    """Too much is waiting already. The same request may succeed later."""


def describe(error: BaseException) -> str:
    """Return what may be logged of an error.

    An unforeseen one's message might quote the text, so that gives its kind and place instead.
    """
    if isinstance(error, UtterdError | OSError):
        return str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"A bug in utterd raised {type(error).__name__} at {place.filename}:{place.lineno}."
