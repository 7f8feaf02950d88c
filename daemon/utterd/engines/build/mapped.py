"""Memory-maps weights from their files, so that several graphs can share one copy."""

import functools
import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper

from utterd.errors import UtterdError

_MIN_BYTES = 1024  # anything smaller might be a shape, which has to be in the graph itself


@dataclass(frozen=True)
class Place:
    file: Path
    offset: int
    length: int

    def referred_to(self, tensor: onnx.TensorProto, folder: Path) -> onnx.TensorProto:
        """Return a copy of the tensor that refers to this place, for a graph in `folder`."""
        location = self.file.resolve().relative_to(folder.resolve()).as_posix()
        pointer = onnx.TensorProto(data_location=onnx.TensorProto.EXTERNAL)
        pointer.MergeFrom(tensor)
        for key, value in ("location", location), ("offset", self.offset), ("length", self.length):
            pointer.external_data.add(key=key, value=str(value))
        return pointer


def place_of(array: NDArray[Any]) -> Place | None:
    """Return the array's place in a mapped file, if it is a contiguous part of one."""
    whole = array
    while isinstance(whole.base, np.ndarray):
        whole = whole.base
    if not (isinstance(whole, np.memmap) and whole.filename):
        return None
    if not array.flags.c_contiguous or array.nbytes < _MIN_BYTES:
        return None
    offset = whole.offset + array.ctypes.data - whole.ctypes.data
    return Place(Path(whole.filename), offset, array.nbytes)


def short_name(path: Path) -> str:
    """Return a file's name with its folder's, since an export may reuse a name in two folders."""
    return f"{path.parent.name}/{path.name}"


def mapped_tensors(tensors: Iterable[onnx.TensorProto], graph: Path) -> dict[str, NDArray[Any]]:
    """Map those tensors that the graph keeps in files beside it."""
    whole = functools.cache(lambda file: np.memmap(file, np.uint8, "r"))  # each holds a descriptor
    arrays = {}
    for tensor in (tensor for tensor in tensors if tensor.external_data):
        entries = {entry.key: entry.value for entry in tensor.external_data}
        file = graph.with_name(Path(entries["location"]).name)
        dtype, shape = helper.tensor_dtype_to_np_dtype(tensor.data_type), tuple(tensor.dims)
        size = math.prod(shape) * dtype.itemsize
        start, length = int(entries.get("offset", 0)), int(entries.get("length", size))
        try:
            content = whole(file)[start : start + length].reshape(length)
        except (FileNotFoundError, ValueError):
            raise UtterdError(
                f"{short_name(file)} is missing or cut short. Fetch it again."
            ) from None
        is_packed = length != size  # two 4-bit values to a byte
        arrays[tensor.name] = content if is_packed else content.view(dtype).reshape(shape)
    return arrays
