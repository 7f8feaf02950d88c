"""How many common words differ from every CMUdict entry in their consonants or main stress.

The words are drawn from wordfreq's ranks 1,000 to 30,000, and are said alone in American English.
"""

import random

import wordfreq

from benchmarks.outline import Outline
from tools.update_dictionary import read_cmudict
from utterd.engines.espeak.library import espeak
from utterd.text.pronounce.dictionary import dictionary_ipa
from utterd.text.pronounce.dictionary.arpabet import Accent, to_ipa

WORDS = 3000


def main():
    entries = read_cmudict()
    ranked = wordfreq.top_n_list("en", 30_000)[1000:]
    words = random.Random(0).sample([w for w in ranked if w.isalpha() and w in entries], WORDS)
    espeak().set_language("en-US")
    guesses = {word: espeak().clauses(word, ipa=True, separator="\0")[0][0] for word in words}
    ours = {word: dictionary_ipa(word, Accent.AMERICAN) or guesses[word] for word in words}
    for name, said in (("eSpeak NG", guesses), ("utterd", ours)):
        wrong = [word for word in words if not agrees(said[word], word, entries[word])]
        print(f"{name}: {100 * len(wrong) / WORDS:.1f}% differ, such as {', '.join(wrong[:40])}")


def agrees(ipa, word, entries):
    outlines = (Outline.of(to_ipa(phones, word, Accent.AMERICAN)) for phones in entries)
    return any(map(Outline.of(ipa).has_consonants_and_stress_of, outlines))


if __name__ == "__main__":
    main()
