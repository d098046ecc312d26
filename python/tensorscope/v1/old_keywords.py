"""Keywords of version 1.14 that the library knows by their later names."""

from collections.abc import Callable
from typing import Any

from ..objects import library
from ..spelling import camel_case

_SHARDING = {"partition_strategy": None}

# By module and function. One that becomes None is dropped: it says how a table is split over machines.
_RENAMED: dict[str, dict[str, Any]] = {
    "compat.v1": {
        "cond": {"fn1": "true_fn", "fn2": "false_fn"},
        "sparse_concat": {"concat_dim": "axis", "expand_nonconcat_dims": "expand_nonconcat_dim"},
        "sparse_split": {"split_dim": "axis"},
        "string_to_number": {"string_tensor": "input"},
    },
    "compat.v1.image": {"crop_and_resize": {"box_ind": "box_indices"}},
    "compat.v1.losses": {"cosine_distance": {"dim": "axis"}},
    "compat.v1.nn": {
        "nce_loss": _SHARDING,
        "sampled_softmax_loss": _SHARDING,
        "weighted_cross_entropy_with_logits": {"targets": "labels"},
    },
    "compat.v1.summary": {
        "histogram": {"values": "data"},
        **{name: {"tensor": "data"} for name in ("image", "scalar", "text")},
    },
}


def _taking(path: str, renamed: dict[str, str | None]) -> Callable[..., Any]:
    function = library(camel_case(path))

    def call(*args: Any, **options: Any) -> Any:
        return function(*args, **{key: value for old, value in options.items() if (key := renamed.get(old, old))})

    call.__name__ = path.rpartition(".")[2]
    return call


def of_module(path: str) -> dict[str, Any]:
    return {name: _taking(f"{path}.{name}", renamed) for name, renamed in _RENAMED.get(path, {}).items()}
