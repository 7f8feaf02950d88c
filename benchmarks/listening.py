"""Times a Wyoming request as a listener who plays it would experience it."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import numpy as np
import psutil

from tests.support.peer import Peer
from utterd.audio.samples import from_pcm

AUDIBLE = 0.01  # -40 dBFS


@dataclass
class Hearing:
    first_audio: float
    first_sound: float
    """Seconds until the first audible sample is played, so leading silence counts."""
    audio_seconds: float
    wall_seconds: float
    stalls: int

    @property
    def speed(self):
        return self.audio_seconds / self.wall_seconds


def listen(address, text, **options):
    """Send the text as Home Assistant does."""
    chunks = []
    with Peer(address) as peer:
        start = time.perf_counter()
        peer.send("synthesize-start", **options)
        peer.send("synthesize-chunk", text=text)
        peer.send("synthesize", text=text)
        peer.send("synthesize-stop")
        while (event := peer.read()).type != "synthesize-stopped":
            assert event.type != "error", event.data
            if event.type == "audio-chunk":
                chunks.append((time.perf_counter() - start, event))
    return as_heard([(at, from_pcm(event.payload), event.data["rate"]) for at, event in chunks])


def as_heard(chunks):
    """Play chunks, each of which is its time of arrival, its samples and their rate."""
    first_sound, stalls, total = None, 0, 0.0
    played_until = chunks[0][0]
    for arrival, samples, rate in chunks:
        stalls += arrival > played_until
        played_until = max(played_until, arrival)
        loud = np.flatnonzero(np.abs(samples) > AUDIBLE)
        if first_sound is None and loud.size:
            first_sound = played_until + loud[0] / rate
        played_until += len(samples) / rate
        total += len(samples) / rate
    return Hearing(chunks[0][0], first_sound, total, chunks[-1][0], stalls)


def listen_together(address, make_text, count, rounds=5):
    """Send so many at once. Return the median time to the last first audio, and all stalls."""
    with ThreadPoolExecutor(count) as clients:
        batches = [
            list(clients.map(listen, [address] * count, [make_text() for _ in range(count)]))
            for _ in range(rounds)
        ]
    last = median(max(hearing.first_audio for hearing in batch) for batch in batches)
    return last, sum(hearing.stalls for batch in batches for hearing in batch)


def peak_megabytes(pid):
    """Sum the high-water marks of a process and its children; shared pages count twice."""
    root, total = psutil.Process(pid), 0
    for process in [root, *root.children(recursive=True)]:
        status = Path(f"/proc/{process.pid}/status").read_text().splitlines()
        total += next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    return total / 1000


def idle_cpu_percent(pid, seconds=10):
    """Of one core, for a process and its children."""
    root = psutil.Process(pid)
    processes = [root, *root.children(recursive=True)]
    before = sum(sum(process.cpu_times()[:2]) for process in processes)
    time.sleep(seconds)
    return 100 * (sum(sum(process.cpu_times()[:2]) for process in processes) - before) / seconds


def row(label, ours, theirs, higher_is_better=False):
    ratio = ours / theirs if higher_is_better else theirs / ours
    print(f"| {label} | {ours:.1f} | {theirs:.1f} | {ratio:.2f} |")
