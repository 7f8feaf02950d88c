"""Piper, Kokoro and Phonon on each device that this machine has, through the daemon's socket."""

import argparse
from statistics import median

from benchmarks.listening import listen, listen_together
from benchmarks.texts import Texts
from tests.support import kokoro, needs
from tests.support.home import Home
from tests.support.phonon import write_checkpoint
from utterd.engines.runtime.devices import obstacle
from utterd.voices import DEFAULT_VOICE

DEVICES = ["cpu", "cuda", "webgpu"]


def measure(home, engine, device, rounds, note=""):
    texts = Texts()
    with home.daemon("--voice", engine, "--device", device):
        short = [listen(home.socket, texts.five_words()) for _ in range(rounds)]
        long = [listen(home.socket, texts.twenty_five_words()) for _ in range(rounds)]
        last, stalls = listen_together(home.socket, texts.five_words, 8)
    first = [1e3 * median(hearing.first_audio for hearing in side) for side in (short, long)]
    speed = median(hearing.speed for hearing in long)
    figures = " | ".join(f"{figure:.1f}" for figure in (*first, speed, 1e3 * last))
    print(f"| {engine} | {device}{note} | {figures} | {stalls} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", action="append", choices=DEVICES)
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    print("| Engine | Device | First audio, 5 words, ms | 25 words, ms | Times real time ", end="")
    print("| Last of eight at once, ms | Stalls |\n|---|---|---|---|---|---|---|")
    with Home.temporary() as home:
        sources = {
            "piper": [needs.stock_piper(DEFAULT_VOICE)],
            "kokoro": [kokoro.write_folder(home.root / "kokoro"), "--speaker", "af_heart"],
            "phonon": [write_checkpoint(home.root / "checkpoint")],
        }
        for engine, source in sources.items():
            home.run("voices", "add", engine, "--engine", engine, "--from", *source)
        for engine in sources:
            for device in options.device or [each for each in DEVICES if not obstacle(each)]:
                measure(home, engine, device, options.rounds)
                if (engine, device) == ("kokoro", "cuda"):
                    with Home.temporary(home.store.root.parent) as other, other.lacking("cupy"):
                        measure(other, engine, device, options.rounds, ", without CuPy")


if __name__ == "__main__":
    main()
