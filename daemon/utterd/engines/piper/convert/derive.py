"""Derives a voice's graphs, and keeps each only if it agrees with the one that it replaces."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from utterd.engines.piper import files
from utterd.engines.piper.config import PiperConfig
from utterd.engines.piper.convert.graphs import convert, convert_for_speed, convert_whole
from utterd.engines.piper.masked import MaskedDecoder
from utterd.engines.piper.stages import Decoder, Encoder
from utterd.engines.piper.text_encoder import TextEncoder
from utterd.engines.piper.windows import WindowDecoder
from utterd.engines.runtime.sessions import Runtime, Tensors, fold_constants
from utterd.errors import UtterdError

_TRIED_IDS = 32
_NO_NOISE = (0, 1, 0)  # the stock graph draws its own, which cannot be repeated


def derive_graphs(stock: Path, folder: Path, config: PiperConfig) -> None:
    """Cut the stock graph in two and add the quicker graphs, or else keep it whole."""
    encoder, decoder = folder / files.ENCODER, folder / files.DECODER
    convert(stock, encoder, decoder)
    expected = next(iter(_encode_quietly(stock, config).values())).ravel()
    if decoder.exists():
        if _agrees(lambda: _fold_and_speak(folder, config), expected):
            derive_quicker_graphs(stock, folder, config)
            return
        for path in list(folder.glob("*.onnx*")):
            path.unlink()
        convert_whole(stock, encoder, "cut in two, it gives other audio")
    if not _is_close(_fold_and_speak(folder, config), expected):
        raise UtterdError(f"{stock.name} gives no repeatable audio. Choose another voice.")


def derive_quicker_graphs(stock: Path, folder: Path, config: PiperConfig) -> None:
    """Write the quicker graphs, and keep each only if it matches the half that it replaces."""
    encoder, decoder = folder / files.ENCODER, folder / files.DECODER
    text, speakers = folder / files.TEXT_ENCODER, folder / files.SPEAKERS
    windows, masked = folder / files.WINDOW_DECODER, folder / files.MASKED_DECODER
    convert_for_speed(
        stock, [encoder, decoder], text=text, speakers=speakers, windows=windows, masked=masked
    )
    runtime, ids = Runtime(), _tried_ids(config)

    def encode(way: Encoder | TextEncoder) -> Tensors:
        return way.encode(ids, (0.7, 1, 0.8), config.default_speaker_id, seed=0)

    def decode(way: Decoder | WindowDecoder) -> NDArray[np.float32]:
        return np.concatenate(list(way.decode(encoded)))

    encoded = encode(Encoder(encoder, runtime))
    latent, audio = encoded["latent"], decode(Decoder(runtime.open(decoder), fixed_shapes=False))
    _keep_if_equal(windows, lambda: decode(WindowDecoder(windows, runtime)), audio)
    _keep_if_equal(masked, lambda: decode(MaskedDecoder(masked, runtime)), audio)
    _keep_if_equal(text, lambda: encode(TextEncoder(text, speakers, runtime))["latent"], latent)


def _tried_ids(config: PiperConfig) -> list[int]:
    return [ids[0] for ids in config.phoneme_id_map.values() if ids][:_TRIED_IDS]


def _encode_quietly(graph: Path, config: PiperConfig) -> Tensors:
    encoder = Encoder(graph, Runtime())
    return encoder.encode(_tried_ids(config), _NO_NOISE, config.default_speaker_id, seed=0)


def _fold_and_speak(folder: Path, config: PiperConfig) -> NDArray[np.float32]:
    """Finish the graphs that the first cut wrote, and return their audio."""
    for graph in sorted(folder.glob("*.onnx")):
        fold_constants(graph)
    encoded = _encode_quietly(folder / files.ENCODER, config)
    if "audio" in encoded:
        return encoded["audio"].ravel()
    decoder = Decoder(Runtime().open(folder / files.DECODER), fixed_shapes=False)
    return np.concatenate(list(decoder.decode(encoded)))


def _agrees(run: Callable[[], NDArray[np.float32]], expected: NDArray[np.float32]) -> bool:
    try:
        return _is_close(run(), expected)
    except UtterdError:  # it was not written, or does not run
        return False


def _is_close(found: NDArray[np.float32], expected: NDArray[np.float32]) -> bool:
    return found.shape == expected.shape and np.allclose(found, expected, atol=1e-3)


def _keep_if_equal(
    graph: Path, run: Callable[[], NDArray[np.float32]], expected: NDArray[np.float32]
) -> None:
    if not _agrees(run, expected):
        graph.unlink(missing_ok=True)
