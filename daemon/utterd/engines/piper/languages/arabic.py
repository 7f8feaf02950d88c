"""Adds the vowel marks that written Arabic leaves out, with libtashkeel's model, for eSpeak NG."""

import re

import numpy as np

from utterd.engines.piper.config import PiperConfig
from utterd.engines.piper.languages.words import with_vowel_marks
from utterd.engines.piper.phonemes import phonemize
from utterd.engines.protocol import Utterance
from utterd.engines.runtime.graph import Graph

_LETTERS = "".join(map(chr, [*range(0x621, 0x63B), *range(0x641, 0x64B)]))
_IDS = {sign: number for number, sign in enumerate('_ #!"()-./:[]«»،؛؟' + _LETTERS)}
_IDS |= dict.fromkeys("0123456789٠١٢٣٤٥٦٧٨٩", _IDS["#"])

_VOWELS, _SHADDA, _SUKUN = "\u064b\u064c\u064d\u064e\u064f\u0650", "\u0651", "\u0652"
_CLASSES = ["", "", *_VOWELS, *(_SHADDA + vowel for vowel in _VOWELS), _SUKUN, _SHADDA]
"""The marks that the model predicts, and takes as hints. The first class is padding."""
_HINTS = {order: n for n, marks in enumerate(_CLASSES) for order in (marks, marks[::-1])}
_MARKED = re.compile("([^\u064b-\u0652])([\u064b-\u0652]*)")


class Arabic:
    def __init__(self, model: Graph, config: PiperConfig) -> None:
        self._model = model
        self._config = config

    def phonemize(self, utterance: Utterance) -> list[list[str]]:
        if sum(letter in _LETTERS for letter in utterance.text) > 1:  # a lone letter is named
            utterance = with_vowel_marks(utterance, self._marked)
        return phonemize(utterance, self._config)

    def _marked(self, parts: list[str]) -> list[str]:
        """Replace the marks in a text. Those that the writer gave guide the model."""
        signs = [_MARKED.findall(part) for part in parts]
        known = [(sign, marks) for part in signs for sign, marks in part if sign in _IDS]
        predicted = iter(self._predict(known))
        return [
            "".join(sign + (next(predicted) if sign in _IDS else "") for sign, _ in part)
            for part in signs
        ]

    def _predict(self, signs: list[tuple[str, str]]) -> list[str]:
        feeds = {
            "char_inputs": [[_IDS[sign] for sign, _ in signs]],
            "diac_inputs": [[_HINTS.get(marks, _HINTS[""]) for _, marks in signs]],
            "input_lengths": [len(signs)],
        }
        arrays = {name: np.array(ids, np.int64) for name, ids in feeds.items()}
        classes = self._model.run(arrays, ["predictions"])["predictions"].ravel()
        return [_CLASSES[number] for number in classes]
