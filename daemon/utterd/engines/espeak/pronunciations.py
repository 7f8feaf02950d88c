"""Works out the IPA of the words that have a `Sound`, for eSpeak's present language."""

import functools
import itertools
import re
from collections.abc import Sequence

from utterd.engines.espeak.alignment import word_spans
from utterd.engines.espeak.features import STRESS, is_sound, is_vowel
from utterd.engines.espeak.inventory import inventory
from utterd.engines.espeak.library import SEPARATOR, espeak
from utterd.engines.espeak.phonemes import alone, plain_ipa
from utterd.text.sounds import Borrowed, Ipa, Sound, Stressed

_NO_STRESS = str.maketrans("", "", STRESS)
_SPELLED_OUT = re.compile("[b-df-hj-np-tv-xz]+")


def pronounced(words: Sequence[str], sounds: Sequence[Sound | None]) -> dict[int, str]:
    """Return the IPA of words by their index, without `Sound.before` and `Sound.after`.

    A word that is borrowed from a language that eSpeak lacks is left out.
    """
    found: dict[int, str] = {}
    for how, group in itertools.groupby(enumerate(sounds), lambda s: s[1] and s[1].pronunciation):
        members = {index: sound for index, sound in group if sound}
        match how:
            case Ipa(ipa):
                found |= dict.fromkeys(members, " ".join(ipa.split()))
            case Stressed():
                found |= dict.fromkeys(members, _stressed(how))
            case Borrowed(language):
                phrase = tuple(covered(words[index], sound) for index, sound in members.items())
                borrowed = _borrowed(phrase, language, espeak().language)
                found |= zip(members, borrowed, strict=False)
    return found


def covered(word: str, sound: Sound) -> str:
    """Return the part of a word that its pronunciation stands for."""
    return word.removeprefix(sound.before).removesuffix(sound.after)


def with_ends(ipa: str, sound: Sound, previous: str = "") -> str:
    """Add the sounds of the word's ends, such as "anti-" and "'s".

    They are read beside a made-up word, since on its own "'s" would be a letter. If the word has
    no IPA, its end follows the IPA of the `previous` word.
    """
    if not (sound.before or sound.after):
        return ipa
    middle = stand_in(ipa or previous).lower()
    bare = alone(middle)
    start = _added(alone(sound.before + middle)[::-1], bare[::-1])[::-1] if sound.before else ""
    return start + ipa + (_added(alone(middle + sound.after), bare) if sound.after else "")


def stand_in(ipa: str) -> str:
    """Return a made-up word that starts and ends like the IPA, so its neighbours sound right."""
    last = next(filter(is_sound, reversed(ipa)), "m")
    end = "sh" if last in "szʃʒ" else "p" if last in "ptkfθ" else "m"
    return ("Okla" if is_vowel(ipa) else "Bla") + end


def _added(longer: str, word: str) -> str:
    """Return what follows a word's phonemes, whose stress and length may have changed."""
    left = sum(map(is_sound, word))
    for index, letter in enumerate(longer):
        if not left and letter not in f"{STRESS}ː":
            return longer[index:]
        left -= is_sound(letter)
    return ""


def _stressed(respelling: Stressed) -> str:
    """Read each part on its own, as a respelling is meant, and keep one part's stress."""
    parts: list[str] = []
    stress, is_english = 0, espeak().language.startswith("en")
    for index, part in enumerate(respelling.parts):
        if parts and (_SPELLED_OUT.fullmatch(part) or _SPELLED_OUT.fullmatch(parts[-1])):
            parts[-1] += part  # with no vowel, it would be read as letters
        else:
            parts.append(
                "uh" if is_english and part == "a" and index != respelling.stress else part
            )
        stress = len(parts) - 1 if index == respelling.stress else stress
    said = [alone(part).replace(" ", SEPARATOR) for part in parts]
    weak = [ipa.translate(_NO_STRESS) for ipa in said]
    if is_english:  # respellings have no other way to write a schwa than "uh"
        weak = [ipa.replace("ʌ", "ə") for ipa in weak]
    return SEPARATOR.join([*weak[:stress], _with_main_stress(said[stress]), *weak[stress + 1 :]])


def _with_main_stress(ipa: str) -> str:
    if "ˈ" in ipa:
        return ipa
    ipa = ipa.translate(_NO_STRESS)
    vowel = next((index for index, letter in enumerate(ipa) if is_vowel(letter)), 0)
    return f"{ipa[:vowel]}ˈ{ipa[vowel:]}"


@functools.lru_cache(256)  # changing eSpeak's language takes milliseconds
def _borrowed(phrase: tuple[str, ...], language: str, voice_language: str) -> tuple[str, ...]:
    """Read words together in their own language, and map their sounds to those of the voice."""
    with espeak().switched_to(language) as exists:
        if not exists:
            return ()
        if espeak().language == "ja":
            from utterd.engines.espeak.kana import readable

            phrase = tuple(map(readable, phrase))
        ipa = plain_ipa(" ".join(phrase))
        spans = word_spans(ipa, [alone(word) for word in phrase])
        is_own = espeak().language == voice_language
    said = (ipa[start:end] for start, end in spans)
    return tuple(word if is_own else " ".join(map(_adapted, word.split())) for word in said)


def _adapted(word: str) -> str:
    phonemes: list[str] = []
    for foreign, following in itertools.pairwise([*filter(None, word.split(SEPARATOR)), ""]):
        nearest = inventory().nearest(foreign)
        if nearest == ["h"] != [foreign] and not is_vowel(following):
            nearest = inventory().nearest("k")  # as in "Bach", where an h would not be heard
        phonemes += nearest
    return SEPARATOR.join(phoneme for phoneme, _ in itertools.groupby(phonemes))
