"""The starts in `Word` events, against a forced alignment of the audio by wav2vec2.

The sentences are from the READMEs of installed packages. wav2vec2 marks a word's first letter some
time after the word begins. That lag is measured on eSpeak NG, whose synthesiser knows exactly where
each sound starts, and the errors are given both with and without it.
"""

import argparse
import asyncio
import importlib.metadata
import random
import re

import numpy as np
import soxr
import torch
from transformers import Wav2Vec2ForCTC, Wav2Vec2Processor

from utterd.audio.samples import from_pcm
from utterd.speech import Audio, Delivery, Pipeline, Prosody, Request, Started, TextStream, Word
from utterd.text.items import Sentence
from utterd.text.reader import Reader

MODEL, RATE, FRAME_SECONDS = "facebook/wav2vec2-base-960h", 16000, 0.02
PADDING_SECONDS = 0.2
SENTENCE = re.compile(r"(?<=[.!?] )[A-Z][^\n]*?[a-z`*)][.!?](?= [A-Z]| *$)")


def outside_sentences(count):
    """Return sentences of prose. Half have a number, and half have Markdown."""
    found = set()
    for package in importlib.metadata.distributions():
        if package.name != "utterd":
            readme = re.sub(r"(?s)```.*?```", "", package.metadata.get("Description") or "")
            for paragraph in readme.split("\n\n"):
                found.update(SENTENCE.findall(". " + " ".join(paragraph.split())))
    prose = sorted(
        text
        for text in found
        if 6 <= len(text.split()) <= 16
        and text.isascii()
        and not re.search(r"[|<>{}=#\\]|://|\S{25}", re.sub(r"\]\(\S*\)", "", text))
    )
    random.Random(0).shuffle(prose)
    numbers = [text for text in prose if re.search(r"\d", re.sub(r"\]\(\S*\)", "", text))]
    markdown = [text for text in prose if re.search(r"`|\*\*|\]\(", text) and text not in numbers]
    numbers = numbers[: count // 2]
    return numbers + markdown[: count - len(numbers)]


def letters_by_offset(text):
    """Return the letters that are spoken for each written word, with | between spoken words."""
    letters = {}
    for passage in Reader("en-US").read([text]):
        for word in passage.words if isinstance(passage, Sentence) else ():
            parts = re.findall(r"[A-Z][A-Z']*", word.text.upper())
            letters[word.written.start] = letters.get(word.written.start, "") + "".join(
                f"{part}|" for part in parts
            )
    return {offset: spoken for offset, spoken in letters.items() if spoken}


class Aligner:
    def __init__(self):
        self.processor = Wav2Vec2Processor.from_pretrained(MODEL)
        self.model = Wav2Vec2ForCTC.from_pretrained(MODEL).eval()

    @torch.inference_mode()
    def starts(self, audio, words):
        """Return the second at which each word's first letter is found."""
        padded = np.pad(audio, round(PADDING_SECONDS * RATE))
        values = self.processor(padded, sampling_rate=RATE, return_tensors="pt").input_values
        scores = self.model(values).logits[0].log_softmax(-1).numpy()
        frames = first_frames(
            scores, self.processor.tokenizer.convert_tokens_to_ids([*"".join(words)])
        )
        firsts = np.cumsum([0, *map(len, words[:-1])])
        return frames[firsts] * FRAME_SECONDS - PADDING_SECONDS


def first_frames(scores, tokens):
    """Return each token's first frame on the likeliest CTC path. The blank is token 0."""
    states = np.zeros(2 * len(tokens) + 1, int)
    states[1::2] = tokens
    may_skip = (states != 0) & (states != np.roll(states, 2))
    best, moves = np.where(np.arange(len(states)) == 0, 0.0, -np.inf), []
    for frame in scores:
        before = np.pad(best, (2, 0), constant_values=-np.inf)
        choices = np.stack([best, before[1:-1], np.where(may_skip, before[:-2], -np.inf)])
        moves.append(choices.argmax(0))
        best = choices.max(0) + frame[states]
    state, path = len(states) - 2 + int(best[-1] > best[-2]), []
    for move in reversed(moves):
        path.append(state)
        state -= move[state]
    return np.searchsorted(path[::-1], np.arange(1, len(states), 2))


async def hear(pipeline, text, voice, rate):
    delivery = Delivery(voice=voice, prosody=Prosody(rate=rate), word_times=True, strict=True)
    events = [event async for event in pipeline.speak(Request(TextStream.of(text), delivery))]
    (started,) = (event for event in events if isinstance(event, Started))
    audio = from_pcm(b"".join(event.pcm for event in events if isinstance(event, Audio)))
    starts = {event.offset: event.start for event in events if isinstance(event, Word)}
    return soxr.resample(audio, started.sample_rate, RATE), starts


async def errors(pipeline, aligner, texts, voice, rates):
    """Return the aligner's start less ours for each word, in ms, under a label for each way."""
    found = {}
    for text in texts:
        letters, at_rate_1 = letters_by_offset(text), None
        for rate in rates:
            audio, starts = await hear(pipeline, text, voice, rate)
            ours = np.array([starts[offset] for offset in letters])
            theirs = aligner.starts(audio, list(letters.values()))
            found.setdefault((rate, "aligned"), []).extend(1000 * (theirs - ours))
            if rate == 1:
                at_rate_1 = theirs / len(audio)
            elif at_rate_1 is not None:
                scaled = at_rate_1 * len(audio)
                found.setdefault((rate, "scaled"), []).extend(1000 * (scaled - ours))
    return {label: np.array(values) for label, values in found.items()}


async def compare(options):
    texts, aligner = outside_sentences(options.sentences), Aligner()
    async with Pipeline() as pipeline:
        lag = options.lag
        if lag is None:
            lag = np.median((await errors(pipeline, aligner, texts, "espeak", [1]))[1, "aligned"])
        print(f"{len(texts)} sentences. The aligner's lag on eSpeak NG is {lag:.0f} ms.\n")
        print("| Voice | Rate | Words | Median, ms | 95th | Median less lag | 95th | Bias left |")
        print("|---|---|---|---|---|---|---|---|", flush=True)
        for voice in options.voices:
            found = await errors(pipeline, aligner, texts, voice, options.rates)
            for (rate, way), raw in found.items():
                corrected = raw - (lag / rate if way == "scaled" else lag)
                figures = [
                    *np.percentile(abs(raw), [50, 95]),
                    *np.percentile(abs(corrected), [50, 95]),
                ]
                cells = " | ".join(f"{figure:.0f}" for figure in [*figures, np.median(corrected)])
                print(f"| {voice} | {rate:g}, {way} | {len(raw)} | {cells} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("voices", nargs="*", help="installed English voices")
    parser.add_argument("--sentences", type=int, default=100)
    parser.add_argument("--rates", type=float, nargs="+", default=[1, 2])
    parser.add_argument("--lag", type=float, help="in ms, from an earlier run")
    asyncio.run(compare(parser.parse_args()))


if __name__ == "__main__":
    main()
