"""Records real Keras's losses, metrics, schedules, optimizers and `fit` in tests/keras/training.jsonl."""

import json
import os
import warnings
from pathlib import Path

os.environ.update(TF_ENABLE_ONEDNN_OPTS="0", TF_CPP_MIN_LOG_LEVEL="3")

import keras  # reads the settings above
import numpy as np
import tensorflow as tf
from keras import callbacks, layers, losses, metrics, optimizers
from keras.optimizers import schedules
from keras.saving import serialize_keras_object as serialize

random = np.random.RandomState(0)


def floats(*shape, low=0.05, high=0.95):
    return random.uniform(low, high, shape).round(2).astype("float32")


def ints(count, *shape):
    return random.randint(0, count, shape).astype("int32")


def plain(value):
    array = np.asarray(value)
    return np.vectorize(lambda x: float(f"{x:.6g}"))(array).tolist() if array.dtype.kind == "f" else array.tolist()


def labels_for(name):
    if "Sparse" in name:
        return np.array([0, 2, 1, 2])
    if "Categorical" in name or "Score" in name and "R2" not in name:
        return np.eye(3)[[0, 2, 1, 2]]
    is_real = any(word in name for word in ("Error", "Huber", "Cos", "KL", "Poisson", "R2"))
    return floats(4, 3) if is_real else ints(2, 4, 3)


def loss_cases():
    names = """MeanSquaredError MeanAbsoluteError MeanAbsolutePercentageError MeanSquaredLogarithmicError
        CosineSimilarity
        Huber LogCosh Hinge SquaredHinge CategoricalHinge KLDivergence Poisson Dice Tversky"""
    entropies = "Binary BinaryFocal Categorical CategoricalFocal SparseCategorical"
    kinds = [getattr(losses, f"{name}Crossentropy") for name in entropies.split()]
    for loss in [
        *(getattr(losses, name)() for name in names.split()),
        *(kind(from_logits=logits) for kind in kinds for logits in (False, True)),
        *(kind(label_smoothing=0.2) for kind in kinds[:4]),
        *(losses.Huber(0.2, reduction) for reduction in ("sum", None, "mean_with_sample_weight")),
        losses.BinaryFocalCrossentropy(True),
        losses.SparseCategoricalCrossentropy(ignore_class=2),
    ]:
        y, p, weights = labels_for(type(loss).__name__), tf.constant(floats(4, 3)), floats(4)
        with tf.GradientTape() as tape:
            tape.watch(p)
            values = [loss(y, p), loss(y, p, weights)]
        written = serialize(loss)
        written["config"] |= loss._fn_kwargs if isinstance(loss, losses.Huber) else {}  # Keras forgets delta
        yield {"loss": written, "given": [y, p, weights], "values": values, "gradient": tape.gradient(values, p)}


def metric_cases():
    names = """Accuracy BinaryAccuracy CategoricalAccuracy SparseCategoricalAccuracy MeanSquaredError
        RootMeanSquaredError
        MeanAbsoluteError MeanAbsolutePercentageError MeanSquaredLogarithmicError LogCoshError CosineSimilarity Hinge
        SquaredHinge CategoricalHinge KLDivergence Poisson BinaryCrossentropy CategoricalCrossentropy
        SparseCategoricalCrossentropy TruePositives TrueNegatives FalsePositives FalseNegatives Precision Recall AUC
        F1Score R2Score"""
    bounded = "PrecisionAtRecall RecallAtPrecision SensitivityAtSpecificity SpecificityAtSensitivity"
    for metric in [
        *(getattr(metrics, name)() for name in names.split()),
        *(getattr(metrics, name)(0.4) for name in bounded.split()),
        metrics.TopKCategoricalAccuracy(2),
        metrics.SparseTopKCategoricalAccuracy(2),
        metrics.Precision([0.3, 0.6], class_id=1),
        metrics.Recall(top_k=2),
        metrics.AUC(curve="PR"),
        metrics.AUC(20, summation_method="minoring", from_logits=True),
        *(metrics.FBetaScore(average, 2.0, 0.4) for average in ("micro", "macro", "weighted")),
        metrics.R2Score("variance_weighted_average"),
        metrics.BinaryIoU(dtype="float32"),
        metrics.MeanIoU(2, dtype="float32"),
        metrics.IoU(2, [0], dtype="float32"),
    ]:
        name = type(metric).__name__
        weights = floats(4, 3) if "IoU" in name else floats(4) if "Score" in name else floats(4, 1)
        guess = ints if name in ("Accuracy", "MeanIoU", "IoU") else lambda _, *shape: floats(*shape)
        batches = [[labels_for(name), guess(2, 4, 3)], [labels_for(name), guess(2, 4, 3), weights]]
        yield {"metric": serialize(metric), "batches": batches, "values": [np.array(metric(*b)) for b in batches]}


