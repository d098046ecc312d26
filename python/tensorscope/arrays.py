"""To and from NumPy's arrays, through its public API alone: it may be the real one or the built-in one."""

import sys
from typing import Any

from . import host

# JavaScript holds the 16-bit floats as 32-bit ones.
_STORED_AS = {"float16": "float32", "bfloat16": "float32"}


def numpy() -> Any:
    """Imported when first needed, since many programs do without."""
    import numpy

    return numpy


def is_numpy(value: object) -> bool:
    module = sys.modules.get("numpy")
    return module is not None and isinstance(value, module.ndarray | module.generic)


def received_numbers(dtype: str, shape: list[int], blob: int, size: int) -> Any:
    data = bytearray(size)
    host.receive_blob(blob, data)
    array = numpy().frombuffer(data, _STORED_AS.get(dtype, dtype)).reshape(shape)
    if dtype == "float16":
        array = array.astype(dtype)
    return array if shape else array[()]


def received_strings(shape: list[int], items: list[str]) -> Any:
    return of_bytes(shape, [item.encode() for item in items])


def of_bytes(shape: list[Any], items: list[bytes]) -> Any:
    return numpy().array(items, dtype=object).reshape(shape) if shape else items[0]


def sent_numbers(array: Any) -> dict[str, Any]:
    dtype = array.dtype.name
    data = (array.astype(_STORED_AS[dtype]) if dtype in _STORED_AS else array).tobytes()
    return {"$": "array", "dtype": dtype, "shape": list(array.shape), "blob": host.send_blob(data)}
