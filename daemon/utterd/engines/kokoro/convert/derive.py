"""Derives Kokoro's graphs, and refuses a model whose audio they do not reproduce."""

import shutil
from pathlib import Path

import msgspec
import numpy as np

from utterd.audio.samples import Samples
from utterd.engines.espeak.misaki import Phonemizer, read_vocabulary
from utterd.engines.kokoro import files, styles
from utterd.engines.kokoro.convert.choice import choose_decoder, choose_window
from utterd.engines.kokoro.convert.ranges import read_ranges, read_style_bounds
from utterd.engines.kokoro.convert.stages import write_stage, write_stage_in_pieces
from utterd.engines.kokoro.convert.stock import StockGraph
from utterd.engines.kokoro.convert.window import write_window
from utterd.engines.kokoro.convert.window_int8 import write_int8_window
from utterd.engines.kokoro.stages import FRAME, Stages, new_sentence
from utterd.engines.kokoro.windows import Windows
from utterd.engines.protocol import Files
from utterd.engines.publisher import read_json
from utterd.engines.runtime.sessions import Runtime, Tensors
from utterd.errors import UtterdError

# These frames at each end are not compared: a window repeats the edge where the stock graph pads
# with zeros.
_EDGE_FRAMES = 12
_CHECK_SPEED = 1.5  # the sentence is generated four times, so it is kept short
_CURE = "Give the float32 onnx/model.onnx of onnx-community/Kokoro-82M-v1.0-ONNX."


class _Config(msgspec.Struct):
    model_type: str


def derive_model(sources: Files, folder: Path, precision: str | None) -> None:
    """With no `precision`, an int8 graph is kept only if it is quicker on this machine."""
    config = sources["config"]
    if read_json(config, _Config, "Kokoro's configuration").model_type != "style_text_to_speech_2":
        raise UtterdError(f"{config.name} belongs to another model than Kokoro. Fetch it again.")
    phonemizer = Phonemizer("en-US", read_vocabulary(sources["tokenizer"]))
    shutil.copyfile(sources["tokenizer"], folder / files.TOKENIZER)
    _write_graphs(sources["graph"], folder, with_int8=precision != "fp32")
    ids = phonemizer.ids(phonemizer.phonemize("Good morning."))
    # A style of zeros is too unlike a voice for the ranges of int8 to hold.
    table = styles.neutral_table() + read_style_bounds().mean(axis=0)
    sentence = new_sentence(ids, table, _CHECK_SPEED)
    expected, stages = _stock_audio(sources["graph"], sentence), Stages(folder, Runtime(threads=1))
    list(stages.encode(sentence))
    whole = stages.generate(sentence)
    inner = range(_EDGE_FRAMES, len(whole) // FRAME - _EDGE_FRAMES)
    windows = Windows(folder, stages, Runtime(threads=1))
    audio = np.concatenate(list(windows.generate(sentence, inner)))
    # The source's phase magnifies rounding errors, so the stages need only be close.
    if not _is_near(whole, expected) or not np.allclose(
        audio, whole[inner.start * FRAME : inner.stop * FRAME], atol=1e-3
    ):
        raise UtterdError(f"{sources['graph'].name} gives other audio in windows. {_CURE}")
    if precision != "fp32":
        choose_decoder(folder, stages, sentence, is_wanted=precision == "int8")
        choose_window(folder, stages, windows, sentence, inner, is_wanted=precision == "int8")


def _write_graphs(path: Path, folder: Path, with_int8: bool) -> None:
    stock = StockGraph(path)
    try:
        if stock.precision != "fp32":
            raise ValueError(stock.precision)
        write_window(stock, folder / files.WINDOW)
        if with_int8:
            write_int8_window(stock, read_ranges(), folder / files.INT8_WINDOW)
            write_stage(
                stock, "decoder", files.stage_graph(folder, files.INT8_DECODER), in_int8=True
            )
        stock.move_weights(folder / files.WEIGHTS)
        for stage in files.STAGES:
            for for_gpu in {False, stage in files.CONVOLVING_STAGES}:
                write_stage(stock, stage, files.stage_graph(folder, stage, for_gpu), for_gpu)
        for stage in files.PIECED_STAGES:
            write_stage_in_pieces(stock, stage, folder)
    except (LookupError, ValueError):
        raise UtterdError(
            f"{path.name} is not the Kokoro graph that utterd knows. {_CURE}"
        ) from None


def _stock_audio(path: Path, sentence: Tensors) -> Samples:
    feeds = {"input_ids": sentence["ids"], "style": sentence["style"], "speed": sentence["speed"]}
    return Runtime(threads=1).open(path).run(feeds)["waveform"].ravel()


def _is_near(found: Samples, expected: Samples) -> bool:
    return len(found) == len(expected) and bool(np.std(found - expected) <= np.std(expected) / 4)
