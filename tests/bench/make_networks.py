"""Writes the networks of the benchmark's "networks" set, with real TensorFlow.

Usage: python make_networks.py FOLDER [NAME...]

Each is saved with the same seeded weights as NAME.tflite, NAME.keras, a SavedModel NAME/ and a frozen graph NAME.pb.
"""

import sys
from pathlib import Path

import keras
import numpy as np
import tensorflow as tf
from keras import applications, layers
from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2


def encoder(blocks=4, tokens=128, width=256, heads=4):
    x = inputs = keras.Input((tokens, width))
    for _ in range(blocks):
        x = layers.LayerNormalization()(x + layers.MultiHeadAttention(heads, width // heads)(x, x))
        x = layers.LayerNormalization()(x + layers.Dense(width)(layers.Dense(4 * width, "gelu")(x)))
    return keras.Model(inputs, x)


# How each is made, and the range of its input. rows/networks.mjs feeds the same ranges.
NORMALISED, PIXELS = (-2, 2), (0, 256)
IMAGES = {"weights": None, "input_shape": (224, 224, 3)}
NETWORKS = {
    "MobileNetV2": (lambda: applications.MobileNetV2(**IMAGES), NORMALISED),
    "EfficientNetB0": (lambda: applications.EfficientNetB0(**IMAGES), PIXELS),
    "encoder": (encoder, NORMALISED),
    "MobileNetV3Large": (lambda: applications.MobileNetV3Large(**IMAGES), PIXELS),
    "ResNet50": (lambda: applications.ResNet50(**IMAGES), NORMALISED),
}


def make_realistic(model, bounds):
    """With new batch norms a network fades into the denormals, and zero biases could be optimised away."""
    random = np.random.default_rng(0)
    for weight in model.weights:
        if weight.name in ("bias", "beta"):
            weight.assign(random.normal(0, 0.2, weight.shape))
        if weight.name == "gamma":
            weight.assign(random.uniform(0.5, 1, weight.shape))
    for layer in model.layers:
        if isinstance(layer, layers.BatchNormalization):
            layer.momentum = 0
    model(random.uniform(*bounds, (2, *model.input_shape[1:])).astype("float32"), training=True)


def save(model, path):
    # A fixed batch size lets LiteRT give every op to XNNPACK.
    spec = tf.TensorSpec((1, *model.input_shape[1:]), name="input")
    function = tf.function(lambda x: model(x), autograph=False)
    frozen = convert_variables_to_constants_v2(function.get_concrete_function(spec))
    model.save(path.with_suffix(".keras"))
    model.export(str(path), verbose=False)
    path.with_suffix(".pb").write_bytes(frozen.graph.as_graph_def().SerializeToString())
    path.with_suffix(".tflite").write_bytes(tf.lite.TFLiteConverter.from_concrete_functions([frozen]).convert())


def main(folder, *names):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name in names or NETWORKS:
        build, bounds = NETWORKS[name]
        keras.utils.set_random_seed(0)
        model = build()
        make_realistic(model, bounds)
        save(model, Path(folder, name))


if __name__ == "__main__":
    main(*sys.argv[1:])
