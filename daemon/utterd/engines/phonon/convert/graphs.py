"""Builds Phonon's two graphs from its published checkpoint."""

from pathlib import Path

import numpy as np

from utterd.engines.build.blocks.attention import (
    Addressing,
    LayerWeights,
    pairs_to_halves,
    transformer_layer,
)
from utterd.engines.build.blocks.mimi import MimiWeights, UpsamplingStage, mimi_decoder
from utterd.engines.build.blocks.network import Network, layer_norm, linear, project, silu
from utterd.engines.build.checkpoint import Checkpoint, Weight

_CONDITIONERS = "flow_lm.condition_provider.conditioners"
_FLOW_EPSILON = 1e-6
_ONE_SPEAKER = 1


def input_tables(checkpoint: Checkpoint) -> dict[str, Weight]:
    """Return the tables from which the engine makes the transformer's input rows."""
    conditioners = checkpoint / _CONDITIONERS
    speakers = conditioners / "num_speakers"
    return {
        "text": conditioners["transcript_in_segment.embed.weight"],
        "voice": conditioners["speaker_wavs.output_proj.weight"],
        "duration": conditioners["duration_delta.output_proj.weight"],
        "speakers": speakers["output_proj.weight"] @ speakers["embed.weight"][_ONE_SPEAKER],
        "latent": checkpoint["flow_lm.input_linear.weight"],
        "start": checkpoint["flow_lm.bos_emb"],
    }


def build_generator(checkpoint: Checkpoint, heads: int, precision: str, path: Path) -> None:
    """Write a graph from new `rows` and `noise` to the next `latent` and its `end` logit."""
    net, lm = Network(precision), checkpoint / "flow_lm"
    width, latent_size = lm["input_linear.weight"].shape
    at = Addressing.declare(net, heads, width // heads)
    x = net.feed("rows", ["positions", width])
    for layer in (lm / "transformer.layers").numbered("norm1.weight"):
        x = transformer_layer(net, x, _layer_weights(layer, at.head_size), at)
    last = layer_norm(net, net.slice(x, 0, -1), lm["out_norm.weight"], lm["out_norm.bias"], 1e-5)
    net.result("end", linear(net, last, lm / "out_eos"))
    net.result(
        "latent", _flow_step(net, last, net.feed("noise", [1, latent_size]), lm / "flow_net")
    )
    net.save(path, heads=heads, head_size=at.head_size)


def build_decoder(checkpoint: Checkpoint, heads: int, precision: str, path: Path) -> None:
    """Write a graph from any number of `latents` to their `audio`."""
    net, mimi = Network(precision), checkpoint / "mimi"
    expand = mimi["quantizer.output_proj.weight"][:, :, 0]
    width, latent_size = expand.shape
    at = Addressing.declare(net, heads, width // heads)
    spread, mean = checkpoint["flow_lm.emb_std"], checkpoint["flow_lm.emb_mean"]
    frames = project(
        net, net.feed("latents", ["frames", latent_size]), expand * spread, expand @ mean
    )
    layers = (mimi / "decoder_transformer.transformer.layers").numbered("norm1.weight")
    stack = mimi / "decoder.model"
    upsamplers = [index for index in range(2, 32, 3) if "convtr.weight" in stack / index]
    weights = MimiWeights(
        upsample=mimi["upsample.convtr.convtr.weight"],
        layers=[_layer_weights(layer, at.head_size) for layer in layers],
        first=stack / "0.conv",
        stages=[
            UpsamplingStage(
                stack / index / "convtr",
                stack / (index + 1) / "block.1.conv",
                stack / (index + 1) / "block.3.conv",
            )
            for index in upsamplers
        ],
        last=stack / (2 + 3 * len(upsamplers)) / "conv",
    )
    net.result("audio", mimi_decoder(net, frames, weights, at))
    net.save(path, heads=heads, head_size=at.head_size, steps=weights.upsample.shape[2] // 2)


def _layer_weights(layer: Checkpoint, head_size: int) -> LayerWeights:
    def scaled(matrix: str, scale: str) -> Weight:
        return layer[matrix] * layer[scale][:, None] if scale in layer else layer[matrix]

    query, key, value = np.split(layer["self_attn.in_proj.weight"], 3)
    return LayerWeights(
        norm1=(layer["norm1.weight"], layer["norm1.bias"]),
        query=pairs_to_halves(query, head_size),
        key=pairs_to_halves(key, head_size),
        value=value,
        out=scaled("self_attn.out_proj.weight", "layer_scale_1.scale"),
        norm2=(layer["norm2.weight"], layer["norm2.bias"]),
        up=layer["linear1.weight"],
        down=scaled("linear2.weight", "layer_scale_2.scale"),
    )


def _flow_step(net: Network, hidden: str, noise: str, flow: Checkpoint) -> str:
    """Carry the noise to a latent in one step, from time 0 to time 1."""
    time = (
        _time_embedding(flow / "time_embed.0", 0) + _time_embedding(flow / "time_embed.1", 1)
    ) / 2
    bias = flow["cond_embed.bias"] + time
    condition = silu(net, project(net, hidden, flow["cond_embed.weight"], bias))
    width = len(bias)

    def modulate(x: str, block: Checkpoint, parts: int) -> list[str]:
        """Normalise `x`, then scale and shift it. Also return the gate, if the block has one."""
        matrix, offset = block["adaLN_modulation.1.weight"], block["adaLN_modulation.1.bias"].copy()
        offset[width : 2 * width] += 1  # the scale is learnt as a difference from 1
        terms = project(net, condition, matrix, offset)
        shift, scale, *gate = net.multi_op("Split", parts, terms, axis=1, num_outputs=parts)
        gain = block["in_ln.weight"] if gate else np.ones(width, np.float32)
        normal = layer_norm(net, x, gain, block.get("in_ln.bias"), _FLOW_EPSILON)
        return [net.op("Add", net.op("Mul", normal, scale), shift), *gate]

    x = linear(net, noise, flow / "input_proj")
    for block in (flow / "res_blocks").numbered("in_ln.weight"):
        modulated, gate = modulate(x, block, 3)
        change = linear(net, silu(net, linear(net, modulated, block / "mlp.0")), block / "mlp.2")
        x = net.op("Add", x, net.op("Mul", gate, change))
    (modulated,) = modulate(x, flow / "final_layer", 2)
    return net.op("Add", noise, linear(net, modulated, flow / "final_layer.linear"))


def _time_embedding(embedder: Checkpoint, time: int) -> Weight:
    angles = np.float32(time) * embedder["freqs"]
    x = embedder["mlp.0.weight"] @ np.concatenate([np.cos(angles), np.sin(angles)])
    x += embedder["mlp.0.bias"]
    x = embedder["mlp.2.weight"] @ (x / (1 + np.exp(-x))) + embedder["mlp.2.bias"]
    return np.asarray(embedder["mlp.3.alpha"] * x / np.sqrt(np.mean(x * x) + 1e-5), np.float32)
