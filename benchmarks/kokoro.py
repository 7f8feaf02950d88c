"""Kokoro through the daemon's socket, beside kokoro-onnx with as many threads, taking turns."""

import argparse
import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.listening import AUDIBLE, Hearing, listen, peak_megabytes, row
from benchmarks.texts import Texts
from tests.support.home import Home
from tests.support.kokoro import write_folder
from utterd.engines.runtime.sessions import Runtime

VOICE = "af_heart"
REST_SECONDS = 0.25  # lets the other side's threads stop spinning
peer = None


def start_peer(folder, threads):
    import kokoro_onnx
    import onnxruntime

    global peer
    table = np.fromfile(folder / f"voices/{VOICE}.bin", np.float32).reshape(-1, 1, 256)
    np.savez(folder / "voices.npz", **{VOICE: table})
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(str(folder / "onnx/model.onnx"), options)
    peer = kokoro_onnx.Kokoro.from_session(session, str(folder / "voices.npz"))


def listen_to_peer(text):
    """A library has no socket, which can only favour it."""
    start = time.perf_counter()
    samples, rate = peer.create(text, VOICE)
    seconds = time.perf_counter() - start
    silence = np.flatnonzero(np.abs(samples) > AUDIBLE)[0] / rate
    return Hearing(seconds, seconds + silence, len(samples) / rate, seconds, 0)


def compare(daemon, theirs, rounds):
    def both(make_text, count):
        pairs = []
        for text in (make_text() for _ in range(count)):
            time.sleep(REST_SECONDS)
            pairs.append((listen(daemon.port, text), theirs.submit(listen_to_peer, text).result()))
        return list(zip(*pairs, strict=True))

    texts = Texts()
    both(texts.five_words, 2)
    short, long = both(texts.five_words, rounds), both(texts.twenty_five_words, rounds)
    both(lambda: f"{texts.twenty_five_words()[:-1]} and {texts.twenty_five_words()}", 1)
    both(lambda: "Extraordinarily", 1)  # it is computed whole
    memory = peak_megabytes(daemon.process.pid), peak_megabytes(theirs.submit(os.getpid).result())
    paragraphs = both(texts.paragraph, max(1, rounds // 3))
    print("| Medians | utterd | kokoro-onnx | Times better |\n|---|---|---|---|")
    for label, sides in ("five words", short), ("25 words", long):
        row(f"First sound, {label}, ms", *(1e3 * median(h.first_sound for h in s) for s in sides))
    row("Throughput, times real time", *(median(h.speed for h in s) for s in paragraphs), True)
    row("Peak memory after 51 words and after one, MB", *memory)
    print(f"| Stalls | {sum(h.stalls for h in [*short[0], *long[0], *paragraphs[0]])} | | |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--precision", choices=["fp32", "int8"], help="or let the install choose")
    parser.add_argument("--data", type=Path, help="keep the installed voice here, and reuse it")
    options, spawn = parser.parse_args(), multiprocessing.get_context("spawn")
    with Home.temporary(options.data) as home:
        folder = write_folder(home.root / "kokoro")
        if not home.store.get(VOICE):
            source = ["--engine", "kokoro", "--from", folder, "--speaker", VOICE]
            precision = ["--precision", options.precision] if options.precision else []
            print(home.run("voices", "add", VOICE, *source, *precision))
        with (
            home.daemon("--device", "cpu") as daemon,
            ProcessPoolExecutor(1, spawn, start_peer, (folder, Runtime().threads)) as theirs,
        ):
            compare(daemon, theirs, options.rounds)


if __name__ == "__main__":
    main()
