"""Records what TensorFlow's datasets give, for the pipelines of the same names in tests/data/pipelines.mjs."""

import json
import os
import pathlib
import tempfile

import tensorflow as tf

D = tf.data.Dataset
OUT = pathlib.Path(__file__).resolve().parent.parent / "data" / "recorded.jsonl"
TABLE = 'age,name,kilos,dog\n3,Rex,12.5,1\n,"Tom, Jr",,0\n7,,4,0\n1,Bo,30.25,1\n9,"say ""hi""",8,1\n'


def runs():
    return D.range(1, 6).map(lambda n: tf.range(n))


def words():
    return tf.strings.split(["a b c", "", "d e"])


def generate():
    for n in range(3):
        yield n, [0.5] * n


PIPELINES = {
    "slices": lambda: D.from_tensor_slices([[1, 2], [3, 4]]),
    "tuple": lambda: D.from_tensor_slices(([[1.5, 2], [3, 4], [5, 6]], ["a", "b", "c"])).batch(2),
    "dict": lambda: D.from_tensor_slices({"a": [1, 2, 3], "b": [True, False, True]}).batch(2, True),
    "tensors": lambda: D.from_tensors((tf.constant([1, 2]), "x")).repeat(2),
    "range": lambda: D.range(9, 0, -4, output_type=tf.float32),
    "zip": lambda: D.zip((D.range(3), D.range(5, 50).batch(2))),
    "generator": lambda: D.from_generator(
        generate, output_signature=(tf.TensorSpec([], tf.int32), tf.TensorSpec([None], tf.float32))
    ),
    "map": lambda: D.range(3).map(lambda x: (x * x, {"half": x / 2}), num_parallel_calls=tf.data.AUTOTUNE),
    "random map": lambda: D.range(2).map(lambda x: tf.random.uniform([], 0, 99, tf.int32, seed=3)).repeat(2),
    "filter": lambda: D.range(9).filter(lambda x: x % 3 == 0).enumerate(5),
    "take while": lambda: D.range(9).take_while(lambda x: x < 3),
    "unique": lambda: D.from_tensor_slices(["a", "b", "a"]).unique(),
    "shuffle": lambda: D.range(10).shuffle(4, seed=7),
    "shuffle by the global seed": lambda: D.range(10).shuffle(100),
    "shuffle once": lambda: D.range(10).shuffle(10, 1, False),
    "shuffle, repeat": lambda: D.range(6).shuffle(4, seed=2).repeat(2),
    "shuffle once, repeat": lambda: D.range(6).shuffle(4, 2, False).repeat(2),
    "shuffle, repeat for ever": lambda: D.range(5).shuffle(3, seed=2).repeat().take(12),
    "shuffle, repeat, take an epoch": lambda: D.range(5).shuffle(3, seed=2).repeat().take(4),
    "shuffle, batch, repeat": lambda: D.range(6).shuffle(6, seed=2).batch(4).repeat(2),
    "shuffle, batch, repeat for ever": lambda: D.range(6).shuffle(6, seed=2).batch(4).repeat().take(5),
    "repeat, shuffle": lambda: D.range(4).repeat(2).shuffle(3, seed=0),
    "long shuffle": lambda: D.range(3000).shuffle(500, seed=5).skip(2995),
    "cache": lambda: D.range(5).shuffle(5, seed=1).cache().prefetch(1),
    "skip, take, shard": lambda: D.range(20).skip(3).take(11).shard(3, 1),
    "concatenate": lambda: D.range(2).batch(2, True).concatenate(D.range(3).batch(3, True)),
    "padded": lambda: runs().padded_batch(2),
    "padded to a shape": lambda: (
        runs()
        .map(lambda x: (x, x[None]))
        .padded_batch(3, ([6], [2, None]), (tf.constant(-1, tf.int64), tf.constant(9, tf.int64)))
    ),
    "unbatch": lambda: D.range(6).batch(3, True).unbatch(),
    "rebatch": lambda: D.range(7).batch(2).rebatch(3),
    "windows": lambda: D.range(7).window(3, 2, 2),
    "far windows": lambda: D.range(9).window(2, 4, drop_remainder=True),
    "flat windows": lambda: D.range(6).window(3, shift=1, drop_remainder=True).flat_map(lambda w: w.batch(3)),
    "windows of tuples": lambda: D.range(4).enumerate(5).window(2).flat_map(lambda a, b: D.zip(a, b).batch(2)),
    "reduced windows": lambda: D.range(5).window(2).map(lambda w: w.reduce(tf.constant(0, tf.int64), tf.add)),
    "closure": lambda: D.range(1, 4).flat_map(lambda n: D.range(n).map(lambda x: x + 10 * n)),
    "interleave": lambda: D.range(1, 6).interleave(lambda n: D.from_tensors(n).repeat(n), 2, 2),
    "scan": lambda: D.range(5).scan(tf.constant(0, tf.int64), lambda total, x: (total + x, total)),
    "buckets": lambda: runs().bucket_by_sequence_length(lambda x: tf.shape(x)[0], [4], [2, 3]),
    "groups": lambda: D.range(7).group_by_window(lambda x: x % 2, lambda key, w: w.batch(2), 2),
    "sample": lambda: D.sample_from_datasets([D.range(5), D.range(10, 15)], [0.25, 0.75], seed=4),
    "choose": lambda: D.choose_from_datasets([D.range(2), D.range(10, 15)], D.range(2).repeat(4)),
    "ragged": lambda: D.from_tensor_slices(words()),
    "ragged batches": lambda: D.from_tensor_slices(words()).batch(2),
    "ragged batch": lambda: runs().ragged_batch(2),
    "sparse": lambda: D.from_tensor_slices(tf.SparseTensor([[0, 1], [2, 0]], [5, 6], [3, 2])).batch(2),
    "lines": lambda: tf.data.TextLineDataset(["pets.csv", "pets.csv"]).skip(4).take(3),
    "decoded lines": lambda: (
        tf.data.TextLineDataset("pets.csv").skip(1).map(lambda line: tf.io.decode_csv(line, [-1, "?", 0.5, 0]))
    ),
    "csv": lambda: tf.data.experimental.CsvDataset("pets.csv", [0.5, tf.int32], header=True, select_cols=[2, 3]),
    "csv batches": lambda: tf.data.experimental.make_csv_dataset(
        "pets.csv", 2, label_name="dog", num_epochs=1, shuffle_seed=3
    ).map(lambda x, y: (x["age"], x["name"], x["kilos"], y)),
}


def plain(value):
    if isinstance(value, (tuple, D)):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, tf.SparseTensor):
        return plain((value.indices, value.values, value.dense_shape))
    if isinstance(value, tf.RaggedTensor):
        return value.to_list()
    array = value.numpy()
    return array if isinstance(array, bytes) else array.tolist()


def main():
    lines = []
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        pathlib.Path("pets.csv").write_text(TABLE)
        for name, make in PIPELINES.items():
            tf.random.set_seed(11)
            dataset = make()
            passes = [plain(dataset) for _ in range(3)]
            case = {"name": name, "text": repr(dataset), "size": int(dataset.cardinality()), "passes": passes}
            lines.append(json.dumps(case, default=bytes.decode, separators=(",", ":")) + "\n")
    OUT.write_text("".join(lines))


main()
