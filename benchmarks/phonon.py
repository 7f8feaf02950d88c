"""Phonon through the daemon's socket, beside its makers' runtime, ptts, on random weights.

Such weights never signal the end, so both sides speak each sentence's whole frame budget.
"""

import os
import time
from statistics import median

import ptts

from benchmarks.listening import listen, row
from benchmarks.texts import Texts
from tests.support.home import Home
from tests.support.phonon import write_checkpoint
from utterd.voices.install import add

ROUNDS = 7


def time_ptts(tts, text):
    start, first, samples = time.perf_counter(), None, 0
    for chunk in tts.stream(text, voice="default"):
        first = first or time.perf_counter() - start
        samples += len(chunk)
    return samples / tts.sample_rate / (time.perf_counter() - start), first


def main():
    ptts.set_num_threads(min(4, len(os.sched_getaffinity(0))))
    texts = Texts()
    print("| Medians | utterd | ptts | Times better |\n|---|---|---|---|")
    for precision, quant in ("fp32", None), ("int8", "q8_0"):
        with Home.temporary() as home:
            folder = write_checkpoint(home.root / "checkpoint")
            add(home.store, "random", "phonon", folder, precision)
            tts = ptts.TTS(str(folder), "cpu", quant, lang="none", voice_catalog=str(folder))
            ours, theirs = [], []
            with home.daemon("--device", "cpu"):
                for _ in range(ROUNDS):
                    text = texts.five_words()
                    time.sleep(0.3)
                    hearing = listen(home.socket, text)
                    ours.append((hearing.speed, hearing.first_audio))
                    time.sleep(0.3)
                    theirs.append(time_ptts(tts, text))
        (speed, first), (their_speed, their_first) = (
            map(median, zip(*side, strict=True)) for side in (ours, theirs)
        )
        row(f"{precision}: times real time", speed, their_speed, higher_is_better=True)
        row(f"{precision}: first audio, ms", 1e3 * first, 1e3 * their_first)


if __name__ == "__main__":
    main()
