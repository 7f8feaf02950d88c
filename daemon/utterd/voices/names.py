"""Resolves a voice's former name, and suggests names when one is mistyped.

`former-names.json` lists the names that Piper's publisher has replaced. It is a documented feature:
users' configurations and Home Assistant's saved settings may hold those names.
"""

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
    """Map each former name, such as `en-us-lessac-low`, to the current one."""
    return dict(json.loads((shipped("voices") / "former-names.json").read_bytes()))


def current_name(name: str) -> str:
    return former_names().get(name.casefold(), name)


def installed_as(store: Store, name: str) -> str | None:
    """Return the name that a voice is installed under, given its current or a former name."""
    return store.spelling(name) or store.spelling(current_name(name))


def suggestion(name: str, known: Iterable[str]) -> str:
    """Return " Did you mean …?" with the closest known names, or an empty string."""
    name, known = name[:_MAX_CHARS], list(known)
    close = _sharing_most(name, known) or difflib.get_close_matches(name, known, n=1)
    listed = " or ".join(filter(None, [", ".join(close[:-1]), *close[-1:]]))
    return f" Did you mean {listed}?" if close else ""


def _sharing_most(name: str, known: list[str]) -> list[str]:
    """Return the names that share the rarest words with this one: `amy` outweighs `high`.

    difflib alone compares letters. It finds nothing for `cori`, and offers a Ukrainian voice for
    `da-medium`.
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
