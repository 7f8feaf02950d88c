"""Keys and fast speech, for sd_utterd beside sd_espeak-ng in one speech-dispatcher.

Everything is measured in the sound that reaches a PulseAudio null sink.
"""

import argparse
import contextlib
import re
import string
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.texts import Texts
from tests.support import needs, pulse, speechd, tones
from tests.support.home import Home, running, wait_until
from tests.support.peer import Peer
from utterd.audio.pitch import median_pitch
from utterd.voices import SCREEN_READER_VOICE
from utterd.voices.install import add

MODULES = ("espeak-ng", "utterd")
ORCAS_CAPITAL_PITCH = 40
ESPEAKS_BOOSTED_RATE = 1500
STALL_SECONDS = 0.03  # at the top rate, even a comma's pause is shorter
MARGIN = pulse.RATE // 40  # of the quiet sound at each end of a clip, which a listener needs


class Listener:
    def __init__(self, client, sink, voice):
        self.client, self._sink, self._voice = client, sink, voice

    def use(self, module):
        self.client.set(OUTPUT_MODULE=module, LANGUAGE="en-US", RATE=100, PITCH=0)
        if module == "utterd":
            self.client.set(SYNTHESIS_VOICE=self._voice)
        self.say("Opening the stream")

    def say(self, *texts):
        return self._heard(lambda: [self.client.speak(text) for text in texts][-1])

    def keys(self, letters, **settings):
        self.client.set(**settings)
        return [self._heard(lambda c=c: int(self.client.command(f"CHAR {c}")[0])) for c in letters]

    def _heard(self, send):
        """Return the samples from the first loud one to the last."""
        start = time.monotonic()
        self.client.wait(send())
        self._sink.wait_for_silence()
        samples = self._sink.samples(start)
        self._sink.fragments[:] = self._sink.fragments[-1:]
        loud = np.flatnonzero(np.abs(samples) > pulse.LOUD)
        return np.pad(samples, MARGIN)[loud[0] : loud[-1] + 2 * MARGIN]


@contextlib.contextmanager
def listening(voice, boosted):
    with Home.temporary() as home, contextlib.ExitStack() as stack:
        add(home.store, voice, *needs.stock_voice(voice))
        espeak_conf = speechd.configure(home) / "modules/espeak-ng.conf"
        if boosted:
            home.configure("screen_reader: {rate_boost: true}")
            rest = re.sub(r"(?m)^EspeakMaxRate.*", "", espeak_conf.read_text())
            espeak_conf.write_text(f"{rest}\nEspeakMaxRate {ESPEAKS_BOOSTED_RATE}\n")
        home.run("setup", "speech-dispatcher")
        sink = stack.enter_context(pulse.null_sink(home))
        daemon = stack.enter_context(home.daemon("--device", "cpu", "--voice", voice))
        listener = Listener(stack.enter_context(speechd.speech_dispatcher(home)), sink, voice)
        listener.use("utterd")
        with Peer(daemon.port) as peer:
            wait_until(lambda: not peer.ask("utterd-status").data["rehearsing"], seconds=120)
        yield listener
        assert "eSpeak takes over" not in daemon.log, daemon.log


def seconds(clip):
    return (len(clip) - 2 * MARGIN) / pulse.RATE


def words_a_minute(texts, clips):
    return len(" ".join(texts).split()) / sum(map(seconds, clips)) * 60


def pitch_range(clips):
    pitches = [median_pitch(clip, pulse.RATE) or np.nan for clip in clips]
    return f"{np.min(pitches):.0f} to {np.max(pitches):.0f}"


def letters_recognised(clips):
    from tests.support import whisper

    letters = string.ascii_uppercase
    return sum(map(str.__eq__, whisper.choose(clips, pulse.RATE, letters), letters))


