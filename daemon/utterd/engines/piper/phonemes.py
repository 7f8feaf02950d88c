"""Turns text into the same phonemes and ids that piper-tts gives.

piper-tts links an unreleased eSpeak NG that reports how each clause ends and writes the glide
between two vowels. The released library does neither, so both are worked out here.
"""

import re
import unicodedata
from collections.abc import Sequence

from utterd.engines.espeak.ipa import transcribe
from utterd.engines.espeak.library import SEPARATOR, espeak
from utterd.engines.espeak.phonemes import LANGUAGE_SWITCH, MARKS, clause_ending
from utterd.engines.piper.config import PiperConfig
from utterd.engines.protocol import Utterance

_PHONEME_BREAK = re.compile(f"{SEPARATOR}|(?= )")
_GLIDE_MNEMONIC, _GLIDE = ";", "ʲ"


def phonemize(utterance: Utterance, config: PiperConfig) -> list[list[str]]:
    """Return an `espeak` or `text` voice's phonemes, in the pieces that `transcribe` describes."""
    if config.phoneme_type == "text":
        return [
            [part for letter in _composed(piece) for part in _known_form(letter, config)]
            for piece in _written_pieces(utterance.text)
        ]
    espeak().set_voice(config.espeak.voice)
    clusters = ["".join(cluster) for cluster in config.vowel_clusters or ()]
    phoneme = re.compile("|".join([*map(re.escape, sorted(clusters, key=len, reverse=True)), "."]))
    return [phoneme.findall(unicodedata.normalize("NFD", piece)) for piece in to_ipa(utterance)]


def to_ipa(utterance: Utterance) -> list[str]:
    """Return the IPA in eSpeak's present language, in the pieces that `transcribe` describes."""
    return [piece.replace(SEPARATOR, "") for piece in transcribe(utterance, read_ipa)]


def _written_pieces(text: str) -> list[str]:
    pieces = [""]
    for word in text.split(" "):
        letters = word.rstrip(MARKS)
        pieces += [letters, word[len(letters) :] + " "]
    return [*pieces[:-1], pieces[-1][:-1]]


def read_ipa(text: str) -> str:
    """Join eSpeak's sentences into one, since eSpeak wrongly splits at the dot of "J. Smith"."""
    return " ".join(s for s in _sentences(text) if s.strip(SEPARATOR))


def _sentences(text: str) -> list[str]:
    clauses = espeak().clauses(text, ipa=True, separator=SEPARATOR)
    mnemonics = espeak().clauses(text, ipa=False, separator=SEPARATOR)
    sentences = [""]
    for (ipa, source), (mnemonic, _) in zip(clauses, mnemonics, strict=True):
        shown, ends_sentence = clause_ending(source)
        sentences[-1] += LANGUAGE_SWITCH.sub("", _restore_glides(ipa, mnemonic)) + shown
        if ends_sentence:
            sentences.append("")
    return sentences


def to_ids(phonemes: Sequence[str], config: PiperConfig) -> list[list[int]]:
    """Return the ids of the start sign, of each phoneme, and of the end sign."""
    known = config.phoneme_id_map
    is_pinyin = config.phoneme_type == "pinyin"  # which is padded only after a tone or a pause

    def padding(phoneme: str) -> list[int]:
        return [] if is_pinyin and (phoneme == "^" or phoneme.isalpha()) else known["_"]

    return [*(known[p] + padding(p) if p in known else [] for p in ["^", *phonemes]), known["$"]]


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _known_form(letter: str, config: PiperConfig) -> str:
    """Return the form of a letter that the voice has ids for. One without would be skipped."""
    known = config.phoneme_id_map
    parts, small_parts = (unicodedata.normalize("NFD", each) for each in (letter, letter.lower()))
    for form in (parts, letter, small_parts, letter.lower()):
        if all(part in known for part in form):
            return form
    return small_parts if parts[0] not in known and small_parts[0] in known else parts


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
    return SEPARATOR.join(symbols) + SEPARATOR
