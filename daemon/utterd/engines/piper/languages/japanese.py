"""Reads Japanese with OpenJTalk, and writes its sounds in IPA with signs for the pitch accent.

`↑` and `↓` follow the mora after which the pitch rises or falls, and `#` ends an accent phrase.
"""

import itertools
import re
import unicodedata
from collections.abc import Iterator

from utterd.engines.openjtalk import openjtalk
from utterd.engines.piper.languages.words import as_pieces, given_sounds
from utterd.engines.protocol import Utterance

_IPA = {"u": "ɯ", "g": "ɡ", "sh": "ɕ", "j": "dʑ", "ch": "tɕ", "f": "ɸ", "y": "j", "r": "ɾ"}
_IPA |= {"N": "ɴ", "cl": "ʔ", "pau": ","}
_IPA |= {f"{c}y": _IPA.get(c, c) + "ʲ" for c in "kgtdnhbpmrf"}
_IPA |= {f"{c}w": _IPA.get(c, c) + "ʷ" for c in "kg"}
_IPA |= {vowel.upper(): _IPA.get(vowel, vowel) for vowel in "aiueo"}  # devoiced
_ENDS_A_MORA = {*"aiɯeoɴʔ"}

_SENTENCE = re.compile(r"[^。．！？!?]*(?:[。．！？!?]+[」』）】〉》”’\"')\]\s]*|$)")
_UNSAFE = re.compile("[\0-\x1f\ud800-\udfff]")
_PHONE = re.compile(r"-(.*?)\+")
_PLACE = re.compile(r"/A:(-?\d+)\+(\d+)\+(\d+)/")
_QUESTION = re.compile(r"/E:\w+!1_")

# A made-up noun holds the place of a word that has a sound, so that its particle is read as one.
_STAND_IN, _STAND_IN_SAID = "ヌポヌ", re.compile("nɯ[↑↓#]?po[↑↓#]?nɯ[↑↓]?")
_TO_VOICE = str.maketrans("ugrɹlfʃʒəɛɔɑæɪʊ", "ɯɡɾɾɾɸɕʑaeoaaiɯ", "ˈˌ")


class Japanese:
    def __init__(self) -> None:
        self._openjtalk = openjtalk()

    def phonemize(self, utterance: Utterance) -> list[list[str]]:
        words = utterance.text.split(" ")
        given = {} if _STAND_IN in utterance.text else given_sounds(utterance, "ja")
        for index, (ipa, sound) in given.items():
            words[index] = sound.before + _STAND_IN * bool(ipa) + sound.after
        sounds = (_from_ipa(ipa) for ipa, _ in given.values() if ipa)
        said = _STAND_IN_SAID.sub(lambda found: next(sounds, found[0]), self._read(" ".join(words)))
        if not utterance.timed:
            return [list(said)]
        # OpenJTalk reads the sentence whole, so each word's share is its length when read alone.
        ends = [0, *itertools.accumulate(len(self._read(word)) for word in words)]
        cuts = [round(len(said) * end / (ends[-1] or 1)) for end in ends[:-1]] + [len(said)]
        return as_pieces((said[a:b] for a, b in itertools.pairwise(cuts)), lambda _: False)

    def _read(self, text: str) -> str:
        signs: list[str] = []
        for sentence in filter(None, map(str.strip, _SENTENCE.findall(_UNSAFE.sub(" ", text)))):
            words = self._openjtalk.run_frontend(sentence)
            if any(word["mora_size"] for word in words):  # otherwise OpenJTalk prints a warning
                signs += _signs(self._openjtalk.make_label(words))
        return "".join(signs)


def _signs(labels: list[str]) -> Iterator[str]:
    """Yield a sentence's signs from OpenJTalk's labels, which start and end with a silence."""
    for label, following in itertools.pairwise(labels[1:]):
        phone = _PHONE.findall(label)[0]
        ipa = _IPA.get(phone, phone)
        yield ipa + _pitch(ipa, label, following)
    if labels:
        yield "?" if _QUESTION.search(labels[-1]) else "."


def _pitch(ipa: str, label: str, following: str) -> str:
    """Return the sign that follows a sound, from the place of its mora in the accent phrase."""
    here, after = _PLACE.search(label), _PLACE.search(following)
    if not (here and after):
        return ""
    from_accent, from_start, from_end = map(int, here.groups())
    if from_end == 1 and after[2] == "1" and ipa in _ENDS_A_MORA:
        return "#"
    if int(after[2]) != from_start + 1:  # the mora goes on
        return ""
    return "↓" if from_accent == 0 else "↑" if from_start == 1 else ""


def _from_ipa(ipa: str) -> str:
    """Write any IPA in the voice's signs, in which a long sound is written twice."""
    plain = (sign for sign in unicodedata.normalize("NFD", ipa) if not unicodedata.combining(sign))
    return re.sub("(.)ː", r"\1\1", "".join(plain).translate(_TO_VOICE)).replace(" ", "#")
