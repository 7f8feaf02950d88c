"""Finds weights and tensors by name in the Kokoro graph that onnx-community publishes."""

import itertools
from pathlib import Path

import onnx

from utterd.engines.build.checkpoint import Weight
from utterd.engines.build.published import PublishedGraph

GENERATOR = "/decoder/decoder/generator"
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
        return self.constant(f"decoder.decoder.generator.{name}")

    def statistics(self, layer: Layer) -> tuple[str, str]:
        """Return the tensors of a norm's mean and deviation. Some norms share theirs."""
        block, unit, half = layer
        (scaled,) = self.consumers(self._node(f"{block}/adain{half}.{unit}/Add_1").output[0])
        centred, deviation = self.producers[scaled.input[1]].input
        return self.producers[centred].input[1], deviation

    def _node(self, name: str) -> onnx.NodeProto:
        return self.producers[f"{GENERATOR}/{name}_output_0"]

    def move_weights(self, file: Path) -> None:
        """Put the weights in a file that every stage can map. They can no longer be read here."""
        file.touch()  # onnx would make it private
        onnx.convert_model_to_external_data(self.model, location=file.name)
        onnx.write_external_data_tensors(self.model, str(file.parent))
