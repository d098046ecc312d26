"""The initializers and regularizers of `tf.contrib.layers`."""

from collections.abc import Callable
from typing import Any

from .. import modules

__all__ = ["apply_regularization", "l1_l2_regularizer", "l1_regularizer", "l2_regularizer", "sum_regularizer"]
__all__ += ["variance_scaling_initializer", "xavier_initializer", "xavier_initializer_conv2d"]

type Regularizer = Callable[[Any], Any]

_v1 = modules.version_2().compat.v1

# contrib makes up for the truncation of a normal distribution by 1.3, and `tf.initializers` by this deviation.
_TRUNCATED_DEVIATION = 0.87962566103423978


def variance_scaling_initializer(
    factor: float = 2.0, mode: str = "FAN_IN", uniform: bool = False, seed: int | None = None, dtype: Any = None
) -> Any:
    scale = factor if uniform else factor * 1.3 * _TRUNCATED_DEVIATION**2
    return _v1.variance_scaling_initializer(
        scale, mode.lower(), "uniform" if uniform else "truncated_normal", seed, dtype
    )


def xavier_initializer(uniform: bool = True, seed: int | None = None, dtype: Any = None) -> Any:
    return variance_scaling_initializer(1.0, "FAN_AVG", uniform, seed, dtype)


xavier_initializer_conv2d = xavier_initializer


def _regularizer(name: str, scale: Any, size: Regularizer) -> Regularizer:
    if isinstance(scale, int | float) and scale < 0:
        raise ValueError(f"Setting a scale less than 0 on a regularizer: {scale:g}")

    def penalty(weights: Any) -> Any:
        if isinstance(scale, int | float) and not scale:
            return None
        with _v1.name_scope(name) as scope:
            return _v1.multiply(scale, size(weights), name=scope)

    return penalty


def l1_regularizer(scale: Any, scope: str = "l1_regularizer") -> Regularizer:
    return _regularizer(scope, scale, lambda weights: _v1.reduce_sum(_v1.abs(weights)))


def l2_regularizer(scale: Any, scope: str = "l2_regularizer") -> Regularizer:
    return _regularizer(scope, scale, _v1.nn.l2_loss)


def _total(penalties: list[Any], name: str) -> Any:
    penalties = [penalty for penalty in penalties if penalty is not None]
    return _v1.add_n(penalties, name=name) if penalties else None


def sum_regularizer(regularizer_list: list[Regularizer | None], scope: str = "sum_regularizer") -> Regularizer:
    return lambda weights: _total([penalty(weights) for penalty in regularizer_list if penalty], scope)


def l1_l2_regularizer(scale_l1: Any = 1.0, scale_l2: Any = 1.0, scope: str = "sum_regularizer") -> Regularizer:
    return sum_regularizer([l1_regularizer(scale_l1), l2_regularizer(scale_l2)], scope)


def apply_regularization(regularizer: Regularizer, weights_list: list[Any] | None = None) -> Any:
    weights_list = weights_list or _v1.get_collection("weights")
    if not weights_list:
        raise ValueError("No weights to regularize.")
    total = _total([regularizer(weights) for weights in weights_list], "get_regularization_penalty")
    total = _v1.constant(0.0) if total is None else total
    _v1.add_to_collection(_v1.GraphKeys.REGULARIZATION_LOSSES, total)
    return total
