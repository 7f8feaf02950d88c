"""Logs a warning only once, where it would otherwise repeat for every sentence."""

import functools
import logging

_log = logging.getLogger(__name__)


@functools.cache
def warn_once(message: str) -> None:
    _log.warning("%s", message)


def warn_of_length_limit(engine: str) -> None:
    warn_once(f"{engine} did not end a sentence, and was stopped at its length limit.")
