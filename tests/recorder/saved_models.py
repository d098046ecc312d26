"""Has TensorFlow write the SavedModels and checkpoints in tests/saved-models/fixtures, and records its answers.

Each fixture is a zip archive of a folder. With a folder as the argument, it instead loads what
tests/saved-models/write-exports.mjs wrote there, and compares TensorFlow's answers with the library's.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

import keras
import numpy as np
import tensorflow as tf
from tensorflow.python.saved_model import fingerprinting_utils

# Some builds crash while writing this file, which loading does not need.
fingerprinting_utils.write_fingerprint = lambda *_: None

FIXTURES = Path(__file__).parent.parent / "saved-models" / "fixtures"
v1 = tf.compat.v1
layers = keras.layers
answers = {}


def pattern(*shape):
    return (np.arange(np.prod(shape)) * 7 % 11 / 11).reshape(shape).astype("float32")


def plain(value):
    return np.round(np.asarray(value, "float64"), 6).tolist()


def fixture(make):
    with tempfile.TemporaryDirectory() as folder:
        keras.utils.set_random_seed(1)
        keras.backend.clear_session()
        answers[make.__name__] = make(folder)
        shutil.make_archive(str(FIXTURES / make.__name__), "zip", folder)


def exported(model, folder, x, inner):
    model.export(folder, verbose=False)
    probe = keras.Model(model.inputs[0], model.get_layer(inner).output)
    return {"x": x.tolist(), "y": plain(model(x)), "layer": inner, "inner": plain(probe(x))}


def convolution(folder):
    image = keras.Input((6, 6, 2), name="image")
    x = layers.BatchNormalization(momentum=0.1)(layers.Conv2D(3, 3)(image))
    x = layers.Conv2D(2, 1, activation="relu")(layers.DepthwiseConv2D(2)(x))
    model = keras.Model(image, layers.Dense(2, activation="softmax")(layers.Dropout(0.5)(layers.Flatten()(x))))
    model(pattern(4, 6, 6, 2), training=True)
    return exported(model, folder, pattern(2, 6, 6, 2), "conv2d_1")


def sequence(folder):
    tokens = keras.Input((4,), dtype="int32", name="tokens")
    x = layers.Embedding(7, 3, mask_zero=True)(tokens)
    x = layers.Bidirectional(layers.LSTM(2, return_sequences=True))(x)
    x = layers.LayerNormalization(name="norm")(layers.MultiHeadAttention(2, 2)(x, x))
    model = keras.Model(tokens, layers.Dense(2, name="head")(layers.GRU(2)(x)))
    return exported(model, folder, np.array([[1, 5, 2, 0], [6, 3, 4, 1]], "int32"), "head")


class Counter(tf.Module):
    def __init__(self, vocabulary):
        self.total = tf.Variable(1.0)
        self.parts = [tf.Variable([1.0, 2.0], name="w"), {"frozen": tf.Variable(3.0, trainable=False)}]
        self.offset = tf.constant(np.arange(200, dtype="float32"))
        self.words = tf.lookup.StaticHashTable(
            tf.lookup.TextFileInitializer(vocabulary, tf.string, -2, tf.int64, -1), -1
        )
        self.prices = tf.lookup.experimental.MutableHashTable(tf.string, tf.float32, 0.0)
        self.prices.insert(["tea"], [2.5])

    @tf.function
    def __call__(self, x, training=False):
        return x * self.parts[0] + (self.offset[100] if training else self.parts[1]["frozen"])

    @tf.function(input_signature=[tf.TensorSpec([], tf.float32)])
    def add_up(self, amount):
        for _ in tf.range(2):
            self.total.assign_add(amount)
        return {"total": self.total.read_value()}

    @tf.function(input_signature=[tf.TensorSpec([None], tf.string)])
    def look_up(self, text):
        return {"id": self.words.lookup(text), "price": self.prices.lookup(text)}


def write_vocabulary():
    path = Path(tempfile.mkdtemp()) / "words.txt"
    path.write_text("milk\ntea\n")
    return str(path)


def module(folder):
    counter = Counter(write_vocabulary())
    for training in (False, True):
        counter.__call__.get_concrete_function(tf.TensorSpec([None, 2]), training)
    tf.saved_model.save(counter, folder, {"serving_default": counter.look_up, "add_up": counter.add_up})


def unsigned(folder):
    root = tf.Module()
    root.w = tf.Variable([1.0, 2.0])
    root.__call__ = tf.function(lambda x, training=False: x * root.w + (1.0 if training else 0.0))
    for training in (True, False):
        root.__call__.get_concrete_function(tf.TensorSpec([None, 2]), training)
    tf.saved_model.save(root, folder, signatures={})


def version1(folder):
    with tf.Graph().as_default(), v1.Session() as sess:
        text = v1.placeholder(tf.string, [None], "text")
        table = v1.lookup.StaticHashTable(
            tf.lookup.TextFileInitializer(write_vocabulary(), tf.string, -2, tf.int64, -1), 2
        )
        rows = v1.get_variable("rows", initializer=pattern(3, 2), use_resource=False)
        scale = v1.get_variable("scale", initializer=2.0, use_resource=True)
        y = tf.multiply(tf.gather(rows, table.lookup(text), name="found"), scale, "y")
        sess.run([v1.global_variables_initializer(), v1.tables_initializer()])
        builder = v1.saved_model.Builder(folder)
        options = {
            "assets_collection": v1.get_collection(v1.GraphKeys.ASSET_FILEPATHS),
            "main_op": v1.tables_initializer(),
            "strip_default_attrs": True,
        }
        signature = v1.saved_model.predict_signature_def({"words": text}, {"vectors": y})
        builder.add_meta_graph_and_variables(sess, ["serve"], {"serving_default": signature}, **options)
        builder.add_meta_graph(["train", "gpu"])
        builder.save()
        return plain(sess.run(y, {text: ["tea", "?"]}))


def training(folder):
    """Two shards, a partitioned variable, a dataset, and a variable that is saved under another name."""
    with tf.Graph().as_default(), v1.Session(config=v1.ConfigProto(device_count={"CPU": 2})) as sess:
        batches = tf.data.Dataset.from_tensors((pattern(2, 70), pattern(2, 3))).repeat()
        x, labels = v1.data.make_one_shot_iterator(batches).get_next()
        w = v1.get_variable("w", [70, 3], partitioner=v1.fixed_size_partitioner(3, axis=1), use_resource=False)
        rows = v1.get_variable("rows", [140], partitioner=v1.fixed_size_partitioner(2), use_resource=False)
        with tf.device("/cpu:1"):
            b = v1.get_variable("b", [3], use_resource=True)
        y = tf.add(tf.matmul(x, w), b, "y")
        v1.add_to_collection("outputs", y)
        step = v1.train.GradientDescentOptimizer(0.1).minimize(
            tf.reduce_mean(tf.square(y - labels), name="loss"), var_list=[b], name="step"
        )
        saver = v1.train.Saver({"w": w, "rows": rows, "bias": b}, sharded=True)
        sess.run(v1.global_variables_initializer())
        saver.save(sess, f"{folder}/model", 9)
        sess.run(step)
        saver.save(sess, f"{folder}/model", 10, write_meta_graph=False)
        values = sess.run({"w": tf.identity(w), "rows": tf.identity(rows), "y": y})
        found = {key: plain(value) for key, value in values.items()}
        sess.run(step)
        return {**found, "x": pattern(2, 70).tolist(), "labels": pattern(2, 3).tolist(), "trained": plain(sess.run(y))}


def objects(folder):
    model = keras.Sequential([keras.Input((2,)), layers.Dense(3), layers.BatchNormalization(), layers.Dense(1)])
    optimizer = keras.optimizers.Adam(0.1)

    def step():
        with tf.GradientTape() as tape:
            loss = tf.reduce_sum(tf.square(model(pattern(2, 2)) - 1))
        optimizer.apply(tape.gradient(loss, model.trainable_variables), model.trainable_variables)
        return plain(model(pattern(2, 2)))

    before = step()
    kinds = {
        "words": tf.Variable(["é", "", "x" * 200]),
        "flag": tf.Variable(True),
        "half": tf.Variable([1.5], dtype=tf.float16),
        "big": tf.Variable(2**60, dtype=tf.int64),
        "none": tf.Variable(tf.zeros([0, 2])),
    }
    tf.train.Checkpoint(model=model, optimizer=optimizer, kinds=kinds).save(f"{folder}/ckpt")
    return {"x": pattern(2, 2).tolist(), "y": before, "trained": step()}


def check_exports(folder):
    for name, case in json.loads((folder / "expected.json").read_text()).items():
        path = str(folder / name)
        loaded = tf.saved_model.load(path)
        signature = loaded.signatures["serving_default"]
        specs = signature.structured_input_signature[1]
        feeds = {key: tf.constant(value, specs[key].dtype) for key, value in case["feeds"].items()}
        results = [signature(**feeds)]
        with tf.Graph().as_default(), v1.Session() as sess:
            ends = v1.saved_model.load(sess, ["serve"], path).signature_def["serving_default"]
            fed = {ends.inputs[key].name: value for key, value in case["feeds"].items()}
            results.append(sess.run({key: info.name for key, info in ends.outputs.items()}, fed))
        if case["function"]:
            fresh = tf.saved_model.load(path)
            result = getattr(fresh, case["function"])(*feeds.values())
            results.append(result if isinstance(result, dict) else {"output_0": result})
        for result in results:
            for key, value in case["outputs"].items():
                np.testing.assert_allclose(result[key], value, atol=1e-5)
        print(name, "agrees")
    expected = json.loads((folder / "checkpoints.json").read_text())
    model = keras.Sequential([keras.Input((2,)), layers.Dense(3), layers.Dense(1)])
    optimizer = keras.optimizers.Adam()
    optimizer.build(model.trainable_variables)
    words = tf.Variable(["", ""])
    checkpoint = tf.train.Checkpoint(model=model, optimizer=optimizer, words=words)
    checkpoint.restore(tf.train.latest_checkpoint(folder / "objects")).assert_consumed()
    np.testing.assert_allclose(model(np.ones((1, 2))), expected["y"], atol=1e-5)
    assert optimizer.iterations.numpy() == 1 and words.numpy()[0].decode() == "é"
    with tf.Graph().as_default(), v1.Session() as sess:
        prefix = tf.train.latest_checkpoint(folder / "session")
        v1.train.import_meta_graph(f"{prefix}.meta").restore(sess, prefix)
        assert sess.run("y:0").tolist() == [2, 4] and len(v1.trainable_variables()) == 1
    print("the checkpoints agree")


if len(sys.argv) > 1:
    check_exports(Path(sys.argv[1]))
else:
    for maker in (convolution, sequence, module, unsigned, version1, training, objects):
        fixture(maker)
    (FIXTURES / "answers.json").write_text(json.dumps(answers, separators=(",", ":")) + "\n")
