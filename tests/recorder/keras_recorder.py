"""What a list of Keras cases calls. tests/support/keras.mjs replays what it records."""

import copy
from dataclasses import dataclass

import keras
import numpy as np
import tensorflow as tf
from encoding import encode_argument, encode_result, noise, to_tensor
from keras.src.backend import get_keras_mask, set_keras_mask
from recorder import Recorder


@dataclass
class Masked:
    """An input that arrives with a mask, as from an Embedding."""

    values: np.ndarray
    mask: np.ndarray


def encode_input(value):
    if isinstance(value, Masked):
        return {"masked": [encode_argument(value.values), encode_argument(value.mask)]}
    if isinstance(value, (list, tuple)):
        return [encode_input(item) for item in value]
    if isinstance(value, dict):
        return {"dict": {key: encode_input(value[key]) for key in sorted(value)}}
    return encode_argument(value)


def to_input(value):
    if isinstance(value, Masked):
        tensor = to_tensor(value.values)
        set_keras_mask(tensor, to_tensor(value.mask))
        return tensor
    return to_tensor(value) if isinstance(value, np.ndarray) else value


def to_symbol(value):
    if not isinstance(value, tf.Tensor):
        return value
    return keras.KerasTensor((None, *value.shape[1:]), value.dtype.name)


def is_float(value):
    return isinstance(value, tf.Tensor) and value.dtype.is_floating


def weighted_sum(outputs):
    """A scalar to differentiate, to which each element adds a different share."""
    terms = [y * to_tensor(noise(y.shape, y.dtype, i, -1, 1)) for i, y in enumerate(filter(is_float, outputs))]
    return sum((tf.cast(tf.reduce_sum(term), tf.float32) for term in terms), tf.zeros([]))


class KerasRecorder(Recorder):
    """Inputs come from `floats`, `ints`, `bools`, `array` and `masked`."""

    masked = Masked

    def __init__(self):
        super().__init__()
        self.options = {}

    def using(self, **options):
        """Options: `tolerance`; `floor`; `keep_weights`, for the layer's own; `symbolic=False`; `gradients=False`."""
        other = copy.copy(self)
        other.options = {**self.options, **options}
        return other

    def layer(self, layer, *args, **kwargs):
        """A layer or model, from its config and the same weights: outputs, masks, gradients, losses and shapes."""
        case = {"layer": keras.saving.serialize_keras_object(layer), **self.options}
        case |= {"args": encode_input(args), "kwargs": {key: encode_input(kwargs[key]) for key in sorted(kwargs)}}
        given = (args, kwargs)
        args, kwargs = tf.nest.map_structure(to_input, given)
        layer(*args, **{key: value for key, value in kwargs.items() if key != "training"})
        args, kwargs = tf.nest.map_structure(to_input, given)  # attention takes the masks off its inputs
        case["weights"] = [self._set_weight(weight) for weight in layer.weights]

        sources = [x for x in tf.nest.flatten((args, kwargs)) if is_float(x)]
        with tf.GradientTape() as tape:
            tape.watch(sources)
            outputs = tf.nest.flatten(layer(*args, **kwargs))
            losses = layer.losses
            target = weighted_sum(outputs + losses)
        case["outputs"] = encode_result(outputs)
        case["masks"] = encode_result([get_keras_mask(y) for y in outputs])
        case["losses"] = encode_result(losses)
        case["statistics"] = encode_result([weight.value for weight in layer.non_trainable_weights])
        if self.options.get("gradients", True):
            sources += [weight.value for weight in layer.trainable_weights]
            case["gradients"] = encode_result(tape.gradient(target, sources, unconnected_gradients="zero"))
        if self.options.get("symbolic", True):
            args, kwargs = tf.nest.map_structure(to_symbol, (args, kwargs))
            case["symbolic"] = [list(y.shape) for y in tf.nest.flatten(layer(*args, **kwargs))]
        self.cases.append(case)

    def call(self, instance, *args):
        """Anything else that has a config and is called, such as an initializer, a regularizer or a constraint."""
        result = instance(*tf.nest.map_structure(to_input, args))
        config = keras.saving.serialize_keras_object(instance)
        self.cases.append(
            {"object": config, "args": encode_input(args), "result": encode_result(result), **self.options}
        )

    def summary(self, model, **options):
        """What `summary` prints for a model that is made from this one's config."""
        printed = []
        model.summary(print_fn=printed.append, **options)
        self.cases.append({"model": keras.saving.serialize_keras_object(model), "kwargs": options, "text": printed[0]})

    def _set_weight(self, weight):
        value = weight.numpy()
        if "float" in weight.dtype and not self.options.get("keep_weights"):
            low, high = (0.5, 1.5) if "variance" in weight.name else (-0.7, 0.7)
            value = self.floats(weight.shape, weight.dtype, low, high)
            weight.assign(np.asarray(value))
        return {"name": weight.name, "value": encode_argument(value)}
