"""The scripts other than Latin, and the languages that are written in each."""

import functools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from utterd.text.tags import base_language


@dataclass(frozen=True)
class Script:
    letters: str
    """The inside of a regular expression's character class. It includes the vowel signs."""
    languages: tuple[str, ...]
    """The first is assumed where nothing points to another."""
    telling_letters: tuple[tuple[str, str], ...] = ()
    """Letters that the first language lacks, each group with the language that it points to."""
    shortest_word: int = 2
    """Fewer letters than this are a symbol, as in `2πr`, and not a word."""
    is_spaced: bool = True


_KANA = "\u3041-\u3096\u309d\u309e\u30a1-\u30fa\u30fc-\u30fe"
HAN = Script(
    f"\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f{_KANA}",
    ("zh", "ja", "cmn", "yue", "hak"),
    shortest_word=1,
    is_spaced=False,
)
SCRIPTS = (
    HAN,
    Script("\u0386-\u03ce\u1f00-\u1ffc", ("el", "grc"), shortest_word=3),
    Script(
        "\u0400-\u052f",
        tuple("ru uk bg sr be mk kk ky mn tt ba cv nog tg uz".split()),
        (("әғқңөұүһ", "kk"), ("ў", "be"), ("іїєґ", "uk"), ("ѓќѕ", "mk"), ("ђћјљњџ", "sr")),
    ),
    Script("\u0531-\u0556\u0561-\u0587", ("hy", "hyw")),
    Script("\u0591-\u05c7\u05d0-\u05f4", ("he", "yi")),
    Script(
        "\u0620-\u065f\u066e-\u06d3\u0750-\u077f",
        ("ar", "fa", "ur", "ps", "sd", "ug", "ckb"),
        (("ٹڈڑںےھہ", "ur"), ("پچژگکی", "fa")),
    ),
    Script("\u0900-\u0963\u0971-\u097f", ("hi", "mr", "ne", "kok", "sa")),
    Script("\u0980-\u09e3\u09f0\u09f1", ("bn", "as", "bpy")),
    Script("\u0a01-\u0a5e\u0a70-\u0a75", ("pa",)),
    Script("\u0a81-\u0ae3", ("gu",)),
    Script("\u0b01-\u0b63", ("or",)),
    Script("\u0b82-\u0bd7", ("ta",)),
    Script("\u0c00-\u0c63", ("te",)),
    Script("\u0c80-\u0ce3", ("kn",)),
    Script("\u0d00-\u0d63\u0d7a-\u0d7f", ("ml",)),
    Script("\u0d81-\u0ddf", ("si",)),
    Script("\u0e01-\u0e3a\u0e40-\u0e4e", ("th",), is_spaced=False),
    Script("\u1000-\u103f", ("my", "shn"), is_spaced=False),
    Script("\u10a0-\u10fa", ("ka",)),
    Script("\u1200-\u135f", ("am", "ti")),
    Script("\uac00-\ud7a3", ("ko",), shortest_word=1, is_spaced=False),
)
_ALSO_IN_LATIN = ("sr", "uz")
_LATIN_LETTER = re.compile("[A-Za-z\u00c0-\u024f\u1e00-\u1eff]")
# One range that holds every script above. It is quick to compile, and most texts never pass it.
_MAY_BE_ANOTHER_SCRIPT = re.compile("[^\0-\u036f\u1d00-\u1eff\u2000-\u2fff\ufe00-\U0001ffff]")
_LETTERS_IN_A_HAN_CHARACTER = 3
_HAN_FOR_ONE_KANA = 8
_MOST = 0.5
_NEARLY_ALL = 0.85


def may_have_another_script(text: str) -> bool:
    return not text.isascii() and bool(_MAY_BE_ANOTHER_SCRIPT.search(text))


def is_written_in(script: Script | None, tag: str) -> bool:
    """Say whether a language is written in a script. None stands for Latin."""
    code = base_language(tag)
    if script:
        return code in script.languages
    return code in _ALSO_IN_LATIN or not any(code in other.languages for other in SCRIPTS)


def script_of(sentence: str, tag: str) -> Script | None:
    """Return the script of a sentence in a text of some language, or None for Latin.

    One that opens in Latin letters is taken to be quoting a name or a title, unless nearly all of
    it is in the other script or it ends with that script's own stop.
    """
    if not may_have_another_script(sentence):
        return None
    sizes = {script: sum(map(len, _words(script).findall(sentence))) for script in SCRIPTS}
    sizes[HAN] *= _LETTERS_IN_A_HAN_CHARACTER
    script, latin = max(sizes, key=sizes.__getitem__), len(_LATIN_LETTER.findall(sentence))
    if not sizes[script]:
        return None
    opens_in_latin = _LATIN_LETTER.match(next(filter(str.isalpha, sentence), ""))
    is_own = is_written_in(script, tag) or sentence.endswith(tuple("。！？؟।"))
    is_quoted = opens_in_latin and not is_own
    share = sizes[script] / (sizes[script] + latin)
    return script if share >= (_NEARLY_ALL if is_quoted else _MOST) else None


def language_by_letters(script: Script, text: str) -> str | None:
    """Return the language that a text's letters point to, if it is not the script's first."""
    if script is HAN:  # Chinese borrows a kana now and then
        kana = len(re.findall(f"[{_KANA}]", text))
        return "ja" if kana > 1 or kana * _HAN_FOR_ONE_KANA >= len(text) else None
    lower = text.lower()
    found = (code for letters, code in script.telling_letters if re.search(f"[{letters}]", lower))
    return next(found, None)


def foreign_phrases(text: str, tag: str, known: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """Yield the start, end and language of each phrase in a script that is not the language's.

    Where the letters do not tell the language, one of the `known` ones is preferred.
    """
    if may_have_another_script(text):
        for script in SCRIPTS:
            if not is_written_in(script, tag):
                for phrase in _words(script).finditer(text):
                    yield *phrase.span(), likeliest_language(script, phrase[0], known)


def likeliest_language(script: Script, text: str, known: Sequence[str]) -> str:
    """Return the language of a text in a script. `known` tags come first, the usual one best."""
    writers = [tag for tag in known if is_written_in(script, tag)]
    if code := language_by_letters(script, text):
        return next((tag for tag in writers if base_language(tag) == code), code)
    likely = (t for t in writers if t == known[0] or base_language(t) == script.languages[0])
    return next(likely, writers[0] if writers else script.languages[0])


@functools.cache
def _words(script: Script) -> re.Pattern[str]:
    """Return a pattern for a run of words. A letter that is part of a Latin word is none."""
    letter = f"[{script.letters}]"
    if not script.is_spaced:
        return re.compile(f"{letter}{{{script.shortest_word},}}")
    long_enough = f"(?=(?:{letter}{{1,2}} ){{0,3}}{letter}{{{script.shortest_word}}})"
    words = f"{long_enough}{letter}+(?:[ '’\u200c-]{letter}+)*"
    return re.compile(rf"(?<!\w){words}(?!\w)")
