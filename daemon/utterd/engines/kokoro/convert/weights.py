"""Reads the published weights back from an installed model's stages, for the fused kernels."""

from pathlib import Path

from utterd.engines.build.checkpoint import Weight
from utterd.engines.build.published import PublishedGraph
from utterd.engines.kokoro import files


class Weights:
    """Finds weights by their own name or their node's. Asking for another raises `KeyError`."""

    def __init__(self, folder: Path) -> None:
        graphs = [PublishedGraph(files.stage_graph(folder, stage)) for stage in files.STAGES]
        self._graphs = {
            name: graph
            for graph in reversed(graphs)  # a later stage has the same name for its input
            for name in (*graph.producers, *graph.initializers)
        }

    def __contains__(self, node: str) -> bool:
        return f"{node}_output_0" in self._graphs

    def of(self, node: str) -> list[Weight]:
        """Return those of a node's inputs that are stored in its graph."""
        graph = self._graphs[output := f"{node}_output_0"]
        inputs = graph.producers[output].input
        return [graph.constant(name) for name in inputs if name in graph.initializers]

    def named(self, name: str) -> Weight:
        return self._graphs[name].constant(name)
