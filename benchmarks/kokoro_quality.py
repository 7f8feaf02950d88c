"""Streamed Kokoro against its stock graph: PESQ, level, and Whisper's word errors."""

import argparse
import itertools
import random
from pathlib import Path
from statistics import median

from tests.support import kokoro, whisper
from tests.support.home import Home
from utterd.engines.kokoro import load
from utterd.engines.kokoro.stages import SAMPLE_RATE
from utterd.engines.runtime.sessions import Runtime
from utterd.text.tags import base_language
from utterd.voices.install import add

VOICES = ["af_heart", "af_nicole", "am_fenrir", "bf_emma", "bm_george", "ef_dora", "ff_siwis"]
WORD_COUNTS = [2, 2, 3, 4, 6, 9, 14, 24, 40]
SPEEDS = [0.8, 1.0, 1.3]


def texts_from(lines, pick):
    """Yield a text of each length: a line's start, or several lines as one sentence."""
    for count in WORD_COUNTS:
        words = []
        while len(words) < count:
            words += (pick(lines).rstrip(".?!") + ",").split()
        yield " ".join(words[:count]).rstrip(",") + "."


def word_errors(language, texts, clips):
    heard = [whisper.transcribe([clip], SAMPLE_RATE, language)[0] for clip in clips]
    return round(whisper.word_errors(texts, heard) * len(" ".join(texts).split()))


def report(label, comparisons, errors):
    scores = [each.pesq for each in comparisons]
    level = max(abs(each.level_db) for each in comparisons)
    print(
        f"| {label} | {median(scores):.2f} | {min(scores):.2f} | {level:.1f} "
        f"| {errors[0]} | {errors[1]} |",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "sentences", type=Path, help="a folder with en.txt and so on, one to a line"
    )
    parser.add_argument("--voices", nargs="+", default=VOICES)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--precision", choices=["fp32", "int8"], help="or let the install choose")
    parser.add_argument("--data", type=Path, help="keep the installed voices here, and reuse them")
    options = parser.parse_args()
    pick, everything, totals = random.Random(options.seed).choice, [], []
    print("| Voice | Median PESQ | Lowest | Level off by, dB | Word errors | The stock graph's |")
    print("|---|---|---|---|---|---|")
    with Home.temporary(options.data) as home:
        folder = kokoro.write_folder(home.root / "kokoro")
        for index, name in enumerate(options.voices):
            installed = home.store.get(name) or add(
                home.store, name, "kokoro", folder, options.precision, details={"speaker": name}
            )
            voice = load(installed.model_folder, Runtime()).voice(installed.folder, None)
            language = base_language(installed.language)
            lines = (options.sentences / f"{language}.txt").read_text().splitlines()
            texts = list(texts_from(lines, pick))
            speeds = itertools.islice(itertools.cycle(SPEEDS), index, None)
            found = [
                kokoro.compare(folder, voice, *pair) for pair in zip(texts, speeds, strict=False)
            ]
            sides = [each.streamed for each in found], [each.stock for each in found]
            totals.append([word_errors(language, texts, clips) for clips in sides])
            report(name if voice.predictor else f"{name}, whole", found, totals[-1])
            everything += found
    report("all", everything, [sum(side) for side in zip(*totals, strict=True)])


if __name__ == "__main__":
    main()
