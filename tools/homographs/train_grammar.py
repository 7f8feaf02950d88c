"""Trains the network that predicts a gap's word class. It needs PyTorch.

    python -m tools.homographs.train_grammar tagged.txt clusters.txt grammar.bin

Give the result to `train_senses --grammar`.
"""

import argparse
import collections
import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import nn

from tools.homographs import arrays
from utterd.text.pronounce.homographs.grammar import CLASSES, OFFSETS, OUTSIDE, gap_key, token_keys
from utterd.text.pronounce.homographs.senses import senses_by_word
from utterd.text.pronounce.homographs.tokens import Token

KEYS, WIDTH, HIDDEN, BATCH = 8000, 32, (192, 64), 2048
CLASS_OF_TAG = dict(
    pair.split(":")
    for pair in "NN:N NNS:N NNP:P NNPS:P JJ:J RB:R VB:V VBP:V VBZ:V VBG:V VBD:D VBN:B".split()
)
# These have a grammar of their own, which no homograph shares.
FUNCTION_WORDS = frozenset(
    "be am is are was were been being have has had having do does did not n't 's 're 've 'm 'd "
    "also so very too then as just only even however now never always there here ever other such "
    "many much own same few several".split()
)
Tagged = list[tuple[str, str]]


def variants(sentence: Tagged, chance: random.Random) -> Iterator[Tagged]:
    """Yield a sentence, and at times a copy without articles, as labels and alerts are written."""
    yield sentence
    terse = [pair for pair in sentence if pair[0].lower() not in ("a", "an", "the")]
    if 1 < len(terse) < len(sentence) <= 7 and chance.random() < 0.7:
        everywhere = chance.random() < 0.15
        yield [
            (text.capitalize() if everywhere or index == 0 else text, tag)
            for index, (text, tag) in enumerate(terse)
        ]


def examples(path: Path, clusters: dict[str, int]) -> tuple[list[str], list[torch.Tensor]]:
    """Return the vectors' names, and tensors that describe the text as one run of tokens.

    These are each token's vectors and tag, and each gap's position, vector and class. Vector 0
    stands for any name too rare to keep.
    """
    chance, padding = random.Random(0), [("", "")] * max(map(abs, OFFSETS))
    run = list(padding)
    for line in path.read_text().splitlines():
        for sentence in variants([tuple(p.rsplit("/", 1)) for p in line.split()], chance):
            run += sentence + padding
    counts = collections.Counter(text for text, _ in run)
    tokens = {text: Token(text, text.lower(), 0, 0) for text in counts if text}
    keys = {text: token_keys(t, clusters.get(t.lower)) for text, t in tokens.items()}
    keys[""] = [OUTSIDE, "", "", ""]
    uses: collections.Counter[str] = collections.Counter()
    for text, count in counts.items():
        uses.update(dict.fromkeys(filter(None, keys[text]), count))
    gap_keys = {text: gap_key(token) for text, token in tokens.items()}
    every_gap = [f"gap {a} {b}" for a in ("lower", "title", "upper") for b in ("", "s", "ing")]
    names = ["", *every_gap, *(key for key, _ in uses.most_common(KEYS))]
    number = {name: index for index, name in enumerate(names)}
    rows = {text: [number.get(key, 0) for key in own] for text, own in keys.items()}
    tags = {tag: index for index, tag in enumerate(sorted({tag for _, tag in run}))}
    # Homographs are no gaps here: the senses' classifier must meet them as new.
    unfit = FUNCTION_WORDS | senses_by_word().keys()
    gaps = [
        (index, number[gap_keys[text]], CLASSES.index(CLASS_OF_TAG[tag]))
        for index, (text, tag) in enumerate(run)
        if tag in CLASS_OF_TAG and text.lower() not in unfit
    ]
    columns = [rows[text] for text, _ in run], [tags[tag] for _, tag in run], gaps
    return names, [torch.tensor(np.array(column)) for column in columns]


class Network(nn.Module):
    """`tagger` is used only in training, where it makes a vector tell its own token's tag."""

    def __init__(self, names: int, tags: int) -> None:
        super().__init__()
        self.vectors = nn.Parameter(torch.randn(names, WIDTH) * 0.05)
        sizes = (WIDTH * (len(OFFSETS) + 1), *HIDDEN, len(CLASSES))
        self.layers = nn.ModuleList(map(nn.Linear, sizes, sizes[1:]))
        self.tagger = nn.Linear(WIDTH, tags)

    def forward(self, keys: torch.Tensor, gap: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        if self.training:  # hide some words, so that clusters and endings learn to stand in
            keys[..., 0] *= (torch.rand_like(keys[..., 0].float()) > 0.08) | (keys[..., 3] == 0)
        around = nn.functional.embedding_bag(
            keys.flatten(0, 1), self.vectors, mode="sum", padding_idx=0
        ).view(len(keys), -1)
        values = torch.cat([nn.functional.embedding(gap, self.vectors), around], dim=1)
        for layer in self.layers[:-1]:
            values = layer(values).relu()
        after = OFFSETS.index(1) * WIDTH
        return self.layers[-1](values), self.tagger(around[:, after : after + WIDTH])


def train(names: int, data: list[torch.Tensor], epochs: int) -> Network:
    torch.manual_seed(0)
    keys, tags, gaps = data
    held, gaps = gaps[::100], gaps[torch.arange(len(gaps)) % 100 > 0]
    network, offsets = Network(names, int(tags.max()) + 1), torch.tensor(OFFSETS)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.15, fused=True)
    steps = epochs * -(-len(gaps) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 6e-3, steps, pct_start=0.1)
    loss = nn.CrossEntropyLoss()
    for epoch in range(epochs):
        network.train()
        for batch in gaps[torch.randperm(len(gaps))].split(BATCH):
            at, gap, wanted = batch.T
            classes, next_tags = network(keys[at[:, None] + offsets], gap)
            optimizer.zero_grad()
            (loss(classes, wanted) + 0.2 * loss(next_tags, tags[at + 1])).backward()
            optimizer.step()
            schedule.step()
        classes, _ = network.eval()(keys[held[:, :1] + offsets], held[:, 1])
        right = (classes.argmax(dim=1) == held[:, 2]).float().mean()
        print(f"epoch {epoch + 1}: {right:.1%} of held-out gaps in the teacher's class", flush=True)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "tagged", "clusters", "output":
        parser.add_argument(name, type=Path)
    parser.add_argument("--epochs", type=int, default=4)
    options = parser.parse_args()
    lines = options.clusters.read_text().splitlines()
    clusters = {word: number for number, line in enumerate(lines) for word in line.split()}
    names, data = examples(options.tagged, clusters)
    network = train(len(names), data, options.epochs).requires_grad_(False)
    entries = arrays.table("clusters", clusters, np.array(list(clusters.values()), np.int16))
    entries += arrays.table(
        "vectors", names[1:], *arrays.quantize(network.vectors.numpy()[1:], np.int8)
    )
    for number, layer in enumerate(network.layers):
        entries += arrays.layer(f"layer{number}", layer.weight.numpy().T, layer.bias.numpy())
    options.output.write_bytes(arrays.pack(entries))


if __name__ == "__main__":
    main()
