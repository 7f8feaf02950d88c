"""Reads tensors that `torch.save` wrote, without PyTorch and without running the file.

Such a file is a zip of raw storages and a pickle, and a pickle can call any function that it
names. This reader knows only the few names that describe tensors, and refuses all others.
"""

import collections
import math
import pickle
import zipfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from utterd.engines.build.checkpoint import Checkpoint, Weight
from utterd.errors import UtterdError

_STORAGES = {"Float": "<f4", "Half": "<f2", "Double": "<f8", "Long": "<i8", "Int": "<i4"}


def read_torch_file(path: Path) -> dict[str, Weight]:
    """Return a state dict's tensors. A lone tensor is named ""."""
    try:
        with zipfile.ZipFile(path) as archive:
            content = _TensorUnpickler(archive, path.name).load()
    except UtterdError:
        raise
    except Exception as error:  # a damaged pickle can raise anything
        raise UtterdError(
            f"{path.name} is not a PyTorch file of tensors, or is cut short "
            f"({type(error).__name__}). Fetch it again."
        ) from None
    named = content if isinstance(content, dict) else {"": content}
    return {str(name): value for name, value in named.items() if isinstance(value, np.ndarray)}


def read_torch_checkpoint(path: Path, ignored_prefix: str) -> Checkpoint:
    tensors = read_torch_file(path).items()
    return Checkpoint.of({name.removeprefix(ignored_prefix): t for name, t in tensors}, path.name)


class _TensorUnpickler(pickle.Unpickler):
    def __init__(self, archive: zipfile.ZipFile, source: str) -> None:
        (name,) = (name for name in archive.namelist() if name.endswith("/data.pkl"))
        super().__init__(archive.open(name))
        self._archive, self._source = archive, source
        self._folder = name.removesuffix("data.pkl")

    def find_class(self, module: str, name: str) -> Any:
        # New functions each time, since a pickle can set attributes on what it is given.
        known = {
            "collections.OrderedDict": collections.OrderedDict,
            "torch._utils._rebuild_tensor_v2": lambda *parts: _tensor(*parts[:4]),
            "torch._utils._rebuild_parameter": lambda tensor, *_: tensor,
            **{f"torch.{kind}Storage": dtype for kind, dtype in _STORAGES.items()},
        }
        if (wanted := f"{module}.{name}") not in known:
            raise UtterdError(
                f"{self._source} was refused: it holds more than tensors, and asks to run "
                f"{wanted[:80]!r}. Use the publisher's own file."
            )
        return known[wanted]

    def persistent_load(self, reference: Any) -> NDArray[Any]:
        _, dtype, key, *_ = reference
        if dtype not in _STORAGES.values():
            raise ValueError("not a storage")
        return np.frombuffer(self._archive.read(f"{self._folder}data/{key}"), dtype)


def _tensor(
    storage: NDArray[Any], offset: int, shape: tuple[int, ...], strides: tuple[int, ...]
) -> Weight:
    if math.prod(shape) > storage.size:
        raise ValueError("larger than its storage")
    size = storage.itemsize
    # This constructor checks that the view stays inside the storage.
    view = np.ndarray(shape, storage.dtype, storage, offset * size, [s * size for s in strides])
    return view.astype(np.float32)
