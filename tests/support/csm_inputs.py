"""Tokens and a recording for the CSM in `csm`. These need no PyTorch."""

import numpy as np
from tokenizers import Tokenizer, models, pre_tokenizers, processors

TRANSCRIPT = "This is how I sound."
BEGIN, END, AUDIO, AUDIO_END = range(256, 260)
RATE = 24000
CODEBOOKS = 8
"""The real model has 32. Each adds a copy of the depth decoder to a frame's graph."""


def tokenizer():
    """A token for each byte. Like the real one, it adds its markers unless told not to."""
    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    made = Tokenizer(models.BPE({char: index for index, char in enumerate(alphabet)}, []))
    made.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    begin, end = "<|begin_of_text|>", "<|end_of_text|>"
    made.add_special_tokens([begin, end, "<|AUDIO|>", "<|audio_eos|>"])
    made.post_processor = processors.TemplateProcessing(
        f"{begin} $A {end}", special_tokens=[(begin, BEGIN), (end, END)]
    )
    return made


def babble(seconds, rate=RATE):
    """The same sound at any rate."""
    random, time = np.random.default_rng(1), np.arange(round(seconds * rate))[:, None] / rate
    tones = np.sin(2 * np.pi * random.uniform(80, 3000, 20) * time)
    return (tones * np.sin(random.uniform(2, 30, 20) * time)).sum(axis=1).astype(np.float32) / 12
