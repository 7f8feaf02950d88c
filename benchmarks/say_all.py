"""The silence between queued messages, for sd_utterd beside sd_espeak-ng in one speech-dispatcher.

A sentence should be followed by a pause, and a screen reader's label should not.
"""

import contextlib
import time
from statistics import median

import numpy as np

from tests.support import needs, pulse, speechd, tones
from tests.support.home import Home, wait_until
from tests.support.peer import Peer
from utterd.voices import DEFAULT_VOICE

SENTENCES = ["We were early.", "No one was in.", "Rain fell.", "I rang.", "Nobody knew.", "We ran."]
LABELS = ["Name entry.", "OK push button.", "File menu.", "Help link.", "Mail list.", "text."]
RATES = (0, 50, 100)
_NEAR_SECONDS = 0.05


def silences_between(client, sink, texts):
    """Queue the texts, and return the seconds of silence between each and the next."""
    start = time.monotonic()
    messages = [client.speak(text) for text in texts]
    client.wait(messages[-1])
    sink.wait_for_silence()
    ends = {number: when for when, code, number, _ in client.events if code == "702"}
    loud = np.array(sink.loud_times(start))
    seconds = []
    for message in messages[:-1]:  # the longest silence around the time that the server says END
        before = loud[loud < ends[message] - _NEAR_SECONDS][-1]
        after = loud[loud > ends[message] + _NEAR_SECONDS][0]
        around = [samples for when, samples in sink.fragments if before <= when <= after]
        seconds.append(tones.silences(np.concatenate(around)).max())
    return seconds


def measure(client, sink, module):
    client.set(OUTPUT_MODULE=module, LANGUAGE="en", RATE=100)
    client.wait(client.speak("Opening the stream"))
    rows = []
    for texts, rate in [*((SENTENCES, rate) for rate in RATES), (LABELS, 0)]:
        client.set(RATE=rate)
        rows.append(silences_between(client, sink, texts))
    return rows


def main():
    with Home.temporary() as home, contextlib.ExitStack() as stack:
        graph = needs.stock_piper(DEFAULT_VOICE)
        home.run("voices", "add", DEFAULT_VOICE, "--engine", "piper", "--from", graph)
        speechd.configure(home)
        home.run("setup", "speech-dispatcher")
        sink = stack.enter_context(pulse.null_sink(home))
        daemon = stack.enter_context(home.daemon("--device", "cpu"))
        client = stack.enter_context(speechd.speech_dispatcher(home))
        espeak = measure(client, sink, "espeak-ng")
        with Peer(daemon.port) as peer:
            wait_until(lambda: not peer.ask("utterd-status").data["rehearsing"], seconds=120)
        ours = measure(client, sink, "utterd")
    print("| Seconds of silence: median (least) | sd_espeak-ng | utterd |")
    print("|---|---|---|")
    labels = [*(f"Between sentences, rate {rate}" for rate in RATES), "Between labels, rate 0"]
    for label, *columns in zip(labels, espeak, ours, strict=True):
        cells = [f"{median(seconds):.2f} ({min(seconds):.2f})" for seconds in columns]
        print(f"| {label} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