def optimizer_cases():
    steps = [0, 3, 4, 10, 27]
    for schedule in [
        schedules.ExponentialDecay(0.1, 4, 0.5, True),
        schedules.InverseTimeDecay(0.1, 4, 0.5),
        schedules.PiecewiseConstantDecay([3, 9], [1.0, 0.5, 0.1]),
        *(schedules.PolynomialDecay(0.1, 8, power=2.0, cycle=cycle) for cycle in (False, True)),
        schedules.CosineDecay(0.1, 20, 0.1),
        schedules.CosineDecay(0.0, 20, warmup_target=0.1, warmup_steps=4),
        *(schedules.CosineDecayRestarts(0.1, 5, growth, 0.8) for growth in (1.0, 2.0)),
    ]:
        yield {"schedule": serialize(schedule), "steps": steps, "values": [schedule(step) for step in steps]}
    names = "SGD RMSprop Adam AdamW Adagrad Adadelta Adamax Nadam Ftrl Lion Lamb"
    for optimizer in [
        *(getattr(optimizers, name)(0.1) for name in names.split()),
        optimizers.SGD(schedules.ExponentialDecay(0.1, 1, 0.5), 0.9),
        optimizers.RMSprop(0.1, momentum=0.5, centered=True),
        optimizers.Adam(0.1, amsgrad=True),
        optimizers.Adagrad(0.1, weight_decay=0.5, global_clipnorm=0.5),
        optimizers.Ftrl(0.1, -0.4, 0.2, 0.01, 0.02, 0.03, 0.04),
    ]:
        start = [floats(2), floats(1, 3)]
        gradients = [[floats(*w.shape, low=-1) for w in start] for _ in range(3)]
        variables = [keras.Variable(w) for w in start]
        for step in gradients:
            optimizer.apply([tf.constant(g) for g in step], variables)
        state = variables + optimizer.variables
        yield {"optimizer": serialize(optimizer), "start": start, "gradients": gradients, "state": state}


def fitted(name, model, x, y, settings, **options):
    weights = [floats(*w.shape, low=0.5 if "variance" in w.name else -0.5, high=0.6) for w in model.weights]
    model.set_weights(weights)
    model.compile(**settings)
    case = {"fit": name, "model": serialize(model), "compile": model.get_compile_config(), "weights": weights}
    del case["model"]["compile_config"]
    hooks = options.pop("callbacks", {})
    made = [getattr(callbacks, kind)(**keywords) for kind, keywords in hooks.items()]
    options = {"epochs": 3, "batch_size": 4, "shuffle": False, "verbose": 0, **options}
    history = model.fit(x, y, callbacks=made, **options).history
    results = {"history": history, "scores": model.evaluate(x, y, verbose=0), "outputs": model.predict(x, verbose=0)}
    return case | {"x": x, "y": y, "options": options, "callbacks": hooks} | results


