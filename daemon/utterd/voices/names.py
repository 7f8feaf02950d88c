"""Finds the voice that a name stands for: by a name that it once had, or by a near miss."""

import difflib
import functools
import json
import re
from collections import Counter
from collections.abc import Iterable

from utterd.paths import shipped
from utterd.voices.store import Store

_MOST_SUGGESTIONS = 3
_MAX_CHARS = 100


@functools.cache
def former_names() -> dict[str, str]:
    """Return today's name for each that a publisher has given up, such as `en-us-lessac-low`."""
    return dict(json.loads((shipped("voices") / "former-names.json").read_bytes()))


def current_name(name: str) -> str:
    return former_names().get(name.casefold(), name)


def installed_as(store: Store, name: str) -> str | None:
    """Return the name that a voice is installed under, given that one or a former one."""
    return store.spelling(name) or store.spelling(current_name(name))


def suggestion(name: str, known: Iterable[str]) -> str:
    """Return a sentence that asks whether the nearest names were meant, or nothing."""
    name, known = name[:_MAX_CHARS], list(known)
    close = _sharing_most(name, known) or difflib.get_close_matches(name, known, n=1)
    listed = " or ".join(filter(None, [", ".join(close[:-1]), *close[-1:]]))
    return f" Did you mean {listed}?" if close else ""


def _sharing_most(name: str, known: list[str]) -> list[str]:
    """Return the names that share the most telling parts with this one.

    A part tells more the fewer names have it, so `amy` outweighs `high`.
    """
    parts_of = {each: _parts(each) for each in known}
    counts = Counter(part for parts in parts_of.values() for part in parts)
    meant = {
        near
        for part in _parts(name)
        for near in difflib.get_close_matches(part, list(counts), n=1, cutoff=0.8)
    }
    scores = {
        each: sum(1 / counts[part] for part in sorted(parts & meant))
        for each, parts in parts_of.items()
    }
    highest = max(scores.values(), default=0)
    best = [each for each in known if scores[each] == highest > 0]
    best.sort(key=lambda each: -difflib.SequenceMatcher(None, name, each).ratio())
    return best[:_MOST_SUGGESTIONS]


def _parts(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", name.casefold()))
