"""Writes Mandarin in the signs that Kokoro 1.0 was trained on, which are those of misaki.

A tone is an arrow after its syllable's vowel, and words have spaces between them.
"""

import functools
import itertools
import re
from collections.abc import Iterator

from utterd.engines.extras import import_extra
from utterd.engines.kokoro.phonemes.pinyin import Word, as_spoken
from utterd.engines.kokoro.phonemes.unspaced import Token, UnspacedPhonemizer, rewritten
from utterd.text.languages.cldr import number_words


def _table(pairs: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in pairs.split())


_INITIALS = _table(
    "b=p p=pʰ m=m f=f d=t t=tʰ n=n l=l g=k k=kʰ h=x j=ʨ q=ʨʰ x=ɕ zh=ꭧ ch=ꭧʰ sh=ʂ r=ɻ z=ʦ c=ʦʰ s=s ="
)
_FINALS = _table(
    "a=a o=wo e=ɤ ai=ai ei=ei ao=au ou=ou an=an en=ən ang=aŋ eng=əŋ ong=ʊŋ er=ɚ ê=ɛ "
    "i=i ia=ja ie=je iao=jau iou=jou ian=jɛn in=in iang=jaŋ ing=iŋ iong=jʊŋ io=jɔ "
    "u=u ua=wa uo=wo uai=wai uei=wei uan=wan uen=wən uang=waŋ ueng=wəŋ v=y ve=ɥe van=ɥɛn vn=yn"
)
_INTERJECTIONS = _table("o=ɔ yo=jɔ n=ən ng=əŋ m=əm hm=xəm hng=xəŋ")
_APICAL = ("zh", "ch", "sh", "r", "z", "c", "s")
_TONES = _table("1=→ 2=↗ 3=↓ 4=↘ 5=")
_IPA = _table("tɕ=ʨ ʈʂ=ꭧ tʂ=ꭧ ts=ʦ ʐ=ɻ ɻ̩=ɨ ʐ̩=ɨ ɹ̩=ɨ z̩=ɨ g=ɡ ˥=→ ˥˥=→ ˧˥=↗ ˨˩˦=↓ ˧˩˧=↓ ˨˩=↓ ˥˩=↘")
_TONE_AFTER_NASAL = re.compile("([nŋ])([→↗↓↘])")
_HAN = "〇\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
_PHRASE = re.compile(rf"((?:[{_HAN}]|{_NUMBER}| (?=[{_HAN}\d]))+)|[^{_HAN}\d]+")
_SYLLABLE = re.compile("[a-zê]+[1-5]")
_DIGITS = "零一二三四五六七八九"
_LONGEST_NUMBER, _LONGEST_GROUPED = 9, 16  # a longer row of digits is a telephone number or a code


class MandarinPhonemizer(UnspacedPhonemizer):
    def __init__(self, vocabulary: dict[str, int]) -> None:
        super().__init__("zh", vocabulary)

    def read(self, text: str) -> list[Token]:
        tokens: list[Token] = []
        for match in _PHRASE.finditer(text):
            tokens += _phrase(text, *match.span()) if match[1] else [Token(*match.span(), None)]
        return tokens

    def from_ipa(self, ipa: str) -> str:
        return _TONE_AFTER_NASAL.sub(r"\2\1", rewritten(ipa.replace("\u0361", ""), _IPA))


def _phrase(text: str, start: int, end: int) -> Iterator[Token]:
    """Yield a token for each syllable."""
    placed = list(_characters(text, start, end))
    words = _words("".join(character for character, _ in placed))
    starts = set(itertools.accumulate((len(word.text) for word in words), initial=0))
    for index, (syllable, (_, span)) in enumerate(zip(as_spoken(words), placed, strict=True)):
        yield Token(*span, syllable_signs(syllable), is_attached=index not in starts)


def _characters(text: str, start: int, end: int) -> Iterator[tuple[str, tuple[int, int]]]:
    """Yield each character with its place in the text. Numbers are written in characters."""
    for match in re.compile(rf"({_NUMBER})|\S").finditer(text, start, end):
        is_year = len(match[0]) == 4 and text.startswith("年", match.end())
        for character in _number(match[0], is_year) if match[1] else match[0]:
            yield character, match.span()


def _number(written: str, is_year: bool) -> str:
    whole, point, decimals = written.replace(",", "").partition(".")
    is_code = len(whole) > (_LONGEST_GROUPED if "," in written else _LONGEST_NUMBER)
    numbers = None if is_code or is_year or not int(whole[0]) else number_words("zh")
    said = numbers.spell(int(whole), "cardinal") if numbers else _by_digit(whole)
    return said + "点" * bool(point) + _by_digit(decimals)


def _by_digit(digits: str) -> str:
    return "".join(_DIGITS[int(digit)] for digit in digits)


def _words(characters: str) -> list[Word]:
    pypinyin, jieba = import_extra("pypinyin", "zh"), import_extra("rjieba", "zh")
    words = []
    for text, tag in jieba.tag(characters):
        found = pypinyin.lazy_pinyin(
            text, pypinyin.Style.TONE3, errors=list, neutral_tone_with_five=True
        )
        words.append(Word(text, tag, tuple(s if _SYLLABLE.fullmatch(s) else "5" for s in found)))
    return words


@functools.cache
def syllable_signs(syllable: str) -> str:
    """Return the signs for a syllable such as `hao3`. A tone alone stands for an unknown one."""
    letters, tone = syllable[:-1], _TONES[syllable[-1]]
    if not letters:
        return ""
    convert = import_extra("pypinyin.contrib.tone_convert", "zh")
    initial, final = convert.to_initials(letters), convert.to_finals(letters)
    if letters in _INTERJECTIONS:
        signs = _INTERJECTIONS[letters]
    elif final == "i" and initial in _APICAL:
        signs = _INITIALS[initial] + "ɨ"
    else:
        signs = _INITIALS[initial] + _FINALS[final]
    return signs[:-1] + tone + signs[-1] if signs[-1] in "nŋm" else signs + tone
