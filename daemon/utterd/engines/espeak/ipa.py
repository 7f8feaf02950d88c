"""Turns words and their sounds into IPA, for the models that read eSpeak's phonemes.

eSpeak reads the whole sentence, and then the phonemes of each word that has a sound are replaced.
The other words thus keep their weak forms, their stress and their punctuation.
"""

import itertools
from collections.abc import Callable

from utterd.engines.espeak.alignment import word_spans
from utterd.engines.espeak.features import is_sound, is_vowel
from utterd.engines.espeak.library import SEPARATOR
from utterd.engines.espeak.phonemes import alone
from utterd.engines.espeak.pronunciations import covered, pronounced, stand_in, with_ends
from utterd.engines.protocol import Utterance


def transcribe(utterance: Utterance, read: Callable[[str], str]) -> list[str]:
    """Return an utterance's IPA in pieces. `read` gives a text's, in eSpeak's present language.

    The pieces at odd indices are the words, and the others are the spaces and punctuation around
    them. If the utterance has no sounds and is not timed, all the IPA is in one piece.
    """
    if not (utterance.timed or any(utterance.sounds)):
        return [read(utterance.text)]
    words, sounds = utterance.text.split(" "), utterance.sounds
    given = pronounced(words, sounds)
    replaced = [(index, sound) for index, sound in enumerate(sounds) if sound and index in given]
    for index, sound in replaced:
        written = covered(words[index], sound)
        if not _may_stand_for(written, given[index]):
            words[index] = sound.before + stand_in(given[index]) + sound.after
    ipa, separately = read(" ".join(words)), [alone(word) for word in words]
    cuts = [0, *itertools.chain(*word_spans(ipa, separately)), len(ipa)]
    pieces = [ipa[start:end] for start, end in itertools.pairwise(cuts)]
    previous = ""
    for index, sound in replaced:
        at, own = 2 * index + 1, with_ends(given[index], sound, previous)
        if not given[index]:
            pieces[at - 1] = pieces[at - 1].rstrip()
        elif not pieces[at]:  # eSpeak said nothing for it, and so left no space for it
            pieces[at - 1] += " " * bool(index)
            pieces[at + 1] = " " * (not index) + pieces[at + 1]
        pieces[at] = own + _link(pieces[at], separately[index], own)
        previous = given[index] or previous
    return pieces


def _may_stand_for(written: str, ipa: str) -> bool:
    """Say whether the word before would sound the same before both, as "the" must."""
    own = alone(written) if any(map(str.isalnum, written)) else ""
    return bool(own) and (not ipa or is_vowel(own) == is_vowel(ipa))


def _link(in_sentence: str, separately: str, given: str) -> str:
    """Return the sound that joins a word to the next, such as the r of a British "far off"."""
    if in_sentence.endswith("ʲ") and not separately.endswith("ʲ"):
        body, link = in_sentence[:-1], "ʲ"
    else:
        body, _, link = in_sentence.rpartition(SEPARATOR)
    ends = {next(filter(is_sound, reversed(ipa)), "") for ipa in (body, separately, given)}
    is_added = link and not separately.endswith(link) and not given.endswith(link)
    return SEPARATOR + link if is_added and len(ends) == 1 and not is_vowel(link) else ""
