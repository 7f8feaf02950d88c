"""Finds the words of Japanese text and their readings, with OpenJTalk from the extra `ja`."""

import re
from dataclasses import dataclass, replace
from types import ModuleType

from utterd.engines.extras import import_extra

KANJI = re.compile("[々\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af]")

_KATAKANA = re.compile("[ァ-ヺー]+")
_DEVOICED = "’"
_STRAY_VOICING = re.compile("(?<![ｳｶ-ﾄﾊ-ﾎ])ﾞ|(?<![ﾊ-ﾎ])ﾟ")
_UNSAFE = re.compile(
    "[^ -~¥°×À-ÿ‐-‧℃Ⅰ-Ⅻ①-⑳、-〜ぁ-ゖゝゞァ-ヾ\u3300-\u9fff\uf900-\ufaff！-￥\U00020000-\U000323af]"
)
_INFLECTED = ("動詞", "形容詞", "助動詞")
# OpenJTalk takes 降り for "get off" (ori) even where it is rain or snow that falls (furi).
_WEATHER_BEFORE = re.compile("(?:[雨雪霰雹]|あられ|みぞれ|ひょう)[がはもの]?[^、。をでら]{0,8}$")
_ONLY_AFTER_ORI = tuple("るれてたなよ")


@dataclass(frozen=True)
class Word:
    start: int
    end: int
    """Its place in the text. A word that has no characters of its own, such as the "ten" of 24,
    is empty."""
    kana: str
    """Its sounds in katakana. Empty for a stretch of punctuation and of what it cannot read."""
    is_known: bool
    """False if the dictionary lacks it. A Latin word is then spelt."""
    is_ending: bool
    """Whether it inflects the word before, as ます does."""
    starts_phrase: bool
    """Whether it starts an accent phrase."""


def openjtalk() -> ModuleType:
    """Return pyopenjtalk, or raise `MissingExtra`."""
    return import_extra("pyopenjtalk", "ja")


def read_words(text: str) -> list[Word]:
    """Return the words of a sentence in order. Digits are read as numbers."""
    words: list[Word] = []
    end, part_of_speech = 0, ""
    for entry in openjtalk().g2p_mapping(_safe(text)):
        start, stop = entry["char_span"]
        start, end = (start, stop) if start < stop else (end, end)
        is_ending = part_of_speech in _INFLECTED and (
            entry["pos"] == "助動詞"
            or (entry["pos"], entry["pos_group1"]) == ("動詞", "接尾")
            or (entry["pos_group1"] == "接続助詞" and entry["surface"] in "てでば")
        )
        is_ending &= entry["orig"] not in ("です", "だ") or entry["ctype"] == "特殊・タ"
        part_of_speech, kana = entry["pos"], entry["pron"].replace(_DEVOICED, "")
        word = Word(
            start,
            end,
            kana if _KATAKANA.fullmatch(kana) else "",
            is_known=not entry["is_unknown"],
            is_ending=is_ending,
            starts_phrase=entry["chain_flag"] != 1,
        )
        if words and not (word.kana or words[-1].kana):
            word = replace(word, start=words.pop().start)
        words.append(_corrected(word, text))
    return words


def _corrected(word: Word, text: str) -> Word:
    is_weather = (
        (text[word.start : word.end], word.kana) == ("降り", "オリ")
        and _WEATHER_BEFORE.search(text, 0, word.start)
        and not text.startswith(_ONLY_AFTER_ORI, word.end)
    )
    return replace(word, kana="フリ") if is_weather else word


def in_kana(text: str, gap: str) -> str:
    """Return a text in katakana, with `gap` between accent phrases. It keeps all its spaces."""
    parts, previous = [], ""
    for word in read_words(text):
        written = text[word.start : word.end]
        parts.append(gap * bool(previous and word.kana and word.starts_phrase))
        parts.append(word.kana + " " * written.count(" ") if word.kana else written)
        previous = word.kana
    return "".join(parts)


def _safe(text: str) -> str:
    """Return a text of the same length that OpenJTalk can take.

    Stray marks make it fail, and other odd characters make it print parts of the text.
    """
    text = _STRAY_VOICING.sub(" ", text)
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    return _UNSAFE.sub(" ", text)
