"""Decides the pinyin of a phrase's words as they are spoken: readings by context, and tone changes.

A syllable is written with its tone as a digit, 5 being the neutral tone, and with v for ü.
"""

from dataclasses import dataclass

_DIGITS = "零〇一二三四五六七八九"
_NUMERALS = _DIGITS + "十百千万萬亿億两兩"
_QUANTIFIERS = _NUMERALS + "几幾这這那哪每半"
_DEGREES = tuple("很 太 多 更 最 真 好 较 較 挺 不 么 麼 非常 比较 特别 越来越".split())
_AFTER_A_PLAIN_ONE = ("月", "号", "號", "楼", "樓", "年级", "年級")
_BEFORE_A_PLAIN_ONE = _DIGITS + "十第初期周週"
_AFTER_GROWING = "得了着著出大高成满滿在过過"
_BEFORE_GETTING = "获獲取赢贏博求夺奪所应應难難心不自既非只总總必"
_KIN = "爸妈媽哥姐弟妹爷爺奶叔婆姑舅太宝寶星"
_NOT_BEFORE_A_PARTICLE = ("p", "m", "q", "uj")  # jieba's prepositions, numbers, measures and 的


@dataclass(frozen=True)
class Word:
    text: str
    tag: str
    """Its part of speech, as jieba names it."""
    syllables: tuple[str, ...]
    """One for each character, as the dictionary gives it."""


def as_spoken(words: list[Word]) -> list[str]:
    """Return a syllable for each character of a phrase that has no pause in it."""
    text = "".join(word.text for word in words)
    syllables: list[str] = []
    for index, word in enumerate(words):
        before = words[index - 1] if index else None
        after = words[index + 1] if index + 1 < len(words) else None
        reading = _by_context(word.text, before, after)
        syllables += [reading] if reading else _in_compound(word)
    ends = {sum(len(word.text) for word in words[: index + 1]) for index in range(len(words))}
    for index in reversed(range(len(text))):
        following = syllables[index + 1][-1] if index + 1 < len(text) else ""
        if text[index] == "一":
            ends_a_word = index + 1 in ends and bool(index) and index not in ends
            syllables[index] = "yi" + ("1" if ends_a_word else _tone_of_one(text, index, following))
        elif text[index] == "不" and syllables[index] != "bu5":
            syllables[index] = "bu" + _tone_of_not(text, index, following)
    return _with_third_tones_changed(syllables, [len(word.text) for word in words])


def _by_context(text: str, before: Word | None, after: Word | None) -> str | None:
    """Return the reading of a character that is a word alone, if its usual one would be wrong."""
    tag = before.tag if before else ""
    match text:
        case "地" if before and after and tag not in _NOT_BEFORE_A_PARTICLE:
            return "de5" if len(before.text) > 1 or tag in ("a", "d") else None
        case "得" if tag[:1] in ("v", "a"):
            return "de5"
        case "得" if after and after.tag[:1] not in ("u", "n", "m"):
            return "dei3" if not before or tag[:1] in ("r", "d", "c", "t") else "de5"
        case "长" | "長" if not (after and after.text[0] in _AFTER_GROWING):
            return "chang2"
        case "只" if before and before.text[-1] in _QUANTIFIERS:
            return "zhi1"
        case "还" | "還" if after and after.text[0] in "钱錢书書给給了":
            return "huan2"
    return None


def _in_compound(word: Word) -> list[str]:
    """Return a word's syllables, corrected where the dictionary knows only its characters."""
    syllables = list(word.syllables)
    if word.text.startswith(("长时", "長時")):
        syllables[0] = "chang2"
    for index, character in enumerate(word.text[1:], 1):
        previous = word.text[index - 1]
        if character == "只" and previous in _QUANTIFIERS:
            syllables[index] = "zhi1"
        elif character in "长長" and word.text[:index] in _DEGREES:
            syllables[index] = "chang2"
        elif _is_particle(word, index):
            syllables[index] = "de5"
        elif character in "为為" and previous in "最更较較极極尤颇頗甚":
            syllables[index] = "wei2"
        elif word.text == character * 2 and (word.tag[0] == "v" or character in _KIN):
            syllables[index] = syllables[0][:-1] + "5"  # 妈妈, 看看
    return syllables


def _is_particle(word: Word, index: int) -> bool:
    if word.text[index:] == "地":
        return index > 1 and word.tag in ("d", "z")
    return word.text[index] == "得" and index == 1 and word.text[0] not in _BEFORE_GETTING


def _tone_of_one(text: str, index: int, following: str) -> str:
    """一 keeps its first tone as a digit or an ordinal. Otherwise it depends on the next tone."""
    before, after = text[index - 1 : index] if index else "", text[index + 1 :]
    is_decimal = before in ("点", "點") and index > 1 and text[index - 2] in _NUMERALS
    has_decimals = after[:1] in ("点", "點") and after[1:2] in tuple(_DIGITS)
    if not after or after[0] in _DIGITS or after.startswith(_AFTER_A_PLAIN_ONE):
        return "1"
    if is_decimal or has_decimals or (before and before in _BEFORE_A_PLAIN_ONE + "月"):
        return "1"
    if before == after[0] and before not in _NUMERALS and text[: index - 1][-1:] != "一":
        return "5"  # 看一看
    return "2" if following in "45" else "4"


def _tone_of_not(text: str, index: int, following: str) -> str:
    if 0 < index < len(text) - 1 and text[index - 1] == text[index + 1]:
        return "5"  # 好不好
    return "2" if following == "4" else "4"


def _with_third_tones_changed(syllables: list[str], lengths: list[int]) -> list[str]:
    """Make a third tone rise before another: first inside words, then between them.

    Between words it rises only beside a word of one syllable, as longer ones keep apart.
    """
    inside, between, start = list[int](), list[int](), 0
    for length, following in zip(lengths, [*lengths[1:], 0], strict=True):
        inside += range(start, start + length - 1)
        start += length
        between += [start - 1] * bool(following and 1 in (length, following))
    changed = list(syllables)
    for index in [*inside, *reversed(between)]:
        if changed[index][-1] == changed[index + 1][-1] == "3":
            changed[index] = changed[index][:-1] + "2"
    return changed
