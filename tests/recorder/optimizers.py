"""Trains a small model for twenty steps with each optimizer, and writes the weights to tests/optimizers.jsonl.

Usage: optimizers.py, with TensorFlow 2.19. tests/optimizers.test.mjs builds the same model.
"""

import json
import os
from pathlib import Path

os.environ.update(TF_ENABLE_ONEDNN_OPTS="0", TF_CPP_MIN_LOG_LEVEL="3")

import numpy as np
import tensorflow as tf

KERAS = [
    ("SGD", {}),
    ("SGD", {"learning_rate": 0.1, "momentum": 0.9}),
    ("SGD", {"learning_rate": 0.1, "momentum": 0.8, "nesterov": True}),
    ("SGD", {"learning_rate": 0.2, "clipvalue": 0.05, "weight_decay": 0.1}),
    ("SGD", {"learning_rate": 0.2, "clipnorm": 0.1}),
    ("SGD", {"learning_rate": 0.2, "global_clipnorm": 0.1}),
    ("RMSprop", {}),
    ("RMSprop", {"learning_rate": 0.01, "rho": 0.8, "momentum": 0.5, "epsilon": 0.01}),
    ("RMSprop", {"learning_rate": 0.01, "centered": True}),
    ("Adam", {}),
    ("Adam", {"learning_rate": 0.05, "beta_1": 0.7, "beta_2": 0.9, "epsilon": 0.01}),
    ("Adam", {"learning_rate": 0.05, "beta_2": 0.5, "amsgrad": True}),
    ("AdamW", {"learning_rate": 0.05}),
]
VERSION_1 = [
    ("GradientDescentOptimizer", {"learning_rate": 0.1}),
    ("MomentumOptimizer", {"learning_rate": 0.1, "momentum": 0.9}),
    ("MomentumOptimizer", {"learning_rate": 0.1, "momentum": 0.8, "use_nesterov": True}),
    ("AdamOptimizer", {"learning_rate": 0.001}),
    ("AdamOptimizer", {"learning_rate": 0.05, "beta1": 0.7, "beta2": 0.9, "epsilon": 0.01}),
    ("RMSPropOptimizer", {"learning_rate": 0.05}),
    ("RMSPropOptimizer", {"learning_rate": 0.05, "momentum": 0.5, "centered": True}),
]
STEPS, SLOW_FROM = 20, 10


def wave(shape, phase):
    return np.sin(np.arange(np.prod(shape)) * 1.7 + phase).reshape(shape).astype("float32")


def model():
    w, b = tf.Variable(wave([3, 3], 0)), tf.Variable(wave([3], 1))
    return [w, b], lambda: tf.reduce_mean(tf.square(tf.tanh(wave([5, 3], 2) @ w + b) - wave([5, 3], 4)))


def flat(values):
    return [float(f"{x:.7f}") for value in values for x in np.ravel(value)]


def keras_steps(name, options):
    variables, loss = model()
    optimizer = getattr(tf.optimizers, name)(**options)
    for step in range(STEPS):
        if step == SLOW_FROM:
            optimizer.learning_rate = optimizer.learning_rate * 0.5
        with tf.GradientTape() as tape:
            value = loss()
        optimizer.apply_gradients(zip(tape.gradient(value, variables), variables))
        yield flat(variables)


def version_1_steps(name, options):
    with tf.Graph().as_default(), tf.compat.v1.Session() as session:
        variables, loss = model()
        rate = tf.compat.v1.placeholder(tf.float32, [])
        train = getattr(tf.compat.v1.train, name)(**{**options, "learning_rate": rate}).minimize(loss())
        session.run(tf.compat.v1.global_variables_initializer())
        for step in range(STEPS):
            session.run(train, {rate: options["learning_rate"] * (0.5 if step >= SLOW_FROM else 1)})
            yield flat(session.run(variables))


def camel(name):
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)


with open(Path(__file__).parent.parent / "optimizers.jsonl", "w") as file:
    for cases, run in ((KERAS, keras_steps), (VERSION_1, version_1_steps)):
        for name, options in cases:
            weights = list(run(name, options))
            spelled = {camel(key): value for key, value in options.items()}
            case = {"name": name, "options": spelled, "weights": weights}
            print(json.dumps(case, separators=(",", ":")), file=file)
