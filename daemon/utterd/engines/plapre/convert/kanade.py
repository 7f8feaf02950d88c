"""Builds the Kanade codec's decoder, which turns codes and a voice into a log-mel spectrogram."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from utterd.engines.build.blocks.attention import Addressing, attention, pairs_to_halves
from utterd.engines.build.blocks.convolution import centred_conv
from utterd.engines.build.blocks.llama import gated_mlp
from utterd.engines.build.blocks.network import Network, layer_norm, linear, project, silu
from utterd.engines.build.checkpoint import Checkpoint

_EPSILON = 1e-5

_Norm = Callable[[str, Checkpoint], tuple[str, ...]]
"""Returns the normalised rows, and then a gate for the branch if there is one."""


def build_decoder(kanade: Checkpoint, code_heads: int, frame_heads: int, path: Path) -> None:
    """Write the graph. It takes the codes' `digits` (±1), the `voice`, and attention masks."""
    net, expand = Network("fp32"), kanade / "local_quantizer.proj_out"
    width, digits = expand["weight"].shape
    voice_size = kanade["mel_decoder.norm.condition_proj.1.weight"].shape[1]
    condition = silu(net, net.feed("voice", [1, voice_size]))

    def plain(x: str, norm: Checkpoint) -> tuple[str, ...]:
        return (layer_norm(net, x, norm["weight"], norm["bias"], _EPSILON),)

    def voiced(x: str, norm: Checkpoint) -> tuple[str, ...]:
        matrix, bias = norm["condition_proj.1.weight"], norm["condition_proj.1.bias"].copy()
        bias[width : 2 * width] += 1  # the scale is learnt as a difference from 1
        terms, count = project(net, condition, matrix, bias), len(bias) // width
        shift, scale, *gate = net.multi_op("Split", count, terms, axis=1, num_outputs=count)
        normal = layer_norm(net, x, np.ones(width, np.float32), None, _EPSILON)
        return net.op("Add", net.op("Mul", normal, scale), shift), *gate

    x = linear(net, net.feed("digits", ["codes", digits]), expand)
    at = Addressing.declare_uncached(net, code_heads, width // code_heads, "codes")
    x = _transformer(net, x, kanade / "mel_prenet", at, plain)
    kernel, bias = kanade["mel_conv_upsample.weight"], kanade["mel_conv_upsample.bias"]
    steps = kernel.shape[2]
    x = project(net, x, kernel.transpose(2, 1, 0).reshape(-1, width), np.tile(bias, steps))
    at = Addressing.declare_uncached(net, frame_heads, width // frame_heads, "frames")
    x = _transformer(net, net.op("Reshape", x, [-1, width]), kanade / "mel_decoder", at, voiced)
    mel = x = linear(net, x, kanade / "mel_decoder.output_proj")
    for number, layer in enumerate((kanade / "mel_postnet.convolutions").numbered("0.weight")):
        x = centred_conv(
            net, net.op("Tanh", x) if number else x, layer["0.weight"], layer["0.bias"]
        )
        (x,) = plain(x, layer / "1.norm")
    net.result("mel", net.op("Add", mel, x))
    net.save(path, steps=steps)


def _transformer(net: Network, x: str, stack: Checkpoint, at: Addressing, norm: _Norm) -> str:
    def add(x: str, change: str, gate: list[str]) -> str:
        return net.op("Add", x, net.op("Mul", change, *gate) if gate else change)

    for layer in (stack / "layers").numbered("attention.wq.weight"):
        query, key, value, out = (layer[f"attention.w{part}.weight"] for part in "qkvo")
        turning = [pairs_to_halves(m, at.head_size) for m in (query * at.head_size**-0.5, key)]
        normal, *gate = norm(x, layer / "attention_norm")
        mixed = attention(net, project(net, normal, np.concatenate([*turning, value])), at)
        x = add(x, project(net, mixed, out), gate)
        normal, *gate = norm(x, layer / "ffn_norm")
        x = add(
            x, gated_mlp(net, normal, *(layer[f"feed_forward.w{n}.weight"] for n in "132")), gate
        )
    return norm(x, stack / "norm")[0]
