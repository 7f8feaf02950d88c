"""Applies reading rules to a text without spoiling the stretches that have a hint.

The rules must see a hinted word as it was written, since "Dr." is "Doctor" only before a name. But
they must not merge it with its neighbours, or nothing would be left to apply the hint to.
"""

import re
from collections.abc import Iterable, Sequence

from utterd.text.rule import Rule
from utterd.text.sounds import Hint
from utterd.text.spans import Edit, Text, narrowed

_Run = tuple[int, int, Hint]


class RuleFailed(Exception):
    """A rule raised. The argument is its name, and the cause is what it raised."""


def apply_rules(
    rules: Iterable[Rule], text: Text, *, frozen: bool = False
) -> tuple[Text, set[Hint]]:
    """Return the rewritten text, and the hints that clashed with a rule.

    An edit clashes if it would rewrite hinted words together with others. It is then left out.
    If `frozen`, so is an edit that lies inside a hinted stretch, but that is no clash.
    """
    clashes: set[Hint] = set()
    runs = text.hint_runs()
    for rule in rules:
        try:
            edits = rule.edits(text.string)
        except Exception as error:
            raise RuleFailed(rule.name) from error
        if not edits:
            continue
        allowed: list[Edit] = []
        for edit in narrowed(text.string, edits):
            start, end, _ = edit
            touched = [run for run in runs if run[0] < end and start < run[1]]
            if not touched:
                allowed.append(edit)
            elif touched[0][0] <= start and end <= touched[0][1]:
                allowed += [] if frozen else [edit]
            elif (parts := _around(text.string, edit, touched)) is not None:
                allowed += narrowed(text.string, parts)
            else:
                clashes.update(hint for *_, hint in touched)
        text = text.edited(allowed)
        runs = text.hint_runs() if runs else runs
    return text, clashes


def _around(string: str, edit: Edit, runs: Sequence[_Run]) -> list[Edit] | None:
    """Split an edit around the hinted words that it repeats. Return None if it changes one."""
    start, end, new = edit
    parts = []
    for run_start, run_end, _ in runs:
        first, last = max(start, run_start), min(end, run_end)
        kept = re.search(rf"(?<!\w){re.escape(string[first:last])}(?!\w)", new, re.I)
        if not kept:
            return None
        parts.append((start, first, new[: kept.start()]))
        start, new = last, new[kept.end() :]
    return [*parts, (start, end, new)]
