"""sd_utterd beside sd_espeak-ng, in one speech-dispatcher, timed at a PulseAudio null sink."""

import argparse
import contextlib
import gc
import random
import string
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.csm import install_random_csm
from benchmarks.texts import Texts
from tests.support import needs, pulse, speechd
from tests.support.home import Home, running, wait_until
from tests.support.peer import Peer
from utterd.speech.options import DEADLINE_SECONDS
from utterd.voices import DEFAULT_VOICE

MODULES = ("espeak-ng", "utterd")
ROUNDS, BUSY_ROUNDS = 11, 60
SETTLING_SECONDS = 0.1
HOME_ASSISTANT = """
import sys
from benchmarks.listening import listen
from benchmarks.texts import Texts
while True:
    texts = Texts()
    text = " ".join(texts.paragraph() for _ in range(20))
    listen(int(sys.argv[1]), text, voice={"name": sys.argv[2]})
"""


class Listener:
    """Sends messages, and times their sound. Each measure returns seconds, and leaves silence."""

    def __init__(self, client, sink):
        self.client, self.sink = client, sink

    def key_from_silence(self, letter):
        return self._to_sound(lambda: self.client.command(f"CHAR {letter}"))

    def key_after_cancel(self, letter):
        """Type while the previous key is being played. That one is muted, to tell them apart."""
        self.client.set(VOLUME=-100)
        self.client.command("CHAR w")
        self.client.set(VOLUME=100)
        time.sleep(0.1)
        return self._to_sound(lambda: (self.client.cancel(), self.client.command(f"CHAR {letter}")))

    def new_line(self, text):
        return self._to_sound(lambda: (self.client.cancel(), self.client.speak(text)))

    def cancel(self, text):
        self.client.speak(text)
        time.sleep(random.uniform(0.3, 0.4))
        while not self.sink.loud_times(time.monotonic() - 0.004):
            time.sleep(0.002)
        start = time.monotonic()
        self._silence()
        return max(self.sink.loud_times(start), default=start) - start

    def by_turns(self, measure, inputs, modules=MODULES):
        """Return each module's times in ms. They take turns, so that both meet the same load."""
        times = {module: [] for module in modules}
        for each in inputs:
            for module in modules:
                self.client.set(OUTPUT_MODULE=module)
                times[module].append(1e3 * measure(each))
        return list(times.values())

    def _to_sound(self, send):
        start = time.monotonic()
        send()
        time.sleep(SETTLING_SECONDS)  # asleep, so that polling takes no core from what is measured
        delay = wait_until(lambda: self.sink.loud_times(start))[0] - start
        self._silence()
        return delay

    def _silence(self):
        self.client.cancel()
        time.sleep(SETTLING_SECONDS)
        wait_until(lambda: not self.sink.loud_times(time.monotonic() - SETTLING_SECONDS / 2))


def status(daemon):
    with Peer(daemon.port) as peer:
        return peer.ask("utterd-status").data


def fallbacks(daemon):
    return status(daemon)["counts"]["fell_back"]


def row(label, *cells):
    print(f"| {label} | {' | '.join(cells)} |", flush=True)


def medians(listener, texts, daemon, read_for_home_assistant):
    letters = string.ascii_lowercase
    measures = {
        "Key to sound, from silence": (listener.key_from_silence, lambda: letters),
        "Key to sound, cancelling the last key": (listener.key_after_cancel, lambda: letters),
        "Cancel to silence": (listener.cancel, lambda: draw(texts.paragraph, ROUNDS)),
        "New five-word text to sound": (listener.new_line, lambda: draw(texts.five_words, ROUNDS)),
    }
    counts = [fallbacks(daemon)]
    alone = [listener.by_turns(measure, inputs()) for measure, inputs in measures.values()]
    counts.append(fallbacks(daemon))
    with read_for_home_assistant():
        shared = [listener.by_turns(m, inputs(), ["utterd"]) for m, inputs in measures.values()]
    row("Median ms", "sd_espeak-ng", "utterd", "utterd, while reading for Home Assistant")
    print("|---|---|---|---|")
    for label, both, ours in zip(measures, alone, shared, strict=True):
        row(label, *(f"{median(times):.1f}" for times in both + ours))
    row("Messages that fell back", "", *map(str, np.diff([*counts, fallbacks(daemon)])))
    for label, (espeak, ours) in zip(list(measures)[:2], alone, strict=False):
        pairs = " ".join(
            f"{c} {e:.0f}/{o:.0f}" for c, e, o in zip(letters, espeak, ours, strict=True)
        )
        print(f"\n{label}, sd_espeak-ng/utterd: {pairs}")
    print()


