"""The decoder of Kyutai's Mimi codec, from one vector per frame to audio, with state."""

from collections.abc import Sequence
from dataclasses import dataclass

from utterd.convert.blocks.attention import Addressing, LayerWeights, transformer_layer
from utterd.convert.blocks.convolution import causal_conv, depthwise_upsample, upsampling_conv
from utterd.convert.blocks.network import Network
from utterd.convert.checkpoint import Checkpoint, Weight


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
    def conv(x: str, layer: Checkpoint) -> str:
        return causal_conv(net, x, layer["weight"], layer["bias"])

    def elu(x: str) -> str:
        return net.op("Elu", x)

    x = depthwise_upsample(net, frames, weights.upsample)
    for layer in weights.layers:
        x = transformer_layer(net, x, layer, at)
    x = conv(x, weights.first)
    for stage in weights.stages:
        x = upsampling_conv(net, elu(x), stage.upsample["weight"], stage.upsample["bias"])
        x = net.op("Add", x, conv(elu(conv(elu(x), stage.residual_in)), stage.residual_out))
    return net.op("Reshape", conv(elu(x), weights.last), [-1])
