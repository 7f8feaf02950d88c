"""What Whisper hears from a voice, with utterd's sounds and with eSpeak NG's alone.

It listens to the sentences of a file in which utterd changes a word's sounds, since all others give
the same audio. Then it prints what is heard for some words of the dictionary. Read those, and
do not count them: Whisper spells a rare word by its sound, so a right one is often misspelt.
"""

import argparse
import random
import re
from pathlib import Path

import numpy as np

from tests.support import whisper
from utterd import paths
from utterd.engines import find_engine
from utterd.engines.protocol import Timing, Utterance
from utterd.engines.runtime.sessions import Runtime
from utterd.text.items import Sentence
from utterd.text.pronounce.dictionary import MORE
from utterd.text.pronounce.sentence import sounds_of
from utterd.text.reader import Reader
from utterd.voices.store import Store


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("voice", help="an installed English voice")
    parser.add_argument("sentences", type=Path, help="a text file with a sentence on each line")
    parser.add_argument("--count", type=int, default=40)
    options = parser.parse_args()
    installed = Store(paths.data_folder()).get(options.voice)
    model = find_engine(installed.model.engine).load(installed.model_folder, Runtime(device="cpu"))
    voice = model.voice(installed.folder, None)
    languages = installed.language, model.traits.phoneme_language

    def hear(sentences, *, ours):
        utterances = [Utterance(s.text, sounds=sounds_of(s, *languages) * ours) for s in sentences]
        pieces = [[p for p in voice.speak(u) if not isinstance(p, Timing)] for u in utterances]
        return whisper.transcribe([*map(np.concatenate, pieces)], installed.model.info.sample_rate)

    lines = [line for line in options.sentences.read_text().splitlines() if line.isascii()]
    read = [
        each for line in lines if not re.search(r"\d", line) for each in Reader("en").read([line])
    ]
    changed = [s for s in read if isinstance(s, Sentence) and sounds_of(s, *languages)]
    print(f"{len(changed)} of {len(read)} sentences get sounds.")
    changed = changed[: options.count]
    words = random.Random(0).sample(re.findall(r"(?m)^\w+", MORE.read_text()), 12)
    framed = [Sentence.plain(f"Tell me about {word}, please.") for word in words]
    for name, ours in (("eSpeak NG", False), ("utterd", True)):
        errors = whisper.word_errors([s.text for s in changed], hear(changed, ours=ours))
        print(f"{name}: {errors:.1%} word errors", flush=True)
        for word, heard in zip(words, hear(framed, ours=ours), strict=True):
            print(f"  {word}:{heard}")


if __name__ == "__main__":
    main()
