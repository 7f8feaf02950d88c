"""Measures the ranges that Kokoro's int8 generator needs, and rewrites their table.

Every voice says one of its calibration sentences. It takes a few minutes.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import onnx

from utterd.engines import kokoro
from utterd.engines.espeak.misaki import read_vocabulary
from utterd.engines.kokoro import styles
from utterd.engines.kokoro.convert.calibration import texts_for
from utterd.engines.kokoro.convert.ranges import TABLE
from utterd.engines.kokoro.convert.stock import GENERATOR, LAYERS
from utterd.engines.kokoro.phonemes import phonemizer_for
from utterd.engines.kokoro.stages import new_sentence
from utterd.engines.runtime.sessions import Runtime

TEXTS = slice(8, 12)  # those of about two seconds
SPEED = 1.2
SUMMARIES = (np.min, np.max, np.mean, np.min, np.max)


def open_with_summaries(path: Path):
    """Open the published graph with an output for each row of the table and each layer."""
    model = onnx.load(path)
    graph, rows = model.graph, [[] for _ in SUMMARIES]
    producers = {node.output[0]: node for node in graph.node}
    graph.initializer.append(onnx.numpy_helper.from_array(np.array([0, 2]), "not_channels"))
    for block, unit, half in LAYERS:
        node = producers[f"{GENERATOR}/{block}/convs{half}.{unit}/Conv_output_0"]
        tensors = [node.input[0]] * 3 + [node.output[0]] * 2
        for row, summary, tensor in zip(rows, SUMMARIES, tensors, strict=True):
            kind = f"Reduce{summary.__name__.title()}"
            row.append(name := f"{tensor}/{kind}")
            graph.node.append(
                onnx.helper.make_node(kind, [tensor, "not_channels"], [name], keepdims=0)
            )
            graph.output.append(onnx.ValueInfoProto(name=name))
    with tempfile.NamedTemporaryFile(suffix=".onnx") as file:
        onnx.save(model, file.name)
        return Runtime(threads=1).open(Path(file.name)), rows


def style_bounds(source, names):
    rows = np.concatenate([styles.blend(source.prompt, name)[0] for name in names])
    return [rows.min(axis=0), rows.max(axis=0)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a download of the published model and voices")
    source = kokoro.locate(parser.parse_args().folder)
    graph, rows = open_with_summaries(source.model["graph"])
    vocabulary, found = read_vocabulary(source.model["tokenizer"]), []
    names = sorted(name for name in source.prompt if name[0] in styles.LOCALES and "_" in name)
    for index, name in enumerate(names):
        table, locale = styles.blend(source.prompt, name)
        phonemizer, texts = phonemizer_for(locale, vocabulary), texts_for(locale).fit[TEXTS]
        ids = phonemizer.ids(phonemizer.phonemize(texts[index % len(texts)]))
        feeds = new_sentence(ids, table, SPEED)
        feeds["input_ids"] = feeds.pop("ids")
        outputs = graph.run(feeds)
        found.append([np.concatenate([outputs[each] for each in row]) for row in rows])
        print(name, flush=True)
    by_row = np.array(found).swapaxes(0, 1)
    channels = [summary(row, axis=0) for summary, row in zip(SUMMARIES, by_row, strict=True)]
    np.savez(TABLE, channels=channels, styles=style_bounds(source, names))


if __name__ == "__main__":
    main()