def key_rows(listener, recognise):
    small = string.ascii_lowercase
    usual, top = listener.keys(small, RATE=0), listener.keys(small, RATE=100)
    capitals = listener.keys(small.upper(), RATE=0, PITCH=ORCAS_CAPITAL_PITCH)
    rows = {
        "A letter's median length, s": f"{median(map(seconds, usual)):.3f}",
        "At the top rate": f"{median(map(seconds, top)):.3f}",
        "Pitch of small letters, Hz": pitch_range(usual),
        "Pitch of capitals, Hz": pitch_range(capitals),
    }
    if recognise:
        rows["Letters recognised, of 26"] = partial(letters_recognised, usual)
        rows["Those at the top rate"] = partial(letters_recognised, top)
    return rows


def top_rate_rows(listener, sentences):
    """A stall is a silence within one sentence that it did not have on the idle machine."""

    def pauses(clips):
        return sum(np.count_nonzero(tones.silences(clip) > STALL_SECONDS) for clip in clips)

    idle = [listener.say(sentence) for sentence in sentences]
    with running([sys.executable, "-c", "while True: pass"]):
        busy = [listener.say(sentence) for sentence in sentences]
        together = listener.say(" ".join(sentences))
    longer = max(seconds(b) - seconds(i) for i, b in zip(idle, busy, strict=True))
    return {
        "Boosted top rate, words a minute": f"{words_a_minute(sentences, idle):.0f}",
        "With a busy core, and pauses between sentences": (
            f"{words_a_minute(sentences, [together]):.0f}"
        ),
        f"Stalls in {len(sentences)} sentences, with a busy core": pauses(busy) - pauses(idle),
        "The most that it lengthens a sentence, ms": f"{1e3 * longer:.0f}",
    }


def rate_for(listener, sentences, wanted):
    """Return the rate setting at which the sentences are spoken at that many words a minute."""

    def pace_at(rate):
        listener.client.set(RATE=rate)
        return words_a_minute(sentences, [listener.say(sentence) for sentence in sentences])

    low, high = 20, 50
    low_pace, high_pace = pace_at(low), pace_at(high)
    rate = low + (wanted - low_pace) * (high - low) / (high_pace - low_pace)
    return int(np.clip(np.ceil(rate), -100, 100))


def word_errors(sentences, clips):
    from tests.support import whisper

    errors = whisper.word_errors(sentences, whisper.transcribe_many(clips, pulse.RATE))
    return f"{errors:.1%} at {words_a_minute(sentences, clips):.0f}"


def word_error_rows(listener, sentences, paces):
    rows = {}
    for pace in paces:
        listener.client.set(RATE=rate_for(listener, sentences[::5], pace))
        clips = [listener.say(sentence) for sentence in sentences]
        rows[f"Word errors near {pace} words a minute"] = partial(word_errors, sentences, clips)
    return rows


def compare(voice, boosted, measure):
    """Print a row for each figure. Those that need Whisper are worked out after all recording."""
    columns = []
    with listening(voice, boosted) as listener:
        for module in MODULES:
            listener.use(module)
            columns.append(measure(listener))
    for label in columns[0]:
        cells = (column[label] for column in columns)
        figures = " | ".join(str(cell() if callable(cell) else cell) for cell in cells)
        print(f"| {label} | {figures} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--voice", default=SCREEN_READER_VOICE)
    parser.add_argument("--letters", action="store_true", help="have Whisper name the letters")
    parser.add_argument(
        "--sentences", type=Path, help="only count word errors, on the lines of this file"
    )
    parser.add_argument("--paces", type=int, nargs="+", default=[450, 600], help="words a minute")
    options = parser.parse_args()
    print(f"| | sd_espeak-ng | {options.voice} |\n|---|---|---|")
    if options.sentences:
        lines = list(filter(None, map(str.strip, options.sentences.read_text().splitlines())))
        compare(options.voice, True, lambda side: word_error_rows(side, lines, options.paces))
        return
    texts = Texts()
    sentences = [texts.twenty_five_words() for _ in range(6)]
    compare(options.voice, False, lambda side: key_rows(side, options.letters))
    compare(options.voice, True, lambda side: top_rate_rows(side, sentences))


if __name__ == "__main__":
    main()
