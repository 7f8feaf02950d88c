"""Builds a Llama graph with fixed-size caches, which reuses the weights of a published graph.

`genai` and `traced` find those weights, each for one exporter.
"""

from pathlib import Path
from typing import Literal

from utterd.engines.build.blocks.attention import Addressing, attention
from utterd.engines.build.blocks.llama import Llama, llama_layers
from utterd.engines.build.blocks.network import Network, project


def build_llama(
    llama: Llama, result: Literal["hidden_states", "logits"], precision: str, path: Path
) -> None:
    """Write a graph that takes any number of new `rows` and returns the last one's result."""
    net = Network(precision)
    at = Addressing.declare(net, llama.cached_heads, llama.head_size)
    rows = llama_layers(
        net,
        net.feed("rows", ["positions", llama.width]),
        llama,
        lambda _, fused: attention(net, fused, at, llama.group, llama.scale),
    )
    last = net.slice(rows, 0, -1)
    net.result(result, project(net, last, llama.head) if result == "logits" else last)
    net.save(path, heads=at.heads, head_size=at.head_size)