def fit_cases():
    def stack(shape, *body, dtype="float32"):
        return keras.Sequential([keras.Input(shape, dtype=dtype), *body])

    def mlp():
        hidden = layers.Dense(4, "tanh", kernel_regularizer="l2", kernel_constraint=keras.constraints.MaxNorm(0.5))
        return stack([3], hidden, layers.Dense(3, "softmax"))

    def sparse(optimizer="adam"):
        return {"optimizer": optimizer, "loss": "sparse_categorical_crossentropy", "metrics": ["accuracy"]}

    x, y = floats(10, 3), ints(3, 10)
    yield fitted("an MLP", mlp(), x, y, sparse(), validation_split=0.3, class_weight={0: 2.0, 2: 0.5})
    weighted = sparse("nadam") | {"weighted_metrics": ["accuracy"]}
    yield fitted(
        "sample weights", mlp(), x, y, weighted, sample_weight=floats(10), validation_data=(x, y), validation_freq=2
    )
    plateau = {
        "ReduceLROnPlateau": {"monitor": "loss", "patience": 1, "min_delta": 9, "cooldown": 2},
        "EarlyStopping": {
            "monitor": "accuracy",
            "mode": "max",
            "patience": 4,
            "min_delta": 9,
            "restore_best_weights": True,
        },
    }
    yield fitted("a plateau", mlp(), x, y, sparse("sgd"), epochs=9, callbacks=plateau)

    convolution = [
        layers.Conv2D(2, 3, use_bias=False),
        layers.BatchNormalization(),
        layers.ReLU(),
        layers.MaxPooling2D(),
    ]
    cnn = stack([4, 4, 1], *convolution, layers.Flatten(), layers.Dense(1, "sigmoid"))
    binary = {"optimizer": "rmsprop", "loss": "binary_crossentropy", "metrics": ["acc", metrics.AUC(name="area")]}
    yield fitted("a CNN with batch norm", cnn, floats(10, 4, 4, 1), ints(2, 10), binary)

    words = (ints(4, 10, 4) + 1) * (np.arange(4) <= ints(4, 10, 1))
    recurrent = [
        layers.Embedding(5, 2, mask_zero=True),
        layers.LSTM(2, return_sequences=True),
        layers.Dense(3, "softmax"),
    ]
    yield fitted("a masked LSTM", stack([4], *recurrent, dtype="int32"), words, ints(3, 10, 4), sparse())

    ids = keras.Input([4], dtype="int32")
    h = layers.Embedding(5, 4)(ids)
    h = layers.LayerNormalization()(layers.Add()([h, layers.MultiHeadAttention(2, 2)(h, h)]))
    h = layers.LayerNormalization()(layers.Add()([h, layers.Dense(4, "gelu")(h)]))
    transformer = keras.Model(ids, layers.Dense(3, "softmax")(layers.GlobalAveragePooling1D()(h)))
    yield fitted("a transformer block", transformer, words, y, sparse(optimizers.SGD(0.1, 0.9)))

    ends = [keras.Input([3], name="a"), keras.Input([1], name="b")]
    h = layers.Concatenate()(ends)
    forked = keras.Model(ends, [layers.Dense(1, name="size")(h), layers.Dense(3, "softmax", name="kind")(h)])
    both = {
        "optimizer": "adagrad",
        "loss": ["mse", losses.CategoricalCrossentropy()],
        "loss_weights": [0.5, 2.0],
        "metrics": {"size": ["mae"], "kind": ["accuracy"]},
    }
    yield fitted("two inputs and outputs", forked, [x, floats(10, 1)], [floats(10), np.eye(3)[y]], both)


def sparse_gradient_cases():
    indices = [2, 0, 2, 2]
    for name in "SGD RMSprop Adam AdamW Adagrad Adadelta Adamax Nadam Ftrl Lion Lamb".split():
        optimizer = getattr(optimizers, name)(0.1)
        start, gradients = [floats(3, 2)], [[floats(4, 2, low=-1)] for _ in range(3)]
        table = keras.Variable(start[0])
        for (rows,) in gradients:
            slices = tf.IndexedSlices(tf.constant(rows), tf.constant(indices), tf.constant([3, 2]))
            optimizer.apply([slices], [table])
        case = {"optimizer": serialize(optimizer), "start": start, "gradients": gradients, "indices": indices}
        yield {**case, "state": [table, *optimizer.variables]}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    cases = [*loss_cases(), *metric_cases(), *optimizer_cases(), *fit_cases(), *sparse_gradient_cases()]
    lines = [json.dumps(case, separators=(",", ":"), default=plain) + "\n" for case in cases]
    (Path(__file__).parent.parent / "keras" / "training.jsonl").write_text("".join(lines))
