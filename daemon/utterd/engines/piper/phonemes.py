"""Text to the phonemes and ids that piper-tts would give.

piper-tts links an unreleased eSpeak NG that reports how each clause ends and writes the glide
between two vowels. The released library does neither, so both are worked out here.
"""

import itertools
import re
import unicodedata
from collections.abc import Sequence

from utterd.engines.espeak.library import espeak
from utterd.engines.piper.config import PiperConfig

_SEPARATOR = "¦"
_PHONEME_BREAK = re.compile(f"{_SEPARATOR}|(?= )")
_LANGUAGE_SWITCH = re.compile(r"\([^)]+\)")
_GLIDE_MNEMONIC, _GLIDE = ";", "ʲ"

# Clause marks, by what the model is shown for them.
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


def phonemize(text: str, config: PiperConfig) -> list[list[str]]:
    """Return the phonemes of each sentence that eSpeak finds in the text."""
    if config.phoneme_type == "text":
        return [list(unicodedata.normalize("NFD", text))]
    espeak().set_voice(config.espeak.voice)
    clauses = espeak().clauses(text, ipa=True, separator=_SEPARATOR)
    mnemonics = espeak().clauses(text, ipa=False, separator=_SEPARATOR)
    sentences = [""]
    for (ipa, source), (mnemonic, _) in zip(clauses, mnemonics, strict=True):
        shown, ends_sentence = _ending(source)
        sentences[-1] += _LANGUAGE_SWITCH.sub("", _restore_glides(ipa, mnemonic)) + shown
        if ends_sentence:
            sentences.append("")
    clusters = ["".join(cluster) for cluster in config.vowel_clusters or ()]
    phoneme = "|".join([*map(re.escape, sorted(clusters, key=len, reverse=True)), "."])
    return [re.findall(phoneme, unicodedata.normalize("NFD", s)) for s in sentences if s]


def to_ids(phonemes: Sequence[str], config: PiperConfig) -> list[list[int]]:
    """Return the ids of the start sign, of each phoneme, and of the end sign."""
    known = config.phoneme_id_map
    padded = [known[p] + known["_"] if p in known else [] for p in ["^", *phonemes]]
    return [*padded, known["$"]]


def word_positions(text: str, phonemes: Sequence[str], config: PiperConfig) -> list[int]:
    """Return the index of the phoneme at which each word of the text starts."""
    words = text.split(" ")
    starts = [0] + [i + 1 for i, phoneme in enumerate(phonemes[:-1]) if phoneme == " "]
    if len(starts) == len(words):
        return starts
    # eSpeak joins some words ("of the") and splits others. Each word's length alone is a guide.
    lengths = [sum(map(len, phonemize(word, config))) + 1 for word in words]
    scale = len(phonemes) / sum(lengths)
    guesses = [int(offset * scale) for offset in itertools.accumulate(lengths[:-1], initial=0)]
    nearest = [min(starts, key=lambda start: abs(start - guess)) for guess in guesses]
    return [n if abs(n - guess) <= 2 else guess for n, guess in zip(nearest, guesses, strict=True)]


def _ending(clause: str) -> tuple[str, bool]:
    marks = _CLAUSE_END.search(clause)
    if not marks or marks[1].startswith(("...", "…")):
        return "", False
    shown = _SHOWN.get(marks[1][0], "")
    return shown, shown in (".", "?", "!") or marks[1][0] in _UNSHOWN_SENTENCE_ENDS


def _restore_glides(ipa: str, mnemonics: str) -> str:
    symbols = _PHONEME_BREAK.split(ipa)
    index = 0
    for mnemonic in _PHONEME_BREAK.split(mnemonics):
        if index == len(symbols):
            break
        if mnemonic == _GLIDE_MNEMONIC:
            if symbols[index]:  # after a consonant it is written, as part of that consonant
                continue
            symbols[index] = _GLIDE
        index += 1
    return "".join(symbols)
