"""sd_utterd beside sd_espeak-ng, in one speech-dispatcher, timed at a PulseAudio null sink."""

import argparse
import contextlib
import random
import string
import subprocess
import sys
import time
from statistics import median

from benchmarks.csm import install_random_csm
from benchmarks.texts import Texts
from tests.support import needs, pulse, speechd
from tests.support.home import Home, running, wait_until
from tests.support.peer import Peer
from utterd.voices import DEFAULT_VOICE

ROUNDS = 21
HOME_ASSISTANT = """
import sys
from benchmarks.listening import listen
from benchmarks.texts import Texts
while True:
    texts = Texts()
    text = " ".join(texts.paragraph() for _ in range(20))
    listen(int(sys.argv[1]), text, voice={"name": sys.argv[2]})
"""


def to_sound(client, sink, send):
    start = time.monotonic()
    send()
    time.sleep(0.25)  # asleep, so that polling takes no core from what is measured
    delay = wait_until(lambda: sink.loud_times(start))[0] - start
    client.cancel()
    time.sleep(0.25)
    return delay


def to_silence(client, sink, text):
    client.speak(text)
    time.sleep(random.uniform(0.4, 0.6))
    while not sink.loud_times(time.monotonic() - 0.004):
        time.sleep(0.002)
    start = time.monotonic()
    client.cancel()
    time.sleep(0.4)
    return max(sink.loud_times(start), default=start) - start


def measure(client, sink, module, texts):
    client.set(OUTPUT_MODULE=module, LANGUAGE="en")
    to_sound(client, sink, lambda: client.speak("Opening the stream"))
    letters = random.sample(string.ascii_lowercase, ROUNDS)
    return [
        1e3 * median(times)
        for times in (
            [to_sound(client, sink, lambda c=c: client.command(f"CHAR {c}")) for c in letters],
            [to_silence(client, sink, texts.paragraph()) for _ in letters],
            [to_sound(client, sink, lambda: client.speak(texts.five_words())) for _ in letters],
        )
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--csm", action="store_true", help="Home Assistant uses CSM, on the CPU")
    background = "me" if parser.parse_args().csm else DEFAULT_VOICE
    with Home.temporary() as home, contextlib.ExitStack() as stack:
        graph, texts = needs.stock_piper(DEFAULT_VOICE), Texts()
        home.run("voices", "add", DEFAULT_VOICE, "--engine", "piper", "--from", graph)
        if background != DEFAULT_VOICE:
            install_random_csm(home)
        speechd.configure(home)
        home.run("setup", "speech-dispatcher")
        sink, daemon = (
            stack.enter_context(pulse.null_sink(home)),
            stack.enter_context(home.daemon("--device", "cpu")),
        )
        client = stack.enter_context(speechd.speech_dispatcher(home))
        time.sleep(2)
        with Peer(daemon.port) as peer:
            wait_until(lambda: not peer.ask("utterd-status").data["rehearsing"], seconds=120)
        espeak, ours = (measure(client, sink, name, texts) for name in ("espeak-ng", "utterd"))
        reader = [sys.executable, "-c", HOME_ASSISTANT, daemon.port, background]
        with running(reader, env=home.env, stderr=subprocess.DEVNULL):
            wait_until(lambda: f"Loaded {background}" in daemon.log, seconds=120)
            busy = measure(client, sink, "utterd", texts)
    print("| Median ms | sd_espeak-ng | utterd | utterd, while reading for Home Assistant |")
    print("|---|---|---|---|")
    labels = ("Key to sound", "Cancel to silence", "New text to sound")
    for label, *times in zip(labels, espeak, ours, busy, strict=True):
        print(f"| {label} | {' | '.join(f'{ms:.1f}' for ms in times)} |")


if __name__ == "__main__":
    main()
