"""Models. Python cannot wait, so training and files use the library's synchronous forms."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from ..objects import attribute, extends
from .callbacks import as_floats
from .layers import as_shapes
from .subclasses import call_override, overrides, parameters_of, subclassing


def _step(name: str) -> Callable[[Any, Any], Any]:
    return lambda self, data: call_override(self, name, tuple(data) if isinstance(data, list) else data)


@extends("Trainer")
class _Trainer:
    _handle: int
    fit_sync: Callable[..., Any]

    @classmethod
    def _readable(cls) -> tuple[str, ...]:
        return ("metrics",) if overrides(cls, "metrics") else ()

    def fit(self, *args: Any, **kwargs: Any) -> Any:
        """Trains it, and gives the `History`."""
        return self.fit_sync(*args, **kwargs)

    @property
    def metrics(self) -> Any:
        return subclassing("inherited", self, "metrics")

    _on_train_step = _step("train_step")
    _on_test_step = _step("test_step")
    _on_predict_step = _step("predict_step")

    def _on_compute_loss(self, x: Any, y: Any, y_pred: Any, sample_weight: Any, training: bool = True) -> Any:
        extra = {"training": training} if "training" in parameters_of(self, "compute_loss") else {}
        return call_override(self, "compute_loss", x=x, y=y, y_pred=y_pred, sample_weight=sample_weight, **extra)

    def _on_compute_metrics(self, x: Any, y: Any, y_pred: Any, sample_weight: Any) -> Any:
        return call_override(self, "compute_metrics", x, y, y_pred, sample_weight=sample_weight)

    def compiled_loss(self, y: Any, y_pred: Any, sample_weight: Any = None, regularization_losses: Any = None) -> Any:
        """Keras 2's spelling of `compute_loss`."""
        return subclassing("callInherited", self, "computeLoss", None, y, y_pred, sample_weight)

    @property
    def compiled_metrics(self) -> SimpleNamespace:
        """Keras 2's way to update the metrics."""

        def update_state(y: Any, y_pred: Any, sample_weight: Any = None) -> None:
            subclassing("callInherited", self, "computeMetrics", None, y, y_pred, sample_weight)

        return SimpleNamespace(update_state=update_state)


def _scoring(name: str) -> Callable[..., Any]:
    return lambda self, *args, **kwargs: as_floats(getattr(super(_Trainer, self), name)(*args, **kwargs))


for _name in ("evaluate", "train_on_batch", "test_on_batch"):
    setattr(_Trainer, _name, _scoring(_name))


@extends("Model")
class _Model:
    _handle: int
    # The library's own use of this name must not take it from subclasses.
    network = None

    input_shape = property(lambda self: as_shapes(attribute(self._handle, "inputShape")))
    output_shape = property(lambda self: as_shapes(attribute(self._handle, "outputShape")))
