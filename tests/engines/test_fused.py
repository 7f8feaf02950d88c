"""What can be checked of the fused kernels without a GPU. `test_gpu` runs them."""

import sys
from types import SimpleNamespace

import numpy as np
import pytest

from utterd.engines.build.blocks.network import Network, Packed, project
from utterd.engines.llm.fused import fused_or_none
from utterd.engines.llm.fused.matrices import heads_order, lay_out
from utterd.engines.runtime.sessions import Runtime


def as_the_kernels_read(layout):
    if layout.format != "Nibbles":
        return layout.values.astype(np.float32)
    words = layout.values.view("<u4")
    codes = (words[..., None] >> 4 * np.arange(8) & 15).reshape(len(words), -1, 32)
    scales, zeros = np.moveaxis(layout.blocks.astype(np.float32), 2, 0)[..., None]
    return ((codes - zeros) * scales).reshape(len(words), -1)


@pytest.mark.parametrize("has_zeros", [False, True])
@pytest.mark.parametrize(
    ("bits", "block", "scale_type", "stored"),
    [
        (4, 32, np.float16, "Nibbles"),
        (4, 64, np.float16, "Nibbles"),
        (4, 32, np.float32, "Halves"),
        (8, 64, np.float32, "Halves"),
    ],
)
def test_a_layout_holds_what_onnxruntime_multiplies_by(
    tmp_path, bits, block, scale_type, stored, has_zeros
):
    random, blocks, outputs = np.random.default_rng(0), 3, 11
    codes = random.integers(256, size=(outputs, blocks, block * bits // 8), dtype=np.uint8)
    zeros = random.integers(256, size=(outputs, -(-blocks * bits // 8)), dtype=np.uint8)
    scales = random.uniform(0.01, 0.02, (outputs, blocks)).astype(scale_type)
    matrix = Packed(blocks * block, bits, block, codes, scales, zeros if has_zeros else None)
    net = Network("fp32")
    net.result("y", project(net, net.feed("x", ["rows", matrix.inputs]), matrix))
    net.save(tmp_path / "product.onnx")
    identity = np.eye(matrix.inputs, dtype=np.float32)
    expected = Runtime().open(tmp_path / "product.onnx").run({"x": identity})["y"].T
    order = random.permutation(outputs)
    layout = lay_out([matrix[:4], matrix[4:]], order)
    assert (layout.format, layout.outputs, len(layout.values)) == (stored, 11, 16)
    np.testing.assert_allclose(as_the_kernels_read(layout)[:11], expected[order], 1e-3, 1e-6)


def test_only_the_heads_that_turn_are_reordered():
    assert heads_order(2, 1, 4).tolist() == [0, 2, 1, 3, 4, 6, 5, 7, 8, 9, 10, 11]


def test_without_cupy_the_log_names_the_extra(monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "cupy", None)
    monkeypatch.delitem(sys.modules, "utterd.engines.llm.fused.device", raising=False)
    monkeypatch.delattr("utterd.engines.llm.fused.device", raising=False)
    assert fused_or_none("CSM", SimpleNamespace(device="cuda"), pytest.fail) is None
    assert "utterd[fused]" in caplog.text
