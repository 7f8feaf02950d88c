"""Piper and Phonon on each device that this machine has, through the daemon's socket."""

import argparse
from statistics import median

from benchmarks.listening import listen
from benchmarks.texts import Texts
from tests.support import needs
from tests.support.home import Home
from tests.support.phonon import write_checkpoint
from utterd.engines.devices import obstacle
from utterd.voices import DEFAULT_VOICE

DEVICES = ["cpu", "cuda", "webgpu"]


def measure(home, engine, device, rounds):
    texts = Texts()
    with home.daemon("--voice", engine, "--device", device):
        short = [listen(home.socket, texts.five_words()) for _ in range(rounds)]
        long = [listen(home.socket, texts.twenty_five_words()) for _ in range(rounds)]
    first = [1e3 * median(hearing.first_audio for hearing in side) for side in (short, long)]
    speed = median(hearing.speed for hearing in long)
    print(f"| {engine} | {device} | {first[0]:.1f} | {first[1]:.1f} | {speed:.1f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", action="append", choices=DEVICES)
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    print("| Engine | Device | First audio, 5 words, ms | 25 words, ms | Times real time |")
    print("|---|---|---|---|---|")
    with Home.temporary() as home:
        sources = {
            "piper": needs.stock_piper(DEFAULT_VOICE),
            "phonon": write_checkpoint(home.root / "checkpoint"),
        }
        for engine, source in sources.items():
            home.run("voices", "add", engine, "--engine", engine, "--from", source)
            for device in options.device or [each for each in DEVICES if not obstacle(each)]:
                measure(home, engine, device, options.rounds)


if __name__ == "__main__":
    main()
