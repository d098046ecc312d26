"""`tf.contrib.layers`: other names and defaults for `tf.layers`, whose variables are `kernel` and `bias`."""

from collections.abc import Callable
from typing import Any

from .. import modules
from .arg_scopes import add_arg_scope

__all__ = ["avg_pool2d", "batch_norm", "conv2d", "convolution2d", "dropout", "flatten", "fully_connected", "linear"]
__all__ += ["max_pool2d", "one_hot_encoding", "repeat", "softmax", "stack"]

_v1 = modules.version_2().compat.v1

_RENAMED = {
    "biases_initializer": "bias_initializer",
    "biases_regularizer": "bias_regularizer",
    "rate": "dilation_rate",
    "scope": "name",
    "weights_initializer": "kernel_initializer",
    "weights_regularizer": "kernel_regularizer",
}


def _weighted(
    layer: Any,
    args: list[Any],
    activation_fn: Any = _v1.nn.relu,
    normalizer_fn: Any = None,
    normalizer_params: Any = None,
    **options: Any,
) -> Any:
    use_bias = not normalizer_fn and options.get("biases_initializer", True) is not None
    outputs = layer(*args, use_bias=use_bias, **{_RENAMED.get(key, key): value for key, value in options.items()})
    if normalizer_fn:
        with _v1.variable_scope(options.get("scope") or _v1.get_variable_scope(), reuse=options.get("reuse")):
            outputs = normalizer_fn(outputs, **(normalizer_params or {}))
    return activation_fn(outputs) if activation_fn else outputs


@add_arg_scope
def fully_connected(inputs: Any, num_outputs: int, activation_fn: Any = _v1.nn.relu, **options: Any) -> Any:
    return _weighted(_v1.layers.dense, [inputs, num_outputs], activation_fn, **options)


def linear(inputs: Any, num_outputs: int, **options: Any) -> Any:
    return fully_connected(inputs, num_outputs, activation_fn=None, **options)


@add_arg_scope
def conv2d(
    inputs: Any, num_outputs: int, kernel_size: Any, stride: Any = 1, padding: str = "SAME", **options: Any
) -> Any:
    return _weighted(_v1.layers.conv2d, [inputs, num_outputs, kernel_size, stride, padding.lower()], **options)


convolution2d = conv2d


def _pooling(layer: Any) -> Callable[..., Any]:
    def pool(inputs: Any, kernel_size: Any, stride: Any = 2, padding: str = "VALID", scope: str | None = None) -> Any:
        return layer(inputs, kernel_size, stride, padding.lower(), name=scope)

    return add_arg_scope(pool)


max_pool2d = _pooling(_v1.layers.max_pooling2d)
avg_pool2d = _pooling(_v1.layers.average_pooling2d)


@add_arg_scope
def flatten(inputs: Any, scope: str = "Flatten") -> Any:
    with _v1.name_scope(scope):
        return _v1.layers.flatten(inputs)


@add_arg_scope
def dropout(
    inputs: Any,
    keep_prob: Any = 0.5,
    noise_shape: Any = None,
    is_training: Any = True,
    scope: Any = None,
    seed: Any = None,
) -> Any:
    return _v1.layers.dropout(inputs, 1 - keep_prob, noise_shape, seed, is_training, scope)


@add_arg_scope
def batch_norm(
    inputs: Any,
    decay: float = 0.999,
    center: bool = True,
    scale: bool = False,
    epsilon: float = 0.001,
    activation_fn: Any = None,
    *,
    is_training: Any = True,
    updates_collections: Any = "update_ops",
    scope: str | None = None,
    **options: Any,
) -> Any:
    earlier = len(_v1.get_collection("update_ops"))
    outputs = _v1.layers.batch_normalization(
        inputs, -1, decay, epsilon, center, scale, training=is_training, name=scope, **options
    )
    if updates_collections is None:
        with _v1.control_dependencies(_v1.get_collection("update_ops")[earlier:]):
            outputs = _v1.identity(outputs)
    return activation_fn(outputs) if activation_fn else outputs


def softmax(logits: Any, scope: str | None = None) -> Any:
    return _v1.nn.softmax(logits, name=scope)


def one_hot_encoding(
    labels: Any, num_classes: int, on_value: Any = 1.0, off_value: Any = 0.0, scope: Any = None
) -> Any:
    return _v1.one_hot(labels, num_classes, on_value, off_value, name=scope)


def stack(inputs: Any, layer: Any, stack_args: list[Any], scope: str | None = None, **options: Any) -> Any:
    """Applies the layer once for each of `stack_args`."""
    with _v1.variable_scope(scope, "Stack"):
        for number, args in enumerate(stack_args, 1):
            args = args if isinstance(args, list | tuple) else [args]
            inputs = layer(inputs, *args, scope=f"{scope or layer.__name__}_{number}", **options)
    return inputs


def repeat(inputs: Any, repetitions: int, layer: Any, *args: Any, **options: Any) -> Any:
    return stack(inputs, layer, [args] * repetitions, **options)
