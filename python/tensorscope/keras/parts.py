"""Subclasses of losses, metrics, optimizers, initializers, regularizers, constraints, schedules and datasets."""

from typing import Any

from .. import dtypes
from ..objects import extends
from .subclasses import Subclassable, call_override, overrides, parameters_of, subclassing


@extends("Regularizer")
@extends("Constraint")
@extends("LearningRateSchedule")
class _Called:
    """A subclass in Python writes `__call__`, where one in JavaScript writes `call`."""

    @classmethod
    def _is_hooked(cls, name: str) -> bool:
        return overrides(cls, "__call__" if name == "call" else name)

    def _on_call(self, *args: Any) -> Any:
        return call_override(self, "__call__", *args)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if overrides(type(self), "__call__"):
            return subclassing("callInherited", self, "call", *args, *kwargs.values())
        return super().__call__(*args, **kwargs)  # type: ignore[misc]


@extends("Initializer")
class _Initializer:
    _is_hooked = vars(_Called)["_is_hooked"]

    def _on_call(self, shape: list[int], dtype: str) -> Any:
        return call_override(self, "__call__", tuple(shape), dtype=dtype)

    def __call__(self, shape: Any, dtype: Any = None) -> Any:
        if overrides(type(self), "__call__"):
            return subclassing("callInherited", self, "call", shape, dtype or dtypes.named("float32"))
        return super().__call__(shape, dtype)  # type: ignore[misc]


@extends("Loss")
class _Loss:
    @classmethod
    def _is_hooked(cls, name: str) -> bool:
        return overrides(cls, name) or (name == "call" and overrides(cls, "__call__"))

    def _on_call(self, y_true: Any, y_pred: Any) -> Any:
        return call_override(self, "call" if overrides(type(self), "call") else "__call__", y_true, y_pred)


@extends("Metric")
class _Metric:
    update_state: Any
    result: Any
    _on_tracked_children = Subclassable._tracked_children

    @classmethod
    def _overridable(cls) -> tuple[str, ...]:
        return ("get_config", "result", "reset_state")

    def _on_update_state(self, y_true: Any, y_pred: Any = None, sample_weight: Any = None) -> None:
        is_weighted = sample_weight is not None or "sample_weight" in parameters_of(self, "update_state")
        call_override(self, "update_state", y_true, y_pred, **({"sample_weight": sample_weight} if is_weighted else {}))

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        self.update_state(*args, **kwargs)
        return self.result()


@extends("Optimizer")
class _Optimizer:
    @classmethod
    def _overridable(cls) -> tuple[str, ...]:
        return ("get_config", "build", "update_step")


@extends("PyDataset")
class _PyDataset(Subclassable):
    def __init__(self, workers: int = 1, use_multiprocessing: bool = False, max_queue_size: int = 10) -> None:
        """Batches are always read one at a time."""
        super().__init__()

    @classmethod
    def _overridable(cls) -> tuple[str, ...]:
        return ("on_epoch_begin", "on_epoch_end")

    @classmethod
    def _readable(cls) -> tuple[str, ...]:
        return ("num_batches",)

    @classmethod
    def _is_hooked(cls, name: str) -> bool:
        return name == "get_item"

    @property
    def num_batches(self) -> int | None:
        return len(self) if hasattr(self, "__len__") else None

    def _on_get_item(self, index: int) -> Any:
        return call_override(self, "__getitem__", index)
