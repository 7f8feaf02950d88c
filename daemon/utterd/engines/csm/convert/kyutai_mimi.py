"""Builds the Mimi codec's graphs from Kyutai's checkpoint."""

from pathlib import Path

import numpy as np

from utterd.engines.build.blocks.attention import Addressing, LayerWeights, transformer_layer
from utterd.engines.build.blocks.convolution import causal_conv, downsampling_conv
from utterd.engines.build.blocks.mimi import (
    MimiWeights,
    UpsamplingStage,
    elu_conv,
    mimi_decoder,
    residual_block,
)
from utterd.engines.build.blocks.network import Network, project
from utterd.engines.build.checkpoint import Checkpoint, Weight

_GROUPS = [f"quantizer.{kind}_residual_vector_quantizer" for kind in ("semantic", "acoustic")]
_STAGES = 4


def codebooks(mimi: Checkpoint) -> Weight:
    """Return [codebook, code, values]. The first is the semantic group, and the rest acoustic."""
    return np.stack(
        [
            layer["codebook.embed_sum"] / np.maximum(layer["codebook.cluster_usage"], 1e-5)[:, None]
            for group in _GROUPS
            for layer in (mimi / group / "layers").numbered("codebook.embed_sum")
        ]
    )


def build_decoder(mimi: Checkpoint, heads: int, path: Path) -> None:
    """Write a graph from `latents` (the two groups' sums, side by side) to `audio`."""
    net, stack = Network("fp32"), mimi / "decoder.layers"
    expand = np.hstack([(mimi / group)["output_proj.weight"][:, :, 0] for group in _GROUPS])
    at = Addressing.declare(net, heads, len(expand) // heads)
    frames = project(net, net.feed("latents", ["frames", expand.shape[1]]), expand)
    weights = MimiWeights(
        upsample=mimi["upsample.conv.weight"],
        layers=_layers(mimi / "decoder_transformer"),
        first=stack / "0.conv",
        stages=[
            UpsamplingStage(stack / index / "conv", *_residual(stack / (index + 1)))
            for index in range(2, 3 * _STAGES, 3)
        ],
        last=stack / (2 + 3 * _STAGES) / "conv",
    )
    net.result("audio", mimi_decoder(net, frames, weights, at))
    net.save(path, heads=heads, head_size=at.head_size, steps=weights.upsample.shape[2] // 2)


def build_encoder(mimi: Checkpoint, tables: Weight, heads: int, path: Path) -> None:
    """Write a graph from `audio`, in whole frames, to `codes` of [frames, codebooks]."""
    net, stack = Network("fp32"), mimi / "encoder.layers"
    halve = mimi["downsample.conv.weight"]
    at = Addressing.declare(net, heads, len(halve) // heads)
    x = net.feed("audio", ["samples", 1])
    x = causal_conv(net, x, stack["0.conv.weight"], stack["0.conv.bias"])
    step_samples = 1
    for index in range(1, 3 * _STAGES, 3):
        strided = stack / (index + 2) / "conv"
        x = net.op("Elu", residual_block(net, x, *_residual(stack / index)))
        x = downsampling_conv(net, x, strided["weight"], strided["bias"])
        step_samples *= strided["weight"].shape[2] // 2
    x = elu_conv(net, x, stack / (2 + 3 * _STAGES) / "conv")
    for layer in _layers(mimi / "encoder_transformer"):
        x = transformer_layer(net, x, layer, at)
    first = net.slice(x, 0, 0, 1)  # this convolution alone pads with its first row, not zeros
    frames = downsampling_conv(net, net.op("Concat", first, first, x, axis=0), halve, None)
    frames, codes = net.slice(frames, 0, 1), []
    for group, members in zip(_GROUPS, (tables[:1], tables[1:]), strict=True):
        residual = project(net, frames, (mimi / group)["input_proj.weight"][:, :, 0])
        for table in members:
            nearness = net.op("Gemm", residual, table, -(table**2).sum(axis=1) / 2, transB=1)
            code = net.op("ArgMax", nearness, axis=1, keepdims=0)
            residual = net.op("Sub", residual, net.op("Gather", table, code))
            codes.append(net.op("Unsqueeze", code, [1]))
    net.output("codes", net.op("Concat", *codes, axis=1), np.int64)
    net.save(path, heads=heads, head_size=at.head_size, steps=2, step_samples=step_samples)


def _residual(block: Checkpoint) -> tuple[Checkpoint, Checkpoint]:
    return block / "block.1.conv", block / "block.3.conv"


def _layers(transformer: Checkpoint) -> list[LayerWeights]:
    return [
        LayerWeights(
            norm1=(layer["input_layernorm.weight"], layer["input_layernorm.bias"]),
            query=layer["self_attn.q_proj.weight"],
            key=layer["self_attn.k_proj.weight"],
            value=layer["self_attn.v_proj.weight"],
            out=layer["self_attn.o_proj.weight"] * layer["self_attn_layer_scale.scale"][:, None],
            norm2=(
                layer["post_attention_layernorm.weight"],
                layer["post_attention_layernorm.bias"],
            ),
            up=layer["mlp.fc1.weight"],
            down=layer["mlp.fc2.weight"] * layer["mlp_layer_scale.scale"][:, None],
        )
        for layer in (transformer / "layers").numbered("mlp.fc1.weight")
    ]
