"""Reads Mandarin as pinyin: an initial, a final and a tone for each syllable.

piper-tts chooses among a character's readings with the g2pW model. Here pypinyin's dictionary of
words chooses, which needs no model.
"""

import re
import unicodedata
from collections.abc import Iterator

from utterd.engines.extras import import_extra
from utterd.engines.piper.languages.words import (
    as_pieces,
    number_in_words,
    without_thousands_commas,
)
from utterd.engines.protocol import Utterance

_SYLLABLE = re.compile("([zcs]h|[bpmfdtnlgkhjqxrzcsyw])?([a-zê]+)([1-5])")
_NO_INITIAL = "Ø"
_PAUSES = ".?!—…、,:;。"
# These two are particles when they are a whole word, and so is 得 between a verb and its result.
_PARTICLE = re.compile("([得地])|[^不彼](得).")
_HUM = re.compile("^h?(?:m|ng?)(?=[1-5])")  # such as 嗯, which has no vowel for the voice to say
_NUMBER = r"(?:(?<![0-9A-Za-z])-)?\d+(?:\.\d+)?"
_REWRITES = [
    (re.compile(r"(?<!\d)[-−](\d+(?:\.\d+)?)°C"), r"零下\1度"),
    (re.compile(r"(?<=\d)°C"), "度"),
    (re.compile(f"({_NUMBER}|[零〇一二三四五六七八九十百千万亿两点]+)%"), r"百分之\1"),
]
_LETTER_NAMES = dict(
    zip(
        "abcdefghijklmnopqrstuvwxyz",
        "ei1 bi4 xi1 di4 yi4 ai2fu5 ji4 ei2chi5 ai4 zhei4 kei4 ai2le5 ai2mu5 en1 ou1 pi4 kou4 "
        "a4er5 ai2si5 ti4 you1 wei1 da2bu5liu5 ai2ke4si5 wai4 zei4".split(),
        strict=True,
    )
)


class Pinyin:
    def __init__(self) -> None:
        self._pypinyin = import_extra("pypinyin", "zh")
        self._jieba = import_extra("rjieba", "zh")

    def phonemize(self, utterance: Utterance) -> list[list[str]]:
        return as_pieces(list(self._read(word)) for word in utterance.text.split(" "))

    def readings(self, text: str) -> list[str]:
        """Return a syllable such as `hao3` for each Chinese character, and the others unchanged."""
        style, found = self._pypinyin.Style.TONE3, []
        for word in self._jieba.cut(text, False):
            said = self._pypinyin.lazy_pinyin(word, style, errors=list, neutral_tone_with_five=True)
            if particle := _PARTICLE.fullmatch(word):
                said[particle.start(particle.lastindex or 0)] = "de5"
            found += said
        return [_HUM.sub("en", each) for each in found]

    def _read(self, text: str) -> Iterator[str]:
        for reading in self.readings(_respelled(text)):
            if reading in _PAUSES:
                yield reading
            for initial, final, tone in _SYLLABLE.findall(
                _LETTER_NAMES.get(reading.lower(), reading)
            ):
                yield from (initial or _NO_INITIAL, final, tone)


def _respelled(text: str) -> str:
    """Write numbers in characters, and wide letters and signs as the usual ones."""
    text = re.sub("[\ud800-\udfff]", "", without_thousands_commas(text))
    text = "…".join(unicodedata.normalize("NFKC", part) for part in text.split("…"))
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return re.sub(_NUMBER, lambda number: number_in_words(number[0], "zh"), text)
