"""Lists the words of CMUdict that eSpeak NG guesses wrongly, and sorts the dictionary's own words.

    python -m tools.update_dictionary FOLDER

Run it after eSpeak NG or CMUdict changes. A word is listed if eSpeak's answer differs from all of
CMUdict's entries in the consonants, the main stress or its vowel.

CMUdict has mistakes too, and is American. So where misaki's dictionary for the accent has the word,
it must side with CMUdict. Where it has not, eSpeak is overruled only if it has no entry of its own.
FOLDER is `misaki/data` from misaki's wheel. Nothing is copied from it.
"""

import argparse
import collections
import ctypes
import json
import re
import tempfile
from pathlib import Path

import espeakng_loader

from benchmarks.outline import Outline
from utterd.engines.espeak.library import espeak
from utterd.text.pronounce import dictionary
from utterd.text.pronounce.dictionary.arpabet import Accent, to_ipa

TRACE = 0x08
ACCENTS = {"us": Accent.AMERICAN, "gb": Accent.BRITISH}
MISAKI_SIGNS = {
    "A": "eɪ",
    "I": "aɪ",
    "O": "oʊ",
    "Q": "əʊ",
    "W": "aʊ",
    "Y": "ɔɪ",
    "T": "t",
    "ᵊ": "ə",
}
MISAKI_SIGNS |= {"ʤ": "dʒ", "ʧ": "tʃ"}
# British English shortens these in its own places' names, and eSpeak's rules know that.
BRITISH_PLACE = re.compile(r"(ham|wich|wick|cester|shire|mouth|borough|burgh|bury|folk|ford|by)s?$")


def read_cmudict():
    entries = collections.defaultdict(list)
    for line in dictionary.cmudict_path().read_text().splitlines():
        word, *phones = line.partition("#")[0].split()
        entries[word.partition("(")[0]].append(phones)
    return entries


def espeak_says(words, language):
    """Return each word's IPA, and whether eSpeak found its sounds in its list of words."""
    espeak().set_language(language)
    library, libc = ctypes.CDLL(espeakng_loader.get_library_path()), ctypes.CDLL(None)
    libc.fopen.restype = ctypes.c_void_p
    said = {}
    with tempfile.NamedTemporaryFile("r", errors="replace") as trace:
        stream = ctypes.c_void_p(libc.fopen(trace.name.encode(), b"w"))
        library.espeak_SetPhonemeTrace(TRACE, stream)
        for word in words:
            ipa = "".join(ipa for ipa, _ in espeak().clauses(word, ipa=True, separator="\0"))
            libc.fflush(stream)
            said[word] = ipa, bool(re.search(r"^Found: '\w{3,}' \[[^\]]", trace.read(), re.M))
        library.espeak_SetPhonemeTrace(0, None)
    return said


def read_misaki(folder, accent):
    """Return each word's pronunciations, whatever its letter case and part of speech."""
    entries, signs = collections.defaultdict(list), str.maketrans(MISAKI_SIGNS)
    for grade in ("gold", "silver"):
        for word, entry in json.loads((folder / f"{accent}_{grade}.json").read_text()).items():
            senses = entry.values() if isinstance(entry, dict) else [entry]
            entries[word.lower()] += [ipa.translate(signs) for ipa in senses if ipa]
    return entries


def misread_in(accent, entries, misaki):
    """Return the words that eSpeak misreads in an accent, which is "us" or "gb"."""
    misread = set()
    for word, (ipa, is_known) in espeak_says(sorted(entries, key=len), f"en-{accent}").items():
        if "ˈ" not in ipa or (is_known and word not in misaki):  # small words are unstressed
            continue
        guess = Outline.of(ipa)
        right = [Outline.of(to_ipa(p, word, ACCENTS[accent])) for p in entries[word]]
        if any(map(guess.is_like, right)):
            continue
        if witnesses := [Outline.of(each) for each in misaki.get(word, ())]:
            is_misread = not any(map(guess.is_like, witnesses))
            only_a_vowel = any(map(guess.has_consonants_and_stress_of, witnesses))
            agrees = right[0].is_like if only_a_vowel else right[0].has_consonants_and_stress_of
            is_misread &= any(map(agrees, witnesses))
        elif stems := [stem for stem in stems_of(word) if stem in misaki]:
            is_misread = not misread.isdisjoint(stems)
        elif accent == "gb":  # a name, whose vowels may well differ between the accents
            is_misread = not any(map(guess.has_consonants_and_stress_of, right))
            is_misread &= not BRITISH_PLACE.search(word)
        else:
            is_misread = True
        if is_misread:
            misread.add(word)
    return misread


def stems_of(word):
    """Return what a word may be an inflection of. misaki lists few inflections."""
    ending = re.search("(?<=...)(s|ed|ing)$", word)
    return [word[: ending.start()] + e for e in ("", "e")] if ending else []


def is_a_word(word, entries):
    """Leave out possessives, and abbreviations, whose entries say more than is written."""
    is_plain = word.isalpha() and len(word) >= dictionary.SHORTEST
    is_found = dictionary.cmudict_entry(word) == entries[0]  # a few lines are out of order
    return is_plain and is_found and len(entries[0]) <= len(word) + 2


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    more = sorted(filter(None, dictionary.MORE.read_text().splitlines()))
    dictionary.MORE.write_text("".join(f"{line}\n" for line in more))
    entries = {word: each for word, each in read_cmudict().items() if is_a_word(word, each)}
    american = sorted(misread_in("us", entries, read_misaki(folder, "us")))
    entries = {word: entries[word] for word in american}
    british = misread_in("gb", entries, read_misaki(folder, "gb"))
    dictionary.MISREAD.write_text("".join(f"{w} us{' gb' * (w in british)}\n" for w in american))
    print(f"{len(american)} words are misread, {len(british)} of them in British English too.")


if __name__ == "__main__":
    main()