def on_a_busy_machine(listener, texts, daemon):
    lines = draw(texts.five_words, BUSY_ROUNDS // 2) + draw(
        texts.twenty_five_words, BUSY_ROUNDS // 2
    )
    random.shuffle(lines)
    before = fallbacks(daemon)
    with running([sys.executable, "-c", "while True: pass"]):
        both = listener.by_turns(listener.new_line, lines)
    fell_back = fallbacks(daemon) - before
    row("New line to sound, with one core taken", "sd_espeak-ng", "utterd")
    print("|---|---|---|")
    for label, share in ("Median, ms", 50), ("95th percentile, ms", 95), ("Longest, ms", 100):
        row(label, *(f"{np.percentile(times, share):.0f}" for times in both))
    row("Within 200 ms", *(f"{np.mean(np.array(times) <= 200):.0%}" for times in both))
    row("Fell back to eSpeak NG", "", f"{fell_back / len(lines):.0%}")


def draw(make, count):
    return [make() for _ in range(count)]


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default="piper", help="the engine of the voice")
    parser.add_argument(
        "--from",
        dest="source",
        type=Path,
        help=f"its files, as for `voices add`; by default {DEFAULT_VOICE}, or hibari's own",
    )
    parser.add_argument("--rate", type=int, default=0, help="speech-dispatcher's, up to 100")
    parser.add_argument("--csm", action="store_true", help="Home Assistant uses CSM, on the CPU")
    parser.add_argument("--only", choices=["medians", "busy"], help="print one of the two tables")
    arguments = parser.parse_args()
    stock = {"piper": lambda: needs.stock_piper(DEFAULT_VOICE), "hibari": needs.stock_hibari}
    if not (arguments.source or arguments.engine in stock):
        parser.error(f"Give the files of the {arguments.engine} voice with --from.")
    arguments.source = arguments.source or stock[arguments.engine]()
    return arguments


def main():
    arguments, voice, texts = parse_arguments(), "reader", Texts()
    gc.disable()  # a collection would hold up the thread that notes when sound arrives
    background = "me" if arguments.csm else voice
    with Home.temporary() as home, contextlib.ExitStack() as stack:
        home.run("voices", "add", voice, "--engine", arguments.engine, "--from", arguments.source)
        if arguments.csm:
            install_random_csm(home)
        speechd.configure(home)
        home.variables["UTTERD_LIMITS_DEADLINE_SECONDS"] = str(DEADLINE_SECONDS)
        home.variables["UTTERD_VOICE"] = voice
        home.run("setup", "speech-dispatcher")
        sink = stack.enter_context(pulse.null_sink(home))
        daemon = stack.enter_context(home.daemon("--device", "cpu"))
        client = stack.enter_context(speechd.speech_dispatcher(home))
        client.set(LANGUAGE="en", RATE=arguments.rate)
        listener = Listener(client, sink)
        listener.by_turns(listener.new_line, ["Opening the stream"])
        wait_until(lambda: not status(daemon)["rehearsing"], seconds=120)

        @contextlib.contextmanager
        def read_for_home_assistant():
            reader = [sys.executable, "-c", HOME_ASSISTANT, daemon.port, background]
            with running(reader, env=home.env, stderr=subprocess.DEVNULL):
                wait_until(lambda: f"Loaded {background}" in daemon.log, seconds=120)
                wait_until(lambda: status(daemon)["requests"])
                yield

        if arguments.only != "busy":
            medians(listener, texts, daemon, read_for_home_assistant)
        if arguments.only != "medians":  # last, since it may leave eSpeak speaking for the voice
            on_a_busy_machine(listener, texts, daemon)


if __name__ == "__main__":
    main()
