"""Progress bars, for a terminal that can show them."""

import logging
import os
import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm

_log = logging.getLogger(__name__)


def progress_bar(steps: Iterable[Any] | None = None, **options: Any) -> Any:
    """Return a tqdm bar that `--quiet` turns off, since a screen reader would read each change."""
    animate = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
    animate &= _log.isEnabledFor(logging.INFO)
    return tqdm(steps, leave=False, disable=not animate, **options)
