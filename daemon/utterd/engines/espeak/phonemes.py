"""Reads text as eSpeak's phonemes, and finds the clause endings that eSpeak does not report."""

import functools
import re

from utterd.engines.espeak.library import SEPARATOR, espeak

MARKS = ".?!,:;…"
"""The punctuation that a model may be given."""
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


def clause_ending(clause: str, ellipsis: str = "") -> tuple[str, bool]:
    """Return the mark to put after a clause's phonemes, and whether it ends a sentence."""
    marks = _CLAUSE_END.search(clause)
    if not marks:
        return "", False
    if marks[1].startswith(("...", "…")):
        return ellipsis, False
    shown = _SHOWN.get(marks[1][0], "")
    return shown, shown in (".", "?", "!") or marks[1][0] in _UNSHOWN_SENTENCE_ENDS


def plain_ipa(text: str) -> str:
    """Return a text's IPA in eSpeak's present language, without punctuation."""
    return LANGUAGE_SWITCH.sub("", espeak().phonemes(text, ipa=True)).strip(f" {SEPARATOR}")


def alone(word: str) -> str:
    """Return the IPA that a word has on its own."""
    return _remembered(word, espeak().language)


@functools.lru_cache(4096)
def _remembered(word: str, language: str) -> str:
    return plain_ipa(word)
