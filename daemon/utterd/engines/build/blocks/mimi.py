"""Builds a streaming decoder for Kyutai's Mimi codec, which turns frame vectors into audio."""

from collections.abc import Sequence
from dataclasses import dataclass

from utterd.engines.build.blocks.attention import Addressing, LayerWeights, transformer_layer
from utterd.engines.build.blocks.convolution import causal_conv, depthwise_upsample, upsampling_conv
from utterd.engines.build.blocks.network import Network
from utterd.engines.build.checkpoint import Checkpoint, Weight


@dataclass(frozen=True)
class UpsamplingStage:
    """Each part has a "weight" and a "bias"."""

    upsample: Checkpoint
    residual_in: Checkpoint
    residual_out: Checkpoint


@dataclass(frozen=True)
class MimiWeights:
    upsample: Weight
    layers: Sequence[LayerWeights]
    first: Checkpoint
    stages: Sequence[UpsamplingStage]
    last: Checkpoint


def mimi_decoder(net: Network, frames: str, weights: MimiWeights, at: Addressing) -> str:
    x = depthwise_upsample(net, frames, weights.upsample)
    for layer in weights.layers:
        x = transformer_layer(net, x, layer, at)
    x = causal_conv(net, x, weights.first["weight"], weights.first["bias"])
    for stage in weights.stages:
        x = upsampling_conv(net, net.op("Elu", x), stage.upsample["weight"], stage.upsample["bias"])
        x = residual_block(net, x, stage.residual_in, stage.residual_out)
    return net.op("Reshape", elu_conv(net, x, weights.last), [-1])


def residual_block(net: Network, x: str, first: Checkpoint, second: Checkpoint) -> str:
    return net.op("Add", x, elu_conv(net, elu_conv(net, x, first), second))


def elu_conv(net: Network, x: str, layer: Checkpoint) -> str:
    return causal_conv(net, net.op("Elu", x), layer["weight"], layer["bias"])
