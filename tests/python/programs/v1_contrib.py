import numpy as np
import tensorflow as tf
import tensorflow.contrib.slim as slim
from tensorflow.contrib import layers, rnn
from tensorflow.contrib.tensorboard.plugins import projector
from tensorflow.python.client import device_lib
from tensorflow.python.ops import math_ops, rnn_cell

flags = tf.app.flags
flags.DEFINE_integer("units", 2, "How many.")
flags.DEFINE_float("rate", 0.5, "In %.")
flags.DEFINE_boolean("verbose", False, "Whether to talk.")
FLAGS = flags.FLAGS
tf.logging.set_verbosity(tf.logging.ERROR)
print(tf.logging.get_verbosity(), tf.test.is_gpu_available(), device_lib.list_local_devices()[0].name)


def rounded(values):
    return [round(float(value), 4) for value in np.ravel(values)]


def main(argv):
    print(argv, FLAGS.units, FLAGS.rate, FLAGS.verbose)
    penalty = layers.l2_regularizer(FLAGS.rate)
    tf.get_variable("uniform", [2, 2], initializer=layers.xavier_initializer(seed=1), regularizer=penalty)
    tf.get_variable("normal", [2, 2], initializer=layers.variance_scaling_initializer(seed=2))
    drawn = tf.trainable_variables() + tf.get_collection(tf.GraphKeys.REGULARIZATION_LOSSES)

    images = tf.reshape(math_ops.range(16.0), [1, 4, 4, 1])
    with slim.arg_scope([slim.conv2d, slim.fully_connected], weights_initializer=tf.constant_initializer(0.5)):
        net = slim.max_pool2d(slim.repeat(images, 2, slim.conv2d, 1, [3, 3], scope="conv"), 2)
        net = slim.fully_connected(slim.dropout(slim.flatten(net), is_training=False), 2, activation_fn=None)
    normalised = layers.batch_norm(tf.constant([[1.0], [3.0]]), updates_collections=None)

    with tf.variable_scope("memory", initializer=tf.constant_initializer(0.25)):
        cell = rnn.MultiRNNCell([rnn.BasicLSTMCell(FLAGS.units), rnn_cell.GRUCell(2)])
        start = cell.zero_state(1, tf.float32)
        outputs, state = tf.nn.dynamic_rnn(cell, tf.ones([1, 2, 1]), initial_state=start)
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        for value in sess.run(drawn + [net, normalised, outputs]):
            print(rounded(value))
        last = sess.run(state)
        print(type(last).__name__, type(last[0]).__name__, isinstance(last[0], rnn.LSTMStateTuple))
        print(rounded(sess.run(state, {start: last})[0].c))


try:
    tf.app.run(argv=["program", "--units=3", "--verbose", "file"])
except SystemExit as request:
    print(request.code)

tf.reset_default_graph()
scores = tf.constant([[[0.1, 0.9], [0.4, 0.2]], [[0.5, 0.3], [2.0, 0.0]]])
wanted, counted = tf.constant([[1, 0], [1, 1]]), tf.constant([[1.0, 0.5], [2.0, 0.0]])
by_step = [tf.unstack(part, axis=1) for part in (scores, wanted, counted)]
losses = [
    tf.contrib.seq2seq.sequence_loss(scores, wanted, counted),
    tf.contrib.seq2seq.sequence_loss(logits=scores, targets=wanted, weights=counted, average_across_batch=False),
    tf.contrib.legacy_seq2seq.sequence_loss_by_example(*by_step),
]
print([(loss * 1000).astype(int).tolist() for loss in tf.Session().run(losses)])
projected = tf.contrib.rnn.OutputProjectionWrapper(tf.contrib.rnn.BasicRNNCell(3), output_size=1)
print(tf.nn.dynamic_rnn(projected, scores, dtype=tf.float32)[0].shape, [v.name for v in tf.global_variables()])

shown = projector.ProjectorConfig()
words = shown.embeddings.add()
words.tensor_name, words.metadata_path, words.sprite.image_path = "words:0", "words.tsv", "words.png"
words.sprite.single_image_dim.extend([2, 3])
projector.visualize_embeddings(tf.summary.FileWriter("shown"), shown)
with open("shown/projector_config.pbtxt") as file:
    print(file.read())

for kind in (tf.keras.layers.SimpleRNNCell, tf.keras.layers.LSTMCell):
    cell = kind(units=1, kernel_initializer="ones", recurrent_initializer="ones", bias_initializer="zeros")
    every, last = tf.nn.dynamic_rnn(cell, scores, dtype=tf.float32)
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        print(every.eval().shape, type(last) is list, (sess.run(every[0, 0, 0]) > 0.7))
