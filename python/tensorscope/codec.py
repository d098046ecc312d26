"""Values cross as JSON, in which every object is tagged by its key `$`. js/python/codec.ts is the other half."""

import json
import math
import sys
from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping, ValuesView
from functools import cache
from typing import Any

from . import arrays, errors, host
from .spelling import snake_case

_LARGEST_EXACT = 2**53
_DTYPES_OF_TYPES = {float: "float32", int: "int32", bool: "bool", str: "string", complex: "complex128"}

guests: dict[int, Any] = {}
"""The Python objects that JavaScript holds, by their ids."""

decoders: dict[str, Callable[[dict[str, Any]], Any]] = {}
"""By tag. The modules that define objects add theirs."""


def _encode_float(value: float, as_tensor: bool) -> Any:
    if not math.isfinite(value):
        return {"$": "number", "value": json.dumps(value)}
    return {"$": "float", "value": value} if as_tensor and value.is_integer() else value


def _encode_numpy(value: Any, as_tensor: bool) -> Any:
    array = arrays.numpy().asarray(value)
    if not array.shape and not as_tensor:
        return encode(array.item())
    if array.dtype.kind not in "OSU":
        return arrays.sent_numbers(array)
    items = array.reshape(-1).tolist()
    if all(isinstance(item, str | bytes) for item in items):
        return {"$": "strings", "shape": list(array.shape), "items": [encode(item) for item in items]}
    return encode(array.tolist(), as_tensor)


def _dtype_name(value: Any) -> str | None:
    """For what Python and NumPy use as dtypes."""
    if isinstance(value, type) and value in _DTYPES_OF_TYPES:
        return _DTYPES_OF_TYPES[value]
    np = sys.modules.get("numpy")
    if np and (isinstance(value, np.dtype) or (isinstance(value, type) and issubclass(value, np.generic))):
        dtype = np.dtype(value)
        return "string" if dtype.kind in "OSU" else str(dtype.name)
    return None


def encode_guest(value: Any) -> dict[str, Any]:
    guests[id(value)] = value
    if callable(value):
        return {"$": "function", "id": id(value), "name": getattr(value, "__name__", "function")}
    return {"$": "guest", "id": id(value), "name": type(value).__name__}


def encode(value: Any, as_tensor: bool = False) -> Any:
    """With `as_tensor`, whole floats and NumPy's scalars keep their kind. Elsewhere they are plain numbers."""
    kind = type(value)
    if value is None or kind is bool or kind is str:
        return value
    if kind is int:
        return value if abs(value) <= _LARGEST_EXACT else {"$": "bigint", "value": str(value)}
    if kind is float:
        return _encode_float(value, as_tensor)
    if hasattr(kind, "_for_javascript"):
        return encode(value._for_javascript(), as_tensor)
    if isinstance(value, host.Handle):
        return {"$": "object", "handle": value._handle}
    if isinstance(value, list | range | ValuesView):
        return [encode(item, as_tensor) for item in value]
    if isinstance(value, tuple):
        items = [encode(item, as_tensor) for item in value]
        return {"$": "tuple", "items": items, "fields": getattr(value, "_fields", ())}
    if isinstance(value, Mapping):
        return {"$": "dict", "items": [[encode(key), encode(item, as_tensor)] for key, item in value.items()]}
    if arrays.is_numpy(value):
        return _encode_numpy(value, as_tensor)
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, complex):
        return arrays.sent_numbers(arrays.numpy().asarray(value))
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, zip | map):
        return [encode(item, as_tensor) for item in value]
    return _dtype_name(value) or encode_guest(value)


@cache
def _tuple_class(fields: tuple[str, ...]) -> Callable[[Iterable[Any]], tuple[Any, ...]]:
    return namedtuple("Result", map(snake_case, fields))._make if fields else tuple


def _raise(exception: BaseException) -> None:
    raise exception


decoders |= {
    "float": lambda tagged: float(tagged["value"]),
    "int": lambda tagged: int(tagged["value"]),
    "tuple": lambda tagged: _tuple_class(tuple(tagged["fields"]))(tagged["items"]),
    "dict": lambda tagged: dict(tagged["items"]),
    "array": lambda tagged: arrays.received_numbers(tagged["dtype"], tagged["shape"], tagged["blob"], tagged["size"]),
    "strings": lambda tagged: arrays.received_strings(tagged["shape"], tagged["items"]),
    "guest": lambda tagged: guests[tagged["id"]],
    "error": lambda tagged: _raise(errors.exception_for(tagged["kind"], tagged["message"])),
    "raised": lambda tagged: _raise(tagged["exception"]),
}

_decoder = json.JSONDecoder(object_hook=lambda tagged: decoders[tagged["$"]](tagged))
dumps = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode


def decode(answer: host.Answer) -> Any:
    """Raises what JavaScript threw."""
    if isinstance(answer, int):
        return decoders["eager"]({"handle": answer})
    return _decoder.raw_decode(answer)[0]
