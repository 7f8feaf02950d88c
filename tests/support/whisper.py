"""A listener that is not us."""

import functools
import re

import jiwer
import soxr
import torch
from transformers import WhisperForConditionalGeneration, WhisperProcessor

MODEL = "openai/whisper-base"
RATE = 16000
BATCH = 10


@functools.cache
def load():
    model = WhisperForConditionalGeneration.from_pretrained(MODEL).eval()
    return WhisperProcessor.from_pretrained(MODEL), model


def features(clips, sample_rate):
    clips = [soxr.resample(clip, sample_rate, RATE) for clip in clips]
    return load()[0](clips, sampling_rate=RATE, return_tensors="pt").input_features


@torch.inference_mode()
def transcribe(clips, sample_rate, language="en"):
    processor, model = load()
    tokens = model.generate(features(clips, sample_rate), language=language, max_new_tokens=120)
    return processor.batch_decode(tokens, skip_special_tokens=True)


def transcribe_many(clips, sample_rate):
    batches = (clips[start : start + BATCH] for start in range(0, len(clips), BATCH))
    return [text for batch in batches for text in transcribe(batch, sample_rate)]


def word_errors(said, heard):
    def plain(texts):
        return [re.sub(r"[^\w' ]", " ", text.lower()) for text in texts]

    return jiwer.wer(plain(said), plain(heard))


@torch.inference_mode()
def choose(clips, sample_rate, letters):
    """Return the letter that Whisper finds likeliest as the first word of each clip."""
    processor, model = load()
    tokenizer = processor.tokenizer
    start = ["<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>"]
    prompt = torch.tensor([tokenizer.convert_tokens_to_ids(start)])
    choices = [tokenizer.encode(f" {letter}", add_special_tokens=False)[0] for letter in letters]
    logits = [
        model(one[None], decoder_input_ids=prompt).logits for one in features(clips, sample_rate)
    ]
    return [letters[row[0, -1, choices].argmax()] for row in logits]
