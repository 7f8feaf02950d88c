"""Corrections of eSpeak NG's mistakes, in a file for each language that has any.

A line has a word in lower case, a space, and its IPA as eSpeak would write it.
"""

import functools
from collections.abc import Mapping
from pathlib import Path


@functools.lru_cache(32)
def corrections_for(code: str) -> Mapping[str, str]:
    """Return the corrections for a language's code, such as "fr"."""
    file = Path(__file__).with_name(f"{code}.txt")
    lines = file.read_text(encoding="utf-8").splitlines() if file.is_file() else []
    return dict(line.split(" ", 1) for line in lines)
