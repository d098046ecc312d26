"""Values cross as JSON, in which every object is tagged by its key `$`. js/python/codec.ts is the other half."""

import json
import math
import os
import sys
from collections import deque, namedtuple
from collections.abc import Callable, Iterable, Iterator, KeysView, Mapping, ValuesView
from itertools import islice
from typing import Any

from . import arrays, errors, host
from .spelling import snake_case

_LARGEST_EXACT = 2**53
_DTYPES_OF_TYPES = {float: "float32", int: "int32", bool: "bool", str: "string", complex: "complex128"}

guests: dict[int, Any] = {}
"""The Python objects that JavaScript holds, by their ids."""

_drawn: deque[list[Any]] = deque(maxlen=2)
"""The items of the latest iterators. Nothing else may hold them until JavaScript has read their handles."""

decoders: dict[str, Callable[[dict[str, Any]], Any]] = {}
"""By tag. The modules that define objects add theirs."""

eager_class: type[Any] = object
"""Set by tensors.py. Every op gives one of these, so `decode` makes them itself."""
_new, _set = object.__new__, object.__setattr__


def _encode_float(value: float, as_tensor: bool) -> Any:
    if not math.isfinite(value):
        return {"$": "number", "value": json.dumps(value)}
    return {"$": "float", "value": value} if as_tensor and value.is_integer() else value


def _encode_strings(shape: list[int], items: list[str | bytes]) -> Any:
    try:
        texts = [item.decode() if isinstance(item, bytes) else str(item) for item in items]
    except UnicodeDecodeError:
        raw = [item if isinstance(item, bytes) else item.encode() for item in items]
        return {"$": "bytes", "shape": shape, "items": [item.decode("latin-1") for item in raw]}
    return {"$": "strings", "shape": shape, "items": texts} if shape else texts[0]


def _encode_numpy(value: Any, as_tensor: bool) -> Any:
    array = arrays.numpy().asarray(value)
    if not array.shape and not as_tensor:
        return encode(array.item())
    if array.dtype.kind not in "OSU":
        return arrays.sent_numbers(array)
    items = array.reshape(-1).tolist()
    if all(isinstance(item, str | bytes) for item in items):
        return _encode_strings(list(array.shape), items)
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
    if isinstance(value, list | range | KeysView | ValuesView | deque):
        return [encode(item, as_tensor) for item in value]
    if isinstance(value, tuple):
        fields = getattr(value, "_fields", ())
        if fields:
            _tuple_makers[fields] = kind._make
        return {"$": "tuple", "items": [encode(item, as_tensor) for item in value], "fields": fields}
    if isinstance(value, Mapping):
        return {"$": "dict", "items": [[encode(key), encode(item, as_tensor)] for key, item in value.items()]}
    if arrays.is_numpy(value):
        return _encode_numpy(value, as_tensor)
    if isinstance(value, bytes):
        return _encode_strings([], [value])
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, complex):
        return arrays.sent_numbers(arrays.numpy().asarray(value))
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, zip | map):
        items = list(value)
        encoded = encode(items, as_tensor)
        _drawn.append(items)
        return encoded
    if isinstance(value, Iterator):
        return {"$": "iterator", "next": encode_guest(lambda: list(islice(value, 1)))}
    if hasattr(kind, "__array__") and not isinstance(value, type):
        return _encode_numpy(value, as_tensor)
    if isinstance(value, type) and hasattr(value, "_javascript_class"):
        return encode(value._javascript_class())
    return _dtype_name(value) or encode_guest(value)


_TUPLE_NAMES = {"values indices": "TopKV2", "y idx": "Unique", "y idx count": "UniqueWithCounts", "q r": "Qr"}
_TUPLE_NAMES |= {"key value": "ReaderReadV2"}

_tuple_makers: dict[tuple[str, ...], Callable[[Iterable[Any]], tuple[Any, ...]]] = {(): tuple}
"""By their fields, so that a program's named tuples come back as its own."""


def _tuple_class(fields: tuple[str, ...]) -> Callable[[Iterable[Any]], tuple[Any, ...]]:
    if fields not in _tuple_makers:
        made: Any = namedtuple(_TUPLE_NAMES.get(" ".join(fields), "Result"), map(snake_case, fields))  # type: ignore[misc]
        _tuple_makers[fields] = made._make
    return _tuple_makers[fields]


def _raise(exception: BaseException) -> None:
    raise exception


decoders |= {
    "eager": lambda tagged: decode(tagged["handle"]),
    "float": lambda tagged: float(tagged["value"]),
    "int": lambda tagged: int(tagged["value"]),
    "tuple": lambda tagged: _tuple_class(tuple(tagged["fields"]))(tagged["items"]),
    "dict": lambda tagged: dict(tagged["items"]),
    "array": lambda tagged: arrays.received_numbers(tagged["dtype"], tagged["shape"], tagged["blob"], tagged["size"]),
    "strings": lambda tagged: arrays.received_strings(tagged["shape"], tagged["items"]),
    "bytes": lambda tagged: arrays.of_bytes(tagged["shape"], [item.encode("latin-1") for item in tagged["items"]]),
    "guest": lambda tagged: guests[tagged["id"]],
    "error": lambda tagged: _raise(errors.exception_for(tagged["kind"], tagged["message"], tagged.get("reason"))),
    "raised": lambda tagged: _raise(tagged["exception"]),
}

_decoder = json.JSONDecoder(object_hook=lambda tagged: decoders[tagged["$"]](tagged))
dumps = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode


def decode(answer: host.Answer) -> Any:
    """Raises what JavaScript threw."""
    if type(answer) is int:
        tensor = _new(eager_class)
        _set(tensor, "_handle", answer)
        return tensor
    return _decoder.raw_decode(str(answer))[0]
