"""Mixes of Kokoro's voices beside one plain voice: likeness to the published graph, and delay."""

import argparse
import time
from pathlib import Path
from statistics import median

from tests.support import kokoro
from tests.support.home import Home
from utterd.audio.loudness import speech_level_db
from utterd.engines.kokoro import load
from utterd.engines.kokoro.stages import SAMPLE_RATE
from utterd.engines.protocol import Timing, Utterance
from utterd.engines.runtime.sessions import Runtime
from utterd.voices.install import add
from utterd.voices.mixes import find_mix, read_mix

MIXES = ["af_bella(1)", "af_bella(2)+af_sky(1)", "af_bella+am_fenrir", "af_bella(2)-af_sky(1)"]
TEXTS = [
    "Your parcel should arrive before noon.",
    "She closed the window, and the room grew quiet again.",
    "Would you like the lights turned off?",
]


def first_sound_seconds(make_voice, text):
    """Time the making of the mix as well, since a worker does that for each sentence."""
    began = time.perf_counter()
    pieces = make_voice().speak(Utterance(text))
    next(piece for piece in pieces if not isinstance(piece, Timing) and len(piece))
    return time.perf_counter() - began


def report(text, store, model, folder):
    mix = find_mix(text, store.voices(), store.get)
    parts = [(model.voice(voice.folder, None), share) for voice, share in mix.parts or [(mix, 1)]]

    def voice():
        return model.mix(parts) if mix.parts else parts[0][0]

    found = [kokoro.compare(folder, voice(), each) for each in TEXTS]
    scores, level = [each.pesq for each in found], max(abs(each.level_db) for each in found)
    true_db = speech_level_db(kokoro.spoken(voice(), mix.test_sentence), SAMPLE_RATE)
    seconds = median(first_sound_seconds(voice, each) for each in TEXTS)
    print(
        f"| `{text}` | {median(scores):.2f} | {min(scores):.2f} | {level:.1f} "
        f"| {abs(true_db - mix.record.level_db):.1f} | {1000 * seconds:.0f} |",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mixes", nargs="*", default=MIXES)
    parser.add_argument("--data", type=Path, help="keep the installed voices here, and reuse them")
    options = parser.parse_args()
    with Home.temporary(options.data) as home:
        folder = kokoro.write_folder(home.root / "kokoro")
        known = {file.stem: file.stem for file in (folder / "voices").iterdir()}
        for name in dict.fromkeys(name for mix in options.mixes for name in read_mix(mix, known)):
            installed = home.store.get(f"kokoro-{name}") or add(
                home.store, f"kokoro-{name}", "kokoro", folder, details={"speaker": name}
            )
        model = load(installed.model_folder, Runtime())
        print("| Voice | Median PESQ | Lowest | Level off, dB | Off its parts' | First sound, ms |")
        print("|---|---|---|---|---|---|")
        for text in options.mixes:
            report(text, home.store, model, folder)


if __name__ == "__main__":
    main()
