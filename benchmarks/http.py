"""Time to first sound over HTTP, beside Wyoming's. Exits with 1 if PCM or WAV is 10 ms behind."""

import argparse
import statistics
import time

from benchmarks.listening import as_heard, listen
from benchmarks.texts import Texts
from tests.support import needs
from tests.support.home import Home
from tests.support.web import SPEECH, serving
from utterd.audio.samples import from_pcm
from utterd.frontends.encoders import SAMPLE_RATE
from utterd.voices import DEFAULT_VOICE

ALLOWED_SECONDS = 0.010
UNCOMPRESSED = ("pcm", "wav")
WAV_HEADER_BYTES = 44


def arrivals(web, text, name):
    """Return each piece of the body, with the seconds from before connecting until it came."""
    start, pieces = time.perf_counter(), []
    with web.open(SPEECH, {"input": text, "voice": "alloy", "response_format": name}) as response:
        assert response.status == 200, response.read()
        while piece := response.read1():
            pieces.append((time.perf_counter() - start, piece))
    return pieces


def hear(web, text, name):
    """Time PCM or WAV as `listen` times Wyoming, where the connection is open already."""
    chunks, held, skipped = [], b"", WAV_HEADER_BYTES * (name == "wav")
    for arrival, piece in arrivals(web, text, name):
        held, skipped = held + piece[skipped:], max(0, skipped - len(piece))
        if whole := len(held) // 2 * 2:
            chunks.append((arrival, from_pcm(held[:whole]), SAMPLE_RATE))
            held = held[whole:]
    return as_heard(chunks)


def compare(daemon, web, texts):
    """Give each text to all three, in a changing order. Return the medians of each."""
    ways = {"Wyoming": lambda text: listen(daemon.port, text)}
    ways |= {name: lambda text, name=name: hear(web, text, name) for name in UNCOMPRESSED}
    times, order = {name: [] for name in ways}, list(ways)
    for text in texts:
        order.append(order.pop(0))
        for name in order:
            times[name].append(ways[name](text).first_sound)
    return {name: statistics.median(each) for name, each in times.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=30)
    count, texts, behind = parser.parse_args().requests, Texts(0), []
    with Home.temporary() as home:
        graph = needs.stock_piper(DEFAULT_VOICE)
        home.run("voices", "add", DEFAULT_VOICE, "--engine", "piper", "--from", graph)
        with serving(home) as (daemon, web):
            compare(daemon, web, [texts.five_words()])  # to warm up
            print("| First sound, median ms | Wyoming | pcm | wav |\n|---|---|---|---|")
            for label, make in ("5 words", texts.five_words), ("25 words", texts.twenty_five_words):
                medians = compare(daemon, web, [make() for _ in range(count)])
                print(f"| {label} | {' | '.join(f'{1e3 * s:.1f}' for s in medians.values())} |")
                behind += [medians[name] - medians["Wyoming"] for name in UNCOMPRESSED]
    passed = max(behind) <= ALLOWED_SECONDS
    print(f"{'ok' if passed else 'FAILED'}: HTTP is at most {1e3 * max(behind):.1f} ms behind")
    raise SystemExit(not passed)


if __name__ == "__main__":
    main()
