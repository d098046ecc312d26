"""Has Keras 2 save models: that of TensorFlow 1.14, or the package tf_keras. Usage: keras2_files.py FOLDER"""

import json
import sys
from pathlib import Path

import numpy as np
import tensorflow as tf
from google.protobuf.json_format import MessageToDict

IS_EARLY = tf.__version__.startswith("1.")
if IS_EARLY:
    from tensorflow import keras
    from tensorflow.python.keras.engine.base_layer import TensorFlowOpLayer
else:
    import tf_keras as keras

layers = keras.layers
RANDOM = np.random.RandomState(1)


def op_layer_config(self):
    """Version 1.14 cannot save these layers under Python 3. This is the form that later versions write."""
    constants = {index: np.asarray(value).tolist() for index, value in self.constants.items()}
    return dict(
        layers.Layer.get_config(self),
        node_def=MessageToDict(self.node_def),
        constants=constants,
    )


if IS_EARLY:
    TensorFlowOpLayer.get_config = op_layer_config


def floats(*shape):
    return RANDOM.uniform(-1, 1, shape).astype("float32")


def pictures():
    """A frozen nested model, and TensorFlow's own functions between layers."""
    base = keras.Sequential(name="base")
    base.add(layers.Conv2D(2, 2, input_shape=(6, 6, 2), kernel_regularizer=keras.regularizers.l2(0.1)))
    base.add(layers.BatchNormalization())
    base.add(layers.LeakyReLU(0.1))
    base.add(layers.DepthwiseConv2D(2))
    base.add(layers.SeparableConv2D(2, 2, padding="same"))
    base.layers[0].trainable = False
    image = keras.Input([6, 6, 2])
    x = layers.Conv2DTranspose(2, 2, name="inner")(base(image))
    x = tf.concat([tf.nn.relu(x) * 2.0 + 1.0, x], -1)
    x = tf.reduce_mean(x[:, 1:], [1, 2])
    return (
        "pictures",
        keras.Model(image, layers.Dense(2, "softmax")(x)),
        [floats(1, 6, 6, 2)],
    )


def sequences():
    """Keras 2's hard sigmoid, which is its default for gates, and initial states among the inputs."""
    words = keras.Input([4])
    x = layers.Embedding(5, 3, input_length=4)(words)
    _, *states = layers.LSTM(2, return_state=True)(x)
    x = layers.LSTM(2, return_sequences=True)(x, initial_state=states)
    x = layers.TimeDistributed(layers.Dense(2), name="inner")(x)
    x = layers.Bidirectional(layers.GRU(2))(x)
    return "sequences", keras.Model(words, x), [np.array([[1, 4, 2, 0]], "float32")]


def operators():
    """From version 2.4, TensorFlow's functions are saved by their names, with tensors among their keywords."""
    steps = keras.Input([4, 6])
    x = layers.MultiHeadAttention(2, 2)(steps, steps[:, ::2])
    x = layers.LayerNormalization(name="inner")(1.0 - x + steps)
    first, second = tf.split(x, 2, axis=-1)
    x = tf.reshape(tf.matmul(first, second, transpose_b=True), [tf.shape(x)[0], -1]) / 3
    x = tf.cast(tf.clip_by_value(x, -1, 1)[..., None, 1:], tf.float32)
    return "operators", keras.Model(steps, tf.nn.softmax(x)), [floats(2, 4, 6)]


def trained(optimizer):
    model = keras.Sequential([layers.Dense(3, "tanh", input_dim=3, name="inner"), layers.Dense(2)])
    model.compile(optimizer, "mse", metrics=["accuracy"])
    x = floats(4, 3)
    model.train_on_batch(x, x[:, :2])
    return "trained-" + optimizer, model, [x]


def described(value):
    return {
        "shape": value.shape,
        "dtype": value.dtype.name,
        "values": value.ravel().tolist(),
    }


MODELS = [pictures(), sequences(), *map(trained, ["adam", "rmsprop", "sgd"])] + ([] if IS_EARLY else [operators()])

for name, model, inputs in MODELS:
    keras.backend.batch_set_value(
        [
            (
                weight,
                floats(*weight.shape.as_list()) + 1.5 * ("variance" in weight.name),
            )
            for weight in model.weights
        ]
    )
    folder = Path(sys.argv[1]) / (("keras2-early-" if IS_EARLY else "keras2-late-") + name)
    folder.mkdir(parents=True, exist_ok=True)
    model.save(str(folder / "model.h5"))
    # Keras 2 cannot put an ellipsis in a .keras file.
    if not IS_EARLY and name != "operators":
        model.save(str(folder / "model.keras"))
    model.save_weights(str(folder / "weights.h5"))
    case = {
        "inputs": [described(x) for x in inputs],
        "output": described(model.predict(inputs)),
        "inner": "inner",
        "innerOutput": described(keras.Model(model.inputs, model.get_layer("inner").output).predict(inputs)),
    }
    if name.startswith("trained"):
        model.train_on_batch(inputs[0], inputs[0][:, :2])
        case["afterStep"] = described(model.predict(inputs))
    (folder / "case.json").write_text(json.dumps(case))
