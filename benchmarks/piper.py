"""utterd beside wyoming-piper, with the same voice, taking turns on texts that neither has seen."""

import argparse
import contextlib
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from benchmarks.listening import idle_cpu_percent, listen, peak_megabytes, row
from benchmarks.texts import Texts
from tests.support import needs
from tests.support.home import UTTERD, Home, running, wait_until
from utterd.voices import DEFAULT_VOICE

REST_SECONDS = 0.25  # lets the other server's threads stop spinning


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def server(command, home, text):
    port, start = free_port(), time.perf_counter()
    command = [*command, "--uri", f"tcp://127.0.0.1:{port}"]
    with running(command, env=home.env, stderr=subprocess.DEVNULL) as process:
        wait_until(lambda: accepts(port))
        waited = time.perf_counter() - start
        yield port, process.pid, waited + listen(port, text).first_sound


def start_seconds(command, home, text):
    with server(command, home, text) as (_, _, seconds):
        return seconds


def compare(ours, theirs, rounds, texts):
    (our_port, our_pid, _), (their_port, their_pid, _) = ours, theirs

    def both(make_text, count):
        pairs = []
        for _ in range(count):
            text, pair = make_text(), []
            for port in (our_port, their_port):
                time.sleep(REST_SECONDS)
                pair.append(listen(port, text))
            pairs.append(pair)
        return list(zip(*pairs, strict=True))

    both(texts.twenty_five_words, 2)
    short, long = both(texts.five_words, rounds), both(texts.twenty_five_words, rounds)
    paragraphs = both(texts.paragraph, max(1, rounds // 3))
    print("| Medians | utterd | wyoming-piper | Times better |\n|---|---|---|---|")
    for label, sides in ("five words", short), ("25 words", long):
        row(f"First sound, {label}, ms", *(1e3 * median(h.first_sound for h in s) for s in sides))
    row("Throughput, times real time", *(median(h.speed for h in s) for s in paragraphs), True)
    row("Peak memory, MB", peak_megabytes(our_pid), peak_megabytes(their_pid))
    stalls = [sum(h.stalls for h in [*short[i], *long[i], *paragraphs[i]]) for i in (0, 1)]
    print(f"| Stalls in playback | {stalls[0]} | {stalls[1]} | |")
    with ThreadPoolExecutor(8) as clients:
        batch = [texts.paragraph() for _ in range(8)]
        stalls = [
            sum(h.stalls for h in clients.map(listen, [port] * 8, batch))
            for port in (our_port, their_port)
        ]
    print(f"| Stalls, eight requests at once | {stalls[0]} | {stalls[1]} | |")
    idle = [idle_cpu_percent(pid) for pid in (our_pid, their_pid)]
    print(f"| Idle, % of a core | {idle[0]:.1f} | {idle[1]:.1f} | |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--voice", default=DEFAULT_VOICE)
    parser.add_argument("--rounds", type=int, default=15)
    options, texts = parser.parse_args(), Texts()
    graph = needs.stock_piper(options.voice)
    peer = [sys.executable, "-m", "wyoming_piper", "--voice", graph]
    with Home.temporary() as home:
        home.run("voices", "add", options.voice, "--engine", "piper", "--from", graph)
        commands = [*UTTERD, "serve"], [*peer, "--data-dir", home.root]
        with (
            server(commands[0], home, texts.five_words()) as ours,
            server(commands[1], home, texts.five_words()) as theirs,
        ):
            compare(ours, theirs, options.rounds, texts)
        starts = [[start_seconds(c, home, texts.five_words()) for c in commands] for _ in range(5)]
        row("Start to first sound, ms", *(1e3 * median(side) for side in zip(*starts, strict=True)))


if __name__ == "__main__":
    main()
