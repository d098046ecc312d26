import numpy as np
import tensorflow as tf

train = tf.train


def fruit(name, weights, count):
    feature = {
        "name": train.Feature(bytes_list=train.BytesList(value=[name])),
        "weights": train.Feature(float_list=train.FloatList(value=weights)),
    }
    if count is not None:
        feature["count"] = train.Feature(int64_list=train.Int64List(value=[count]))
    return train.Example(features=train.Features(feature=feature))


fruits = [fruit(b'fig\xff"\n', [1.0, np.exp(1)], -3), fruit(b"pear", [], None), fruit(b"plum", [0.1], 2**60 + 1)]
# TensorFlow lists several features in no fixed order.
for key in sorted(fruits[0].features.feature):
    alone = train.Example(features=train.Features(feature={key: fruits[0].features.feature[key]}))
    print(alone, alone.SerializeToString())
again = train.Example.FromString(fruits[2].SerializeToString())
print(again == fruits[2], again == fruits[1], list(again.features.feature["count"].int64_list.value))
again.features.feature["new"].float_list.value.append(2)
print(again.features.feature["new"].WhichOneof("kind"), again.features.feature["weights"].float_list.value[0])

for compression in ("", "GZIP"):
    with tf.io.TFRecordWriter(f"fruit{compression}", tf.io.TFRecordOptions(compression_type=compression)) as writer:
        for example in fruits:
            writer.write(example.SerializeToString())
    print([len(record.numpy()) for record in tf.data.TFRecordDataset([f"fruit{compression}"], compression)])
print([len(record) for record in tf.compat.v1.python_io.tf_record_iterator("fruit")])
print([len(record.numpy()) for record in tf.data.TFRecordDataset(["fruit", "fruit"], num_parallel_reads=2)])

wanted = {
    "name": tf.io.FixedLenFeature([], tf.string),
    "count": tf.io.FixedLenFeature([1], tf.int64, default_value=[7]),
    "weights": tf.io.VarLenFeature(tf.float32),
}
records = tf.data.TFRecordDataset("fruit")
parsed = records.map(lambda record: tf.io.parse_single_example(record, wanted))
print(parsed.element_spec["count"], parsed.element_spec["weights"])
for row in parsed:
    print(row["name"], row["count"], tf.sparse.to_dense(row["weights"]))
together = next(iter(records.batch(3)))
print(tf.io.parse_example(together, wanted))
print(tf.io.parse_example(together, {"weights": tf.io.FixedLenSequenceFeature([], tf.float32, True, -1.0)}))

for value in (tf.constant([[1.5, 2.0]]), tf.constant(["a", "b"]), tf.constant(3), tf.constant([True])):
    serialized = tf.io.serialize_tensor(value)
    print(serialized, tf.io.parse_tensor(serialized, value.dtype))

with open("fruit", "rb") as whole, open("cut", "wb") as cut:
    cut.write(whole.read()[:-9])
for mistake in (
    lambda: tf.io.parse_example(together, {"count": tf.io.FixedLenFeature([], tf.int64)}),
    lambda: tf.io.parse_example(together, {"name": tf.io.FixedLenFeature([], tf.int64)}),
    lambda: tf.io.parse_example(together, {"weights": tf.io.FixedLenFeature([2], tf.float32)}),
    lambda: tf.io.parse_single_example(b"no example", wanted),
    lambda: tf.io.parse_tensor(serialized, tf.float32),
    lambda: list(tf.data.TFRecordDataset("cut")),
    lambda: list(tf.data.TFRecordDataset("fruitGZIP")),
    lambda: train.BytesList(value=["text"]),
):
    try:
        mistake()
    except Exception as error:
        print(type(error).__name__)

print(tf.io.parse_tensor(tf.io.serialize_tensor([1.0, 2.0]), tf.float32))
queue = tf.queue.FIFOQueue(2, tf.int32, shapes=[[]])
for mistake in (lambda: tf.io.parse_tensor(b"\xff\xff", tf.float32), lambda: queue.dequeue_many(-1)):
    try:
        mistake()
    except tf.errors.InvalidArgumentError:
        print("refused")
