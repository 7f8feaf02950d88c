"""Finds weights and tensors by name in the Kokoro graph that onnx-community publishes."""

import itertools
from pathlib import Path

import onnx

from utterd.engines.build.checkpoint import Weight
from utterd.engines.build.published import PublishedGraph

GENERATOR = "/decoder/decoder/generator"
_PARAMETERS = "decoder.decoder.generator"
DILATIONS = (1, 3, 5)
BLOCKS = ("noise_res.0", *(f"resblocks.{n}" for n in range(3)))
BLOCKS += ("noise_res.1", *(f"resblocks.{n}" for n in range(3, 6)))
LAYERS = tuple(itertools.product(BLOCKS, range(len(DILATIONS)), (1, 2)))
"""The generator's norms, each with a convolution, in the order in which statistics are packed."""

Layer = tuple[str, int, int]


class StockGraph(PublishedGraph):
    """The published ("stock") graph. Asking for a part that it lacks raises `KeyError`."""

    def convolution(self, name: str) -> list[Weight]:
        """Return the kernel of one of the generator's nodes, and its bias if it has one."""
        return [self.constant(each) for each in self._node(name).input[1:]]

    def parameter(self, name: str) -> Weight:
        return self.constant(f"{_PARAMETERS}.{name}")

    def kernel_size(self, name: str) -> int:
        return int(self.initializers[self._node(name).input[1]].dims[2])

    def alpha(self, layer: Layer) -> Weight:
        """Return the alpha of the Snake after a norm, for each channel."""
        return self.constant(self.alpha_tensor(layer)).ravel()

    def alpha_tensor(self, layer: Layer) -> str:
        block, unit, half = layer
        return f"{_PARAMETERS}.{block}.alpha{half}.{unit}"

    def activated(self, layer: Layer) -> str:
        """Return the tensor that a norm and its Snake give to their convolution."""
        block, unit, half = layer
        return str(self._node(f"{block}/convs{half}.{unit}/Conv").input[0])

    def statistics(self, layer: Layer) -> tuple[str, str]:
        """Return the tensors of a norm's mean and deviation. Some norms share theirs."""
        _, normed, _ = self._styling(layer)
        centred, deviation = self.producers[normed].input
        return self.producers[centred].input[1], deviation

    def norm_operands(self, layer: Layer) -> tuple[str, str, str]:
        """Return the tensors of a norm's input, and of the style's gain and shift."""
        (gain, _, shift), (mean, _) = self._styling(layer), self.statistics(layer)
        return self.producers[mean].input[0], gain, shift

    def _styling(self, layer: Layer) -> tuple[str, str, str]:
        """Return the three tensors of `gain * normed + shift`, which a Snake then takes."""
        styled = self.producers[self.activated(layer)].input[0]
        scaled, shift = self.producers[styled].input
        gain, normed = self.producers[scaled].input
        return gain, normed, shift

    def _node(self, name: str) -> onnx.NodeProto:
        return self.producers[f"{GENERATOR}/{name}_output_0"]

    def move_weights(self, file: Path) -> None:
        """Put the weights in a file that every stage can map. They can no longer be read here."""
        file.touch()  # onnx would make it private
        onnx.convert_model_to_external_data(self.model, location=file.name)
        onnx.write_external_data_tensors(self.model, str(file.parent))
