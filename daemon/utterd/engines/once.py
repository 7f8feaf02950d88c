"""A warning that would otherwise come with every sentence."""

import functools
import logging

_log = logging.getLogger(__name__)


@functools.cache
def warn_once(message: str) -> None:
    _log.warning("%s", message)
