"""Finds each written word in a sentence's phonemes, which eSpeak NG does not report.

Counting spaces is not enough, since eSpeak joins some words ("of the") and splits others. So the
sentence's phonemes are aligned with those that each word has on its own.
"""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from utterd.engines.espeak.features import is_vowel
from utterd.engines.espeak.library import SEPARATOR
from utterd.engines.espeak.phonemes import MARKS

_RUN = re.compile(rf"[^ {MARKS}{SEPARATOR}](?:[^ {MARKS}]*[^ {MARKS}{SEPARATOR}])?")
_PHONEME = re.compile(f"[^{SEPARATOR}]+")
_VARIABLE = str.maketrans("", "", f"ˈˌːʲ{SEPARATOR}")
_GAP = " "
_MOST_RUNS_SKIPPED = 12
_MOST_COMPARISONS = 10_000  # beyond this, which no real sentence needs, phonemes are shared evenly


class _Stretch(NamedTuple):
    """A phoneme, or a run of them between spaces."""

    sounds: str
    """Without the marks that vary with context."""
    start: int
    end: int


def word_spans(ipa: str, alone: Sequence[str]) -> list[tuple[int, int]]:
    """Return where each word is in a sentence's IPA, given each word's IPA on its own.

    The spans are in order and leave out spaces and punctuation. A silent word's span is empty.
    """
    found: dict[int, tuple[int, int]] = {}
    for word, stretch in _owners(ipa, alone):
        found[word] = found[word][0] if word in found else stretch.start, stretch.end
    spans, end = [], 0
    for word in range(len(alone)):
        spans.append(found.get(word, (end, end)))
        end = spans[-1][1]
    return spans


def _owners(ipa: str, alone: Sequence[str]) -> Iterator[tuple[int, _Stretch]]:
    """Pair runs that are the same in both, and compare phoneme by phoneme only between them."""
    said = _stretches(_RUN, ipa, 0, len(ipa))
    expected = [(word, run) for word, own in enumerate(alone) for run in _RUN.findall(own)]
    wanted, got = [run.translate(_VARIABLE) for _, run in expected], [run.sounds for run in said]
    i = j = 0
    while j < len(said):
        next_i, next_j = _next_agreement(wanted, got, i, j)
        if next_i - i == next_j - j == 1:
            yield expected[i][0], said[j]
        elif next_j > j:
            before = expected[i - 1][0] if i else 0
            yield from _by_phoneme(ipa, said[j:next_j], expected[i:next_i], before)
        if next_j < len(said):
            yield expected[next_i][0], said[next_j]
        i, j = next_i + 1, next_j + 1


def _next_agreement(wanted: list[str], got: list[str], i: int, j: int) -> tuple[int, int]:
    """Return the nearest pair of equal runs that has about as many sounds before it in both."""
    for skipped in range(_MOST_RUNS_SKIPPED):
        for here in range(skipped + 1):
            next_i, next_j = i + here, j + skipped - here
            if next_i < len(wanted) and next_j < len(got) and wanted[next_i] == got[next_j]:
                less, more = sorted([len("".join(wanted[i:next_i])), len("".join(got[j:next_j]))])
                if more <= 3 * less:
                    return next_i, next_j
    return len(wanted), len(got)


def _by_phoneme(
    ipa: str, runs: list[_Stretch], expected: list[tuple[int, str]], word: int
) -> Iterator[tuple[int, _Stretch]]:
    """Give each phoneme to a word. One that was not expected stays with its neighbour."""
    said = [
        phoneme
        for run in runs
        for phoneme in [_Stretch(_GAP, 0, 0), *_stretches(_PHONEME, ipa, run.start, run.end)]
    ]
    wanted = [
        (owner, phoneme.translate(_VARIABLE))
        for owner, run in expected
        for phoneme in [_GAP, *_PHONEME.findall(run)]
    ]
    pairs = _paired([sounds for _, sounds in wanted], [phoneme.sounds for phoneme in said])
    for index, phoneme in enumerate(said):
        if index in pairs:
            word = wanted[pairs[index]][0]
        if phoneme.sounds != _GAP:
            yield word, phoneme


def _paired(wanted: list[str], got: list[str]) -> dict[int, int]:
    """Return the index in `wanted` of each of `got` that has one, by least edit distance."""
    if len(wanted) * len(got) > _MOST_COMPARISONS:
        return {j: j * len(wanted) // len(got) for j in range(len(got))}
    costs = [[float(j) for j in range(len(got) + 1)]]
    for i, one in enumerate(wanted):
        row = [i + 1.0]
        for other, (diagonal, above) in zip(got, itertools.pairwise(costs[i]), strict=True):
            row.append(min(diagonal + _difference(one, other), above + 1, row[-1] + 1))
        costs.append(row)
    pairs, i, j = {}, len(wanted), len(got)
    while i and j:
        if costs[i][j] == costs[i - 1][j - 1] + _difference(wanted[i - 1], got[j - 1]):
            i, j = i - 1, j - 1
            pairs[j] = i
        elif costs[i][j] == costs[i - 1][j] + 1:
            i -= 1
        else:
            j -= 1
    return pairs


def _difference(one: str, other: str) -> float:
    if one == other:
        return 0
    if _GAP in (one, other):
        return 3
    return 0.75 if is_vowel(one) == is_vowel(other) else 1.75


def _stretches(pattern: re.Pattern[str], ipa: str, start: int, end: int) -> list[_Stretch]:
    matches = pattern.finditer(ipa, start, end)
    return [_Stretch(match[0].translate(_VARIABLE), *match.span()) for match in matches]
