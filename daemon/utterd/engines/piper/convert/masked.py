"""Rewrites the flow and the vocoder to decode a window of fixed length, which suits a GPU.

On a GPU the time depends on the number of nodes. So this graph keeps no state and reads no shapes,
which also lets CUDA record it. The inputs are `latent` and `real`, which is 0 past the sentence's
end. Each convolution's input is masked there, which equals the stock graph's zero padding.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from utterd.engines.build.checkpoint import Weight
from utterd.engines.build.published import PublishedGraph
from utterd.engines.piper.convert.rewrite import Rewrite, Stream


def build_masked_decoder(
    stock: PublishedGraph, latent: str, durations: str, lent: Iterable[Weight], path: Path
) -> None:
    rewrite = _Masking(stock, latent, durations)
    audio = rewrite.run()
    rewrite.graph.output("audio", audio.name, np.float32)
    rewrite.graph.borrow(lent)
    rewrite.graph.save(path, samples_per_frame=audio.rate, lag_samples=audio.lag)


class _Masking(Rewrite):
    """Here a stream's lag is how many samples at each end are wrong for lack of context."""

    def __init__(self, stock: PublishedGraph, latent: str, durations: str) -> None:
        super().__init__(stock, latent, durations, ["frames"])
        self._real = self.graph.input("real", np.float32, ["frames", 1])
        self._masks: dict[int, str] = {}

    def _convolve(
        self, x: Stream, weight: NDArray[Any], bias: list[NDArray[Any]], options: dict[str, Any]
    ) -> Stream:
        reach = max(options.get("pads", [0]))
        name = self.graph.op("Conv", self._masked(x) if reach else x.name, weight, *bias, **options)
        return Stream(name, len(weight), x.rate, x.lag + reach)

    def _upsample(
        self, x: Stream, weight: NDArray[Any], bias: list[NDArray[Any]], options: dict[str, Any]
    ) -> Stream:
        (stride,), channels = options["strides"], weight.shape[1] * options.get("group", 1)
        name = self.graph.op("ConvTranspose", self._masked(x), weight, *bias, **options)
        return Stream(name, channels, x.rate * stride, x.lag * stride + max(options["pads"]))

    def _masked(self, x: Stream) -> str:
        if x.rate not in self._masks:
            by_frame = self.graph.op("Mul", self._real, np.ones(x.rate, np.float32))
            self._masks[x.rate] = self.graph.op("Reshape", by_frame, [1, 1, -1])
        return self.graph.op("Mul", x.name, self._masks[x.rate])
