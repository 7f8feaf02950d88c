"""Builds one graph that samples a whole CSM frame, reusing the published graphs' weights."""

from pathlib import Path

import numpy as np

from utterd.engines.build.blocks.llama import Llama, UnrolledAttention, llama_layers
from utterd.engines.build.blocks.network import Matrix, Network, project
from utterd.engines.build.checkpoint import Weight


def build_frame(
    backbone: Llama,
    depth: Llama,
    rotary_table: Weight,
    projection: Weight,
    embeddings: Weight,
    top_k: int,
    precision: str,
    path: Path,
) -> None:
    """Write a graph from the backbone's `hidden_states` and sampler `noise` to a frame's `codes`.

    `rotary_table` and `embeddings` are the depth decoder's. The latter are [codebook, code, width],
    without the reserved codes. Those are left out of each head too, so they cannot be chosen.
    """
    net, (codebooks, size, _) = Network(precision), embeddings.shape
    hidden = net.feed("hidden_states", [1, backbone.width])
    noise = net.feed("noise", [codebooks, top_k])
    codes: list[str] = []

    def sample(x: str, head: Matrix) -> None:
        best, places = net.multi_op("TopK", 2, project(net, x, head), [top_k])
        noisy = net.op("Add", best, net.slice(noise, 0, len(codes), len(codes) + 1))
        rank = net.op("ArgMax", noisy, axis=1, keepdims=0)
        codes.append(net.op("Gather", net.op("Reshape", places, [-1]), rank))

    sample(hidden, backbone.head[:size])
    attend = UnrolledAttention(net, depth, rotary_table)
    llama_layers(net, project(net, hidden, projection), depth, attend)
    for number in range(codebooks - 1):
        row = net.as_own_type(net.op("Gather", embeddings[number], codes[-1]), embeddings.dtype)
        start = number * len(backbone.head)
        sample(llama_layers(net, row, depth, attend), depth.head[start : start + size])
    net.output("codes", net.op("Concat", *codes, axis=0), np.int64)
    net.save(path)
