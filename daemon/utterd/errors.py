"""Failures that a person can act on, typed by whose fault they are."""

import traceback


class UtterdError(Exception):
    """A failure with a message that names the cause and the cure, and never the spoken text.

    The message is shown without a traceback. Unless the error is of one of the subclasses below,
    the fault lies with utterd or the machine, not with the caller.
    """

    code = "unavailable"
    """Names the kind of failure. It is safe to record, where a message may quote the request."""


class BadRequest(UtterdError):
    """The caller asked for something that cannot be done. Asking again will not help."""

    code = "bad_request"


class UnknownVoice(BadRequest):
    """A strict request named a voice that is not installed."""

    code = "unknown_voice"


class TooLong(BadRequest):
    """A text is over a limit."""

    code = "too_long"


class Busy(UtterdError):
    """Too much is waiting already. The same request may succeed later."""

    code = "busy"


def describe(error: BaseException) -> str:
    """Return a description of an error that is safe to log.

    An unexpected error's message might quote the spoken text, so only its type and line are given.
    """
    if isinstance(error, UtterdError | OSError):
        return str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"A bug in utterd raised {type(error).__name__} at {place.filename}:{place.lineno}."
