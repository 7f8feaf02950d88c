"""Writes an utterance as input for eSpeak's synthesiser, with its sounds as phoneme mnemonics."""

import re

from utterd.engines.espeak.features import STRESS
from utterd.engines.espeak.inventory import inventory
from utterd.engines.espeak.pronunciations import pronounced, with_ends
from utterd.engines.protocol import Utterance
from utterd.text.sounds import Sound

# eSpeak's usual `[[` stays switched off, so that a user's brackets are text. This form needs a
# control character, and those are removed from the user's text.
PHONEME_INPUT, _END = "[\x02", "|]]"
_CONTROLS = re.compile(r"[\0-\x1f]")
_STRESS_MNEMONICS = {"ˈ": "'", "ˌ": ","}
_MOST_PHONEMES = 24  # eSpeak cuts a word off at 160 bytes
_OPENING, _CLOSING = re.compile(r"^\W*"), re.compile(r"\W*$")


def marked_up(utterance: Utterance) -> list[str]:
    """Return each word as eSpeak should be given it, in its present language."""
    words = [_as_text(word) for word in utterance.text.split(" ")]
    previous = ""
    for index, ipa in pronounced(words, utterance.sounds).items():
        sound = utterance.sounds[index]
        assert sound
        before, after = _as_text(sound.before), _as_text(sound.after)
        prefix, suffix = _OPENING.sub("", before), _CLOSING.sub("", after, count=1)
        whole = with_ends(ipa, Sound(sound.pronunciation, prefix, suffix), previous)
        phonemes = " ".join(map(_phoneme_input, whole.split()))
        words[index] = before.removesuffix(prefix) + phonemes + after.removeprefix(suffix)
        previous = ipa or previous
    return words


def _as_text(text: str) -> str:
    return _CONTROLS.sub(" ", text)  # control characters are eSpeak's commands


def _phoneme_input(ipa: str) -> str:
    known, mnemonics = inventory(), []
    for given in known.split(ipa):
        for phoneme in [given] if given.lstrip(STRESS) in known.mnemonics else known.nearest(given):
            stress = _STRESS_MNEMONICS.get(phoneme[0], "")
            mnemonics.append(stress + known.mnemonics[phoneme.lstrip(STRESS)])
    starts = range(0, len(mnemonics), _MOST_PHONEMES)
    words = ("|".join(mnemonics[start : start + _MOST_PHONEMES]) for start in starts)
    return " ".join(PHONEME_INPUT + word + _END for word in words)
