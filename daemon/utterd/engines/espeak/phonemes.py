"""Finds clause endings and word starts in eSpeak's phonemes, which eSpeak does not report."""

import itertools
import re
from collections.abc import Callable, Sequence

SEPARATOR = "¦"
LANGUAGE_SWITCH = re.compile(r"\([^)]+\)")

# Each key is the mark that a model is given for any of the punctuation in its value.
_ENDINGS = {
    ".": ".۔።",
    "?": "?\u037e؟፧⁇",
    "!": "!‼",
    ", ": ",՝،፣",
    ": ": ":፥፦",
    "; ": ";\u0387؛፤–—",
}
_SHOWN = {mark: shown for shown, marks in _ENDINGS.items() for mark in marks}
_UNSHOWN_SENTENCE_ENDS = "։।॥෴།჻。！．？"
_MARKS = re.escape("".join(_SHOWN) + _UNSHOWN_SENTENCE_ENDS + "¡¿…、，：；")
_CLAUSE_END = re.compile(rf"(?<![{_MARKS}])([{_MARKS}]+)\s*$")


def clause_ending(clause: str) -> tuple[str, bool]:
    """Return the mark to put after a clause's phonemes, and whether it ends a sentence."""
    marks = _CLAUSE_END.search(clause)
    if not marks or marks[1].startswith(("...", "…")):
        return "", False
    shown = _SHOWN.get(marks[1][0], "")
    return shown, shown in (".", "?", "!") or marks[1][0] in _UNSHOWN_SENTENCE_ENDS


def word_positions(
    text: str, phonemes: Sequence[str], phonemize: Callable[[str], Sequence[str]]
) -> list[int]:
    """Return the index of the phoneme at which each word of the text starts."""
    words = text.split(" ")
    starts = [0] + [i + 1 for i, phoneme in enumerate(phonemes[:-1]) if phoneme == " "]
    if len(starts) == len(words):
        return starts
    # eSpeak joins some words ("of the") and splits others. Each word's length alone is a guide.
    lengths = [len(phonemize(word)) + 1 for word in words]
    scale = len(phonemes) / sum(lengths)
    guesses = [int(offset * scale) for offset in itertools.accumulate(lengths[:-1], initial=0)]
    nearest = [min(starts, key=lambda start: abs(start - guess)) for guess in guesses]
    return [n if abs(n - guess) <= 2 else guess for n, guess in zip(nearest, guesses, strict=True)]
