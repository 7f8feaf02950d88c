"""Reads Thai with TLTK, which finds the words and gives each syllable's tone as a digit, 1 to 5."""

import functools
import re
import unicodedata

from utterd.engines.extras import import_extra
from utterd.engines.piper.languages.words import (
    LATIN_WORD,
    as_pieces,
    english_ipa,
    number_in_words,
    read_words,
    without_thousands_commas,
)
from utterd.engines.protocol import Utterance

_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        ("ฃ", "ข"),  # two obsolete letters, which TLTK lacks
        ("ฅ", "ค"),
        ("\u0e4d([\u0e48-\u0e4b]?)\u0e32", "\\1\u0e33"),  # sara am, typed as its two parts
        ("ฯลฯ", "ละ"),  # et cetera
        ("\u200b", " "),  # writers mark the ends of words with it
        ("[ฯ๏๚๛\u200c\u200d\ufeff]", ""),
        (r"฿(-?[\d.]+)", r"\1 บาท"),
        ("%", " เปอร์เซ็นต์"),
    ]
]
_NUMBER = re.compile(r"(?:(?<![\w\u0e31-\u0e4e])-)?\d+(?:\.\d+)?")
_PART = re.compile(
    rf"(?P<thai>[ก-ฮะ-\u0e3aเ-\u0e4e]+)|(?P<latin>{LATIN_WORD})|[.,?!:;-]|(?P<gap>.)"
)
_UNREAD = re.compile("[\u0e00-\u0e7f]")
_LONGEST_RUN = 100  # TLTK's time grows much faster than the length of a run without spaces
_SYLLABLE_START = re.compile("(?<![เแโใไ])[เแโใไ]")

_TO_VOICE = str.maketrans("ɹɡgzvʃʒəɪʊɑæ", "rkkswcsɤiuaɛ", "ˈˌ")
_VOWELS = "aeiouɛɔɤɯ"
_SYLLABLE_END = re.compile(f"[{_VOWELS}][{_VOWELS}ː]*(?:[^{_VOWELS} ](?![{_VOWELS}ʰ]))*")


class Thai:
    def __init__(self) -> None:
        # A sentence that is too long is read again in halves, and words recur.
        self._transcribe = functools.lru_cache(512)(import_extra("tltk.nlp", "th").th2ipa)

    def phonemize(self, utterance: Utterance) -> list[list[str]]:
        return as_pieces(read_words(utterance, "th", self._read, _from_ipa))

    def _read(self, text: str) -> str:
        said = ""
        for part in _PART.finditer(_respelled(text)):
            if part["thai"]:
                said += self._read_run(part[0])
            elif part["latin"]:
                said += f" {_from_ipa(re.sub('[1-5]', '', english_ipa(part[0], 'th')))} "
            else:
                said += " " if part["gap"] else part[0]
        return " ".join(said.split())

    def _read_run(self, run: str) -> str:
        """Read Thai letters that have nothing between them. TLTK fails on anything else."""
        if len(run) > _LONGEST_RUN:
            return "".join(map(self._read_run, _halves(run)))
        try:
            ipa = self._transcribe(run).replace("<s/>", " ").replace("ᴐ", "ɔ")
        except Exception:  # it raises all sorts for a misspelt word
            ipa = ""
        words = (re.split("[.+]", word) for word in ipa.split())
        said = " ".join("".join(s for s in word if not _UNREAD.search(s)) for word in words).strip()
        if not said and _SYLLABLE_START.search(run, 1):
            # One misspelt syllable costs the whole run, so the rest is read without it.
            return "".join(map(self._read_run, _halves(run)))
        return said


def _halves(run: str) -> tuple[str, str]:
    """Cut a run near its middle, before one of the vowels that always start a syllable."""
    starts, middle = (found.start() for found in _SYLLABLE_START.finditer(run, 1)), len(run) // 2
    cut = min(starts, key=lambda start: abs(start - middle), default=middle)
    return run[:cut], run[cut:]


def _respelled(text: str) -> str:
    text = without_thousands_commas(unicodedata.normalize("NFC", text))
    for pattern, replacement in _RESPELLINGS:
        text = pattern.sub(replacement, text)
    return _NUMBER.sub(_number, text)


def _number(found: re.Match[str]) -> str:
    """Spell a number with spaces between its words, as TLTK loses the end of some compounds."""
    return number_in_words(found[0], "th").replace("\u200b", " ")


def _from_ipa(ipa: str) -> str:
    """Write any IPA in the voice's signs. If it has no tones, each syllable gets the mid tone."""
    ipa = ipa.translate(_TO_VOICE).replace(".", "")
    return ipa if re.search("[1-5]", ipa) else _SYLLABLE_END.sub(r"\g<0>1", ipa)
