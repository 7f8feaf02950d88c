import contextlib
import io
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from utterd.engines.plapre.convert import hift
from utterd.engines.plapre.convert.torch_file import read_torch_checkpoint, read_torch_file
from utterd.errors import UtterdError

pytestmark = pytest.mark.heavy


def with_pickle(path, change):
    import torch

    saved = io.BytesIO()
    torch.save({"a": torch.arange(6.0)}, saved)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith(".pkl") else old.read(name))
    return path


def test_views_and_types_are_read_as_torch_reads_them(tmp_path):
    import torch

    base = torch.randn(4, 6)
    tensors = {"turned": base.T, "part": base[1:, 2::2], "half": base.half(), "one": base[0, 0]}
    tensors |= {"parameter": torch.nn.Parameter(base), "count": torch.tensor([3])}
    torch.save(tensors, tmp_path / "a.pt")
    for name, found in read_torch_file(tmp_path / "a.pt").items():
        np.testing.assert_array_equal(found, tensors.pop(name).detach().float())
    assert not tensors


def test_a_pickle_that_names_anything_else_is_refused_unrun(tmp_path):
    import torch

    class Toucher:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    for content in ({"a": Toucher()}, torch.nn.Linear(1, 1), print):
        path = with_pickle(tmp_path / "a.pt", lambda _, content=content: pickle.dumps(content))
        with pytest.raises(UtterdError, match="refused: it holds more than tensors"):
            read_torch_file(path)
    assert not (tmp_path / "ran").exists()


def test_a_tensor_cannot_reach_outside_its_storage(tmp_path):
    def longer_stride(content):
        assert content.count(b"K\x01\x85") == 1
        return content.replace(b"K\x01\x85", b"K\x09\x85")

    with pytest.raises(UtterdError, match="not a PyTorch file"):
        read_torch_file(with_pickle(tmp_path / "a.pt", longer_stride))


@given(st.integers(0, 150), st.integers(0, 255))
def test_a_damaged_file_gives_tensors_or_a_clear_error(tmp_path_factory, place, byte):
    path = tmp_path_factory.getbasetemp() / "damaged.pt"
    with_pickle(path, lambda old: old[:place] + bytes([byte]) + old[place + 1 :])
    with contextlib.suppress(UtterdError):
        assert all(tensor.size <= 6 for tensor in read_torch_file(path).values())


def test_hifts_older_names_give_the_same_graph(plapre_oracles, tmp_path):
    import torch

    def older(name):
        name = name.replace("parametrizations.weight.original0", "weight_g")
        return "generator." + name.replace("parametrizations.weight.original1", "weight_v")

    graphs = set()
    for rename in (str, older):
        weights = plapre_oracles.hift.state_dict()
        torch.save({rename(name): values for name, values in weights.items()}, tmp_path / "a.pt")
        hift.build_filter(read_torch_checkpoint(tmp_path / "a.pt", "generator."), tmp_path / "f")
        graphs.add((tmp_path / "f").read_bytes())
    assert len(graphs) == 1
