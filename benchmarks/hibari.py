"""hibari through the daemon's socket, beside our Piper and beside hibari's own library."""

import argparse
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median

from benchmarks.listening import as_heard, listen, peak_megabytes, row
from benchmarks.texts import Texts
from tests.support import needs
from tests.support.home import Home
from utterd.engines.runtime.sessions import Runtime
from utterd.voices import DEFAULT_VOICE

REST_SECONDS = 0.1  # lets the other side's threads stop spinning
library = None


def start_library(threads):
    import hibari

    global library
    library = hibari.Hibari(threads=threads)


def listen_to_library(text):
    """A library has no socket, which can only favour it."""
    start, rate = time.perf_counter(), library.sample_rate
    return as_heard([(time.perf_counter() - start, part, rate) for part in library.stream(text)])


def in_turn(listeners, make_text, count):
    """Return each listener's hearings of the same texts."""
    hearings = [[] for _ in listeners]
    for text in (make_text() for _ in range(count)):
        for heard, listener in zip(hearings, listeners, strict=True):
            time.sleep(REST_SECONDS)
            heard.append(listener(text))
    return hearings


def compare(hibari, piper, process, rounds):
    def theirs(text):
        return process.submit(listen_to_library, text).result()

    texts, ours = Texts(), partial(listen, hibari.port)
    listeners = [ours, partial(listen, piper.port), theirs]
    in_turn(listeners, texts.twenty_five_words, 2)
    long = in_turn([ours, theirs], texts.twenty_five_words, rounds)
    paragraphs = in_turn(listeners, texts.paragraph, max(1, rounds // 3))
    speeds = [median(h.speed for h in side) for side in paragraphs]
    print("| Medians | hibari in utterd | The other | Times better |\n|---|---|---|---|")
    row("Times real time, beside our Piper", speeds[0], speeds[1], True)
    row("Times real time, beside the library", speeds[0], speeds[2], True)
    for label, field in ("sound", "first_sound"), ("audio", "first_audio"):
        times = (1e3 * median(getattr(h, field) for h in side) for side in long)
        row(f"First {label}, 25 words, beside the library, ms", *times)
    memory = (peak_megabytes(daemon.process.pid) for daemon in (hibari, piper))
    row("Peak memory, beside our Piper, MB", *memory)
    print(f"| Stalls in playback | {sum(h.stalls for h in [*long[0], *paragraphs[0]])} | | |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    options, spawn = parser.parse_args(), multiprocessing.get_context("spawn")
    with Home.temporary() as first, Home.temporary() as second:
        first.run("voices", "add", "heart", "--engine", "hibari", "--from", needs.stock_hibari())
        graph = needs.stock_piper(DEFAULT_VOICE)
        second.run("voices", "add", DEFAULT_VOICE, "--engine", "piper", "--from", graph)
        with (
            first.daemon("--device", "cpu") as hibari,
            second.daemon("--device", "cpu") as piper,
            ProcessPoolExecutor(1, spawn, start_library, (Runtime().threads,)) as process,
        ):
            compare(hibari, piper, process, options.rounds)


if __name__ == "__main__":
    main()
