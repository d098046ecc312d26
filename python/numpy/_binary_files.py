"""`.npy` and `.npz` files, and raw bytes."""

import ast
import io
import os
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from math import prod
from typing import Any

import numpy as np

from ._array import from_values, ndarray
from ._subset import refuse

_MAGIC = b"\x93NUMPY"


def opened(file: Any, mode: str, suffix: str = "") -> AbstractContextManager[Any]:
    """A path is opened and closed. A file object is left to its owner."""
    if not isinstance(file, str | os.PathLike):
        return nullcontext(file)
    return open(os.fspath(file).removesuffix(suffix) + suffix, mode)


def _encoded(value: Any) -> bytes:
    a = np.asarray(value)
    if a.dtype.kind == "O":
        refuse("saving an array of objects")
    header = repr({"descr": a.dtype.str, "fortran_order": False, "shape": a.shape})
    header += " " * (-(len(header) + 11) % 64) + "\n"
    if a.dtype.is_listed:
        items = (item if isinstance(item, bytes) else item.encode("utf-32-le") for item in a._values())
        data = b"".join(item.ljust(a.itemsize, b"\0") for item in items)
    else:
        data = a.tobytes()
    return _MAGIC + b"\1\0" + len(header).to_bytes(2, "little") + header.encode() + data


def _decoded(stream: Any) -> ndarray:
    start = stream.read(8)
    if len(start) < 8 or not start.startswith(_MAGIC):
        raise ValueError("this is neither a .npy nor a .npz file. For text, use np.loadtxt")
    length = int.from_bytes(stream.read(2 if start[6] == 1 else 4), "little")
    try:
        header = ast.literal_eval(stream.read(length).decode())
        of, shape, order = np.dtype(header["descr"]), tuple(header["shape"]), "F" if header["fortran_order"] else "C"
    except (SyntaxError, KeyError, TypeError, UnicodeError) as error:
        raise ValueError("the header of this .npy file is damaged") from error
    if of.kind == "O":
        refuse("loading an array of objects")
    size = prod(shape) * of.itemsize
    data = stream.read(size)
    if len(data) != size:
        raise ValueError(f"this .npy file is cut short: it has {len(data)} of {size} bytes of data")
    if not of.is_listed:
        flat: ndarray = np.frombuffer(bytearray(data), of)
    else:
        items = [data[at : at + of.itemsize] for at in range(0, size, of.itemsize)]
        flat = from_values(items if of.kind == "S" else [item.decode("utf-32-le") for item in items], (len(items),), of)
    return flat.reshape(shape, order=order)


class NpzFile(Mapping[str, ndarray]):
    def __init__(self, data: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self.files = [name.removesuffix(".npy") for name in self._archive.namelist()]

    def __getitem__(self, name: str) -> ndarray:
        if name not in self.files:
            raise KeyError(f"{name} is not a file in the archive")
        return _decoded(self._archive.open(f"{name}.npy"))

    def __iter__(self) -> Iterator[str]:
        return iter(self.files)

    def __len__(self) -> int:
        return len(self.files)

    def close(self) -> None:
        self._archive.close()

    def __enter__(self) -> "NpzFile":
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()


def load(file: Any, mmap_mode: str | None = None, allow_pickle: bool = False, *, encoding: str = "ASCII") -> Any:
    if mmap_mode not in (None, "r", "c"):
        refuse(f"mmap_mode={mmap_mode!r}")
    with opened(file, "rb") as stream:
        start = stream.read(2)
        stream.seek(-len(start), os.SEEK_CUR)
        return NpzFile(stream.read()) if start == b"PK" else _decoded(stream)


def save(file: Any, arr: Any, allow_pickle: bool = True) -> None:
    data = _encoded(arr)
    with opened(file, "wb", ".npy") as stream:
        stream.write(data)


def _save_archive(file: Any, unnamed: tuple[Any, ...], named: dict[str, Any], compression: int) -> None:
    arrays = named | {f"arr_{at}": value for at, value in enumerate(unnamed)}
    members = {f"{name}.npy": _encoded(value) for name, value in arrays.items()}
    with opened(file, "wb", ".npz") as stream, zipfile.ZipFile(stream, "w", compression) as archive:
        for name, data in members.items():
            archive.writestr(name, data)


def savez(file: Any, *args: Any, **kwds: Any) -> None:
    _save_archive(file, args, kwds, zipfile.ZIP_STORED)


def savez_compressed(file: Any, *args: Any, **kwds: Any) -> None:
    _save_archive(file, args, kwds, zipfile.ZIP_DEFLATED)


def fromfile(file: Any, dtype: Any = float, count: int = -1, *, offset: int = 0) -> Any:
    size = np.dtype(dtype).itemsize
    with opened(file, "rb") as stream:
        stream.read(offset)
        data = stream.read(count * size if count >= 0 else -1)
    return np.frombuffer(bytearray(data), dtype, len(data) // size)


def _tofile(a: ndarray, file: Any) -> None:
    with opened(file, "wb") as stream:
        stream.write(a.tobytes())
