"""Progress bars, for a terminal that can show them."""

import logging
import os
import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm

_log = logging.getLogger(__name__)


def shows_progress() -> bool:
    """Say whether bars are drawn. `--quiet` turns them off: a screen reader reads each change."""
    is_terminal = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
    return is_terminal and _log.isEnabledFor(logging.INFO)


def progress_bar(steps: Iterable[Any] | None = None, **options: Any) -> Any:
    """Return a tqdm bar, which draws nothing unless `shows_progress`."""
    return tqdm(steps, leave=False, disable=not shows_progress(), **options)
