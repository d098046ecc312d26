"""The models that keras_files.py saves: each is a name, a model and its inputs."""

import importlib
from collections import Counter
from pathlib import Path

import keras
import numpy as np
from keras import layers
from keras_recorder import KerasRecorder, Masked

RANDOM = np.random.default_rng(1)


def floats(*shape):
    return RANDOM.uniform(-1, 1, shape).astype("float32")


class Wrapping(KerasRecorder):
    """Puts the first few layers of each class in keras_cases/ inside a model."""

    def __init__(self, models, per_class):
        super().__init__()
        self.models, self.per_class, self.counts = models, per_class, Counter()

    def layer(self, layer, *args, **kwargs):
        kind = type(layer).__name__
        given = keras.tree.flatten((args, kwargs))
        arrays = [x for x in given if isinstance(x, (np.ndarray, Masked))]
        is_plain = arrays and all(isinstance(x, np.ndarray) and x.ndim and x.dtype != "float16" for x in arrays)
        if (
            not is_plain
            or "training" in kwargs
            or (self.counts[kind] >= self.per_class and not isinstance(layer, keras.Model))
            or not self.options.get("symbolic", True)
        ):
            return
        inputs = []

        def symbol(x):
            if not isinstance(x, np.ndarray):
                return x
            inputs.append(keras.Input(batch_shape=x.shape, dtype=x.dtype.name, name=f"in{len(inputs)}"))
            return inputs[-1]

        args, kwargs = keras.tree.map_structure(symbol, (args, kwargs))
        outputs = keras.tree.flatten(layer(*args, **kwargs))
        model = keras.Model(inputs, layers.Identity(name="last")(outputs[0]))
        self.counts[kind] += 1
        self.models.append((f"{kind}-{self.counts[kind]}", model, arrays))

    def call(self, *args):
        pass

    def summary(self, *args, **options):
        pass


def layer_models(per_class):
    models = []
    recorder = Wrapping(models, per_class)
    for path in sorted((Path(__file__).parent / "keras_cases").glob("*.py")):
        importlib.import_module(f"keras_cases.{path.stem}").cases(recorder)
    missed = [
        (layers.BatchNormalization(), (2, 3)),
        (layers.LeakyReLU(0.1), (2, 3)),
        (layers.Dropout(0.5), (2, 3)), (layers.AlphaDropout(0.5), (2, 3)), (layers.GaussianDropout(0.5), (2, 3)),
        (layers.GaussianNoise(0.5), (2, 3)), (layers.SpatialDropout1D(0.5), (2, 3, 2)),
        (layers.SpatialDropout2D(0.5), (2, 3, 3, 2)), (layers.SpatialDropout3D(0.5), (2, 2, 2, 2, 2)),
        (layers.RandomFlip(), (1, 4, 4, 3)), (layers.RandomRotation(0.1), (1, 4, 4, 3)),
        (layers.RandomZoom(0.1), (1, 4, 4, 3)), (layers.RandomTranslation(0.1, 0.1), (1, 4, 4, 3)),
        (layers.RandomCrop(2, 2), (1, 4, 4, 3)), (layers.RandomContrast(0.1), (1, 4, 4, 3)),
        (layers.RandomBrightness(0.1), (1, 4, 4, 3)), (layers.Discretization([-0.5, 0.0, 0.5]), (2, 3)),
    ]  # fmt: skip
    recorder.per_class = 99
    for layer, shape in missed:
        recorder.layer(layer, floats(*shape))
    for cell in (
        layers.SimpleRNNCell(2),
        layers.GRUCell(2),
        [layers.LSTMCell(2), layers.LSTMCell(3)],
    ):
        recorder.layer(layers.RNN(cell), floats(2, 3, 2))
    recorder.layer(layers.MultiHeadAttention(2, 2, use_gate=True), floats(1, 3, 4), floats(1, 2, 4))
    recorder.layer(layers.LSTM(2, stateful=True), floats(2, 3, 2))
    whole = np.array([[1, 2], [3, 0]], "int64")
    for layer in (
        layers.CategoryEncoding(4),
        layers.Hashing(3),
        layers.IntegerLookup(vocabulary=[3, 1]),
    ):
        recorder.layer(layer, whole)
    return models


def text_models():
    texts = np.array([["the cat sat"], ["a dog sat down"], ["the dog"]], object)
    for name, layer in [
        ("adapted-int", layers.TextVectorization(output_sequence_length=4)),
        ("adapted-tf-idf", layers.TextVectorization(output_mode="tf_idf")),
        ("adapted-lookup", layers.StringLookup(output_mode="one_hot")),
    ]:
        layer.adapt(texts[:2].tolist())
        yield (
            name,
            keras.Sequential([keras.Input([1], dtype="string"), layer, layers.Dense(2)]),
            [texts],
        )


def tangled():
    """Nested, partly frozen and shared layers, operators, states and two outputs."""
    shared = layers.Dense(3, name="shared")
    base = keras.Sequential(
        [keras.Input([3]), layers.Dense(3), layers.BatchNormalization(), shared],
        name="base",
    )
    base.layers[0].trainable = False
    steps, extra = keras.Input([4, 2], name="steps"), keras.Input([3], name="extra")
    state = shared(base(extra))
    sequence = layers.GRU(3, return_sequences=True, name="gru")(steps, initial_state=state)
    sequence = layers.MultiHeadAttention(2, 2, name="attention")(sequence, sequence)
    pooled = layers.Bidirectional(layers.LSTM(2), name="both")(sequence)
    model = keras.Model([steps, extra], [layers.Dense(1, name="score")(pooled), state])
    return "tangled", model, [floats(2, 4, 2), floats(2, 3)]


class Block(layers.Layer):
    def build(self, shape):
        self.gain = self.add_weight((3,), name="gain")
        self.inner_dense = layers.Dense(3)
        self.inner_dense.build(shape)

    def call(self, x):
        return self.inner_dense(x) * self.gain


class Net(keras.Model):
    def __init__(self, **options):
        super().__init__(**options)
        self.block, self.stack, self.top = Block(), [layers.Dense(2), layers.Dense(2)], layers.Dense(1)

    def call(self, x):
        return self.top(self.stack[1](self.stack[0](self.block(x))))


CUSTOM_OBJECTS = {"Block": Block, "Net": Net, "twice": lambda x: 2 * x}


def custom():
    """tests/support/keras-files.mjs has the same custom objects."""
    stack = [keras.Input([2]), Block(), layers.Lambda(lambda x: 2 * x, name="twice"), Net()]
    return "custom", keras.Sequential(stack), [floats(2, 2)]


def trained(optimizer):
    model = keras.Sequential(
        [
            keras.Input([3]),
            layers.Dense(3, "tanh", name="hidden"),
            layers.Dense(2, name="out"),
        ]
    )
    model.compile(optimizer, "mse", metrics=["mae"])
    x = floats(4, 3)
    model.train_on_batch(x, x[:, :2])
    return f"trained-{optimizer}", model, [x]


def applications():
    for name in "MobileNetV2", "EfficientNetB0", "ResNet50":
        model = getattr(keras.applications, name)(weights=None)
        x = floats(2, 224, 224, 3) * (100 if name == "EfficientNetB0" else 1)
        # With random weights, the signal fades unless batch normalization has seen a batch.
        for layer in model.layers:
            if isinstance(layer, layers.BatchNormalization):
                layer.momentum = 0.0
        model(x, training=True)
        yield name, model, [x[:1]]
