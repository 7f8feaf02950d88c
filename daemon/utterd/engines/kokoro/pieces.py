"""Runs a float32 stage a few layers at a time, with only their weights in memory.

A model in int8 needs the float32 decoder and generator only for sentences that are computed whole.
Kept in memory, their weights would double its size from the first single word on.
"""

import ctypes
import itertools
import math
import mmap
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from utterd.engines.kokoro.files import WEIGHTS, piece_graph
from utterd.engines.runtime.sessions import Graph, Runtime, Tensors

_TRIM = getattr(ctypes.CDLL(None), "malloc_trim", None)  # only glibc has it, or needs it


class Pieces:
    """Runs like a `Graph`. Each piece takes its weights as inputs, mapped from their file."""

    def __init__(self, folder: Path, stage: str, runtime: Runtime) -> None:
        paths = (piece_graph(folder, stage, index) for index in itertools.count())
        self._graphs = [
            runtime.open(path, frugal=True) for path in itertools.takewhile(Path.exists, paths)
        ]
        with (folder / WEIGHTS).open("rb") as file:
            self._file = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self.inputs: list[str] = self._graphs[0].facts["given"]

    def run(self, feeds: Tensors, wanted: Sequence[str] = (), frugal: bool = True) -> Tensors:
        """Return every output, or stop at the piece that gives those that are `wanted`.

        A run that is not `frugal` leaves its weights and buffers in memory for the next.
        """
        for graph in self._graphs:
            given = {name: feeds[name] for name in graph.inputs if name in feeds}
            try:
                feeds = feeds | graph.run(given | self._weights(graph))
            finally:
                if frugal:
                    self._release()
            feeds = {name: feeds[name] for name in graph.facts["kept"]}
            if wanted and feeds.keys() >= set(wanted):
                return {name: feeds[name] for name in wanted}
        return feeds

    def _release(self) -> None:
        """Give back the weights, which the system still caches, and the holes in the heap."""
        self._file.madvise(mmap.MADV_DONTNEED)
        if _TRIM:
            _TRIM(0)

    def _weights(self, graph: Graph) -> Tensors:
        weights = {}
        for name, offset in graph.facts["offsets"].items():
            shape = graph.input_shape(name)
            values = np.frombuffer(self._file, np.float32, math.prod(shape), offset)
            weights[name] = values.reshape(shape)
        return weights
