"""Kokoro's Japanese or Mandarin with utterd's phonemes, beside the same graph with misaki's.

It compares the signs of every sentence, and then Whisper small's character errors on short ones.
To spare a CPU, Whisper hears five sentences at a time, and its linear layers run in int8.
"""

import argparse
import functools
import json
import random
import re
import subprocess
from pathlib import Path

import jiwer
import numpy as np
import soxr
import torch
from transformers import WhisperForConditionalGeneration, WhisperProcessor

from utterd.engines import kokoro
from utterd.engines.espeak.misaki import read_vocabulary
from utterd.engines.kokoro import styles
from utterd.engines.kokoro.phonemes import phonemizer_for
from utterd.engines.kokoro.stages import SAMPLE_RATE, new_sentence
from utterd.engines.runtime.sessions import Runtime

LISTENER, LISTENER_RATE = "openai/whisper-small", 16000
PROMPTS = {"zh": "以下是普通话的句子。"}  # without it, Whisper often writes traditional characters
LENGTHS, AT_A_TIME = range(8, 17), 5


def listener(language):
    processor = WhisperProcessor.from_pretrained(LISTENER)
    model = WhisperForConditionalGeneration.from_pretrained(LISTENER).eval()
    per_channel = {torch.nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
    torch.ao.quantization.quantize_dynamic(model, per_channel, inplace=True)
    options = {"language": language, "max_new_tokens": 150}
    if language in PROMPTS:
        options["prompt_ids"] = processor.get_prompt_ids(PROMPTS[language], return_tensors="pt")

    @torch.inference_mode()
    def listen(audio):
        clip = soxr.resample(audio, SAMPLE_RATE, LISTENER_RATE)
        features = processor(clip, sampling_rate=LISTENER_RATE, return_tensors="pt").input_features
        return processor.decode(model.generate(features, **options)[0], skip_special_tokens=True)

    return listen


def characters(text):
    return re.sub(r"\W", "", text)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a download of the published model and voices")
    parser.add_argument("voice", help="such as jf_alpha")
    parser.add_argument("sentences", type=Path, help="a text file with a sentence on each line")
    parser.add_argument("python", help="the interpreter of an environment that has misaki")
    parser.add_argument("--count", type=int, default=50, help="how many sentences Whisper hears")
    options = parser.parse_args()
    torch.set_num_threads(1)
    source = kokoro.locate(options.folder)
    table, language = styles.blend(source.prompt, options.voice)
    vocabulary = read_vocabulary(source.model["tokenizer"])
    phonemizer = phonemizer_for(language, vocabulary)
    script = Path(__file__).with_name("misaki_phonemes.py")
    output = subprocess.check_output([options.python, script, language, options.sentences])
    theirs = {
        text: "".join(sign for sign in signs if sign in vocabulary)
        for text, signs in json.loads(output).items()
    }
    ours = {text: phonemizer.phonemize(text) for text in theirs}
    for label, ignored in ("signs", "$^"), ("signs but for spaces and tones", "[ →↗↓↘]"):
        pair = ([re.sub(ignored, "", signs) for signs in each.values()] for each in (theirs, ours))
        print(f"{len(ours)} sentences, {label}: {1 - jiwer.cer(*pair):.1%} agree", flush=True)
    if not options.count:
        return

    graph, listen = Runtime(threads=1).open(source.model["graph"]), listener(language)

    @functools.cache
    def audio(signs):
        feeds = new_sentence(phonemizer.ids(signs), table, 1.0)
        feeds["input_ids"] = feeds.pop("ids")
        return graph.run(feeds)["waveform"].ravel()

    # Whisper writes numbers and Latin words as it pleases, so sentences with them are left out.
    short = [text for text in ours if len(characters(text)) in LENGTHS]
    short = [text for text in short if not re.search(r"[\dA-Za-zＡ-ｚ]", text)]
    chosen = random.Random(0).sample(short, options.count)
    groups = [chosen[start : start + AT_A_TIME] for start in range(0, len(chosen), AT_A_TIME)]
    said, heard = [], {"utterd": [], "misaki": []}
    for group in groups:
        said.append(characters("".join(group)))
        print("said  ", said[-1])
        for name, signs in ("utterd", ours), ("misaki", theirs):
            heard[name].append(characters(listen(np.concatenate([audio(signs[t]) for t in group]))))
            print(name, heard[name][-1], flush=True)
    for name, texts in heard.items():
        print(f"{name}: {jiwer.cer(said, texts):.1%} character errors in {len(chosen)} sentences")


if __name__ == "__main__":
    main()
