"""How much of a voice's speech Whisper base gets wrong, at each rate.

Words a minute are counted over the sentences' own audio, with no gaps between them.
"""

import argparse
import string
from pathlib import Path
from statistics import median

from tests.support import needs, whisper
from tests.support.home import Home
from tests.support.peer import Peer, samples_of
from utterd.voices.install import add


def sentence_row(peer, sample_rate, sentences, rate):
    clips = [samples_of(peer.say(sentence, utterd={"rate": rate})) for sentence in sentences]
    heard = whisper.transcribe_many(clips, sample_rate)
    pace = len(" ".join(sentences).split()) / sum(map(len, clips)) * sample_rate * 60
    errors = whisper.word_errors(sentences, heard)
    return f"| {rate} | {pace:.0f} words a minute | {errors:.1%} word errors |"


def letter_row(peer, sample_rate, rate):
    letters = string.ascii_uppercase
    clips = [samples_of(peer.say(c, utterd={"spell": True, "rate": rate})) for c in letters.lower()]
    right = sum(map(str.__eq__, whisper.choose(clips, sample_rate, letters), letters))
    seconds = median(map(len, clips)) / sample_rate
    return f"| {rate} | letters last {seconds:.2f} s | {right} of 26 right |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sentences", type=Path, help="a text file with a sentence on each line")
    parser.add_argument("--voice", default=needs.PIPER_VOICES[0])
    parser.add_argument("--rates", type=float, nargs="+", default=[1, 2.7])
    parser.add_argument("--letters", action="store_true", help="also try the 26 letters")
    options = parser.parse_args()
    sentences = [line for line in options.sentences.read_text().splitlines() if line.strip()]
    with Home.temporary() as home:
        voice = add(home.store, options.voice, *needs.stock_voice(options.voice))
        sample_rate = voice.model.info.sample_rate
        with home.daemon("--voice", options.voice) as daemon, Peer(daemon.port) as peer:
            for rate in options.rates:
                print(sentence_row(peer, sample_rate, sentences, rate), flush=True)
                if options.letters:
                    print(letter_row(peer, sample_rate, rate), flush=True)


if __name__ == "__main__":
    main()
