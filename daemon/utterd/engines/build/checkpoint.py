"""Reads named weights from a safetensors file, as float32."""

import copy
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import safetensors
from numpy.typing import NDArray

from utterd.errors import UtterdError

Weight = NDArray[np.float32]

_TYPES = {"F32": "<f4", "F16": "<f2", "F64": "<f8", "BF16": "<u2"}


class Checkpoint:
    """`checkpoint / "a" / 0` is a view in which "weight" means "a.0.weight"."""

    def __init__(self, path: Path) -> None:
        self._source = path.name
        self._prefix = ""
        try:
            with safetensors.safe_open(path, "numpy") as file:
                self.metadata: dict[str, str] = file.metadata() or {}
            self._tensors = dict(safetensors.deserialize(path.read_bytes()))  # type: ignore[no-untyped-call]
        except safetensors.SafetensorError as error:
            raise UtterdError(
                f"{path.name} is not a safetensors file, or is cut short ({error}). Fetch it again."
            ) from None

    @classmethod
    def of(cls, arrays: Mapping[str, Weight], source: str) -> "Checkpoint":
        """Wrap arrays that came from another kind of file. Errors name them as `source`."""
        checkpoint = cls.__new__(cls)
        checkpoint._source, checkpoint._prefix, checkpoint.metadata = source, "", {}
        checkpoint._tensors = {
            name: {"dtype": "F32", "shape": array.shape, "data": array.astype("<f4").tobytes()}
            for name, array in arrays.items()
        }
        return checkpoint

    def __truediv__(self, part: str | int) -> "Checkpoint":
        view = copy.copy(self)
        view._prefix += f"{part}."
        return view

    def __contains__(self, name: str) -> bool:
        return self._prefix + name in self._tensors

    def __getitem__(self, name: str) -> Weight:
        tensor = self._tensors.get(self._prefix + name)
        if not tensor or tensor["dtype"] not in _TYPES:
            raise UtterdError(
                f"{self._source} has no weights named {self._prefix}{name}. "
                "Check that it is the right model for this engine."
            )
        values = np.frombuffer(tensor["data"], _TYPES[tensor["dtype"]])
        if tensor["dtype"] == "BF16":  # the upper half of a float32
            values = (values.astype(np.uint32) << 16).view(np.float32)
        return values.astype(np.float32, copy=False).reshape(tensor["shape"])

    def numbered(self, member: str) -> list["Checkpoint"]:
        """Return the views 0, 1 and so on, for as long as they have this member."""
        found = [self / 0]
        while member in self / len(found):
            found.append(self / len(found))
        return found

    def get(self, name: str) -> Weight | None:
        return self[name] if name in self else None  # noqa: SIM401 - this is get
