import numpy as np
import tensorflow as tf


def drain(fetches):
    with tf.Session() as sess:
        sess.run(tf.local_variables_initializer())
        coord = tf.train.Coordinator()
        threads = tf.train.start_queue_runners(coord=coord)
        values = []
        with coord.stop_on_exception():
            while not coord.should_stop():
                values.append(sess.run(fetches))
        coord.join(threads)
    tf.reset_default_graph()
    return values


queue = tf.FIFOQueue(4, tf.float32)
step = queue.enqueue([queue.dequeue() * 2])
pairs = tf.FIFOQueue(capacity=5, dtypes=[tf.int32, tf.string], shapes=[[2], []])
with tf.Session() as sess:
    sess.run(queue.enqueue_many(([1.0, 2.0, 3.0],)))
    step.run()
    print(queue.size().eval(), [queue.dequeue().eval() for _ in range(3)])
    sess.run(pairs.enqueue_many([np.arange(6).reshape(3, 2), ["a", "b", "c"]]))
    print(pairs.dequeue_many(2)[0].shape, sess.run(pairs.dequeue_many(2)))
    sess.run(pairs.close())
    print(sess.run(pairs.dequeue_up_to(2)))
    for late in (pairs.dequeue(), pairs.enqueue([[1, 2], "d"])):
        try:
            sess.run(late)
        except tf.errors.OpError as error:
            print(type(error).__name__)
tf.reset_default_graph()

for name, rows in (("a.csv", "x,y\n1,2\n3,\n"), ("b.csv", "x,y\n5,6\n")):
    with open(name, "w") as file:
        file.write(rows)
names = tf.train.string_input_producer(["a.csv", "b.csv"], num_epochs=2, shuffle=False)
key, line = tf.TextLineReader(skip_header_lines=1).read(names)
columns = tf.stack(tf.decode_csv(line, [[0], [9]]))
print(drain(tf.train.batch([key, columns], 4, allow_smaller_final_batch=True)))
print(drain(tf.WholeFileReader().read(tf.train.string_input_producer(tf.train.match_filenames_once("./b.c*"), 1))))

number, letter = tf.train.slice_input_producer([[1, 2, 3], ["a", "b", "c"]], num_epochs=2)
batches = drain(tf.train.shuffle_batch([number, letter], batch_size=3, capacity=9, min_after_dequeue=2))
print(sorted(pair for numbers, letters in batches for pair in zip(numbers, letters)))  # noqa: B905

with tf.python_io.TFRecordWriter("numbers") as writer:
    for value in (4, 5):
        feature = {"n": tf.train.Feature(int64_list=tf.train.Int64List(value=[value]))}
        writer.write(tf.train.Example(features=tf.train.Features(feature=feature)).SerializeToString())
key, record = tf.TFRecordReader().read(tf.train.string_input_producer(["numbers"], num_epochs=1))
print(drain([key, tf.parse_single_example(record, features={"n": tf.FixedLenFeature([], tf.int64)})]))

print(drain(tf.train.batch({"a": tf.train.input_producer([1.0, 2.0], num_epochs=2, shuffle=False).dequeue()}, 4)))
rows = tf.train.slice_input_producer([[[1.0, 2.0]]], num_epochs=3)
print(drain(tf.train.batch(rows, 3, enqueue_many=True)))
counted = tf.FIFOQueue(2, tf.int32)
numbers = tf.train.range_input_producer(3, 1, False)
tf.train.add_queue_runner(tf.train.QueueRunner(counted, [counted.enqueue(numbers.dequeue())]))
print(drain(counted.dequeue()))
try:
    tf.train.string_input_producer(["a.csv"], num_epochs=0)
except ValueError:
    print("no epochs")
