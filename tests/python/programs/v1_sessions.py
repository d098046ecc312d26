import collections
import os

import numpy as np
import tensorflow as tf
from tensorflow.python.framework import ops

ops.reset_default_graph()
print(tf.__version__, tf.VERSION)
x = tf.placeholder(tf.float32, [None, 3], name="x")
n = tf.placeholder(tf.int32, name="n")
w = tf.Variable(np.arange(6).reshape(3, 2), dtype=tf.float32, name="w")
y = tf.matmul(x, w) + 1
print(x, n, w, y, [x, n, w, y.op], sep="\n")
print(w.dtype, isinstance(w, tf.Variable), isinstance(y, tf.Tensor), f"{y}")

shape = x.get_shape()
print(shape, repr(shape), shape.as_list(), shape[0], repr(shape[1]), shape[1].value, shape[1:], n.shape)
print(shape[1] * 2, shape[0] + 1, shape[1] == 3, shape[0] == 3, int(shape[1]), list(range(shape[1])))
print(tf.zeros([shape[1], 2]), tf.reshape(x, [-1, shape[1]]).shape, np.prod(w.shape.as_list()))
print(x == x, x == y, x != y, w in [y, w])

Pair = collections.namedtuple("Pair", "left right")
with tf.Session(config=tf.ConfigProto(allow_soft_placement=True)) as sess:
    try:
        sess.run(w)
    except tf.errors.FailedPreconditionError:
        print("not initialised")
    print(tf.initialize_all_variables().run())
    rows = [[1, 2, 3]]
    print(sess.run(y, {x: rows}), sess.run("add:0", feed_dict={"x:0": np.array(rows)}), y.eval({x: [np.ones(3)]}))
    print(sess.run({"a": (n, [n]), "b": Pair(n, w.initializer)}, {n: 2.7}))
    print(sess.run([tf.reduce_sum(y), n], {(x, n): (np.array(rows), np.int64(4))}))
    w.load(np.ones((3, 2)))
    print(repr(w.eval()), sess.run(tf.constant("text")), sess.make_callable(n + 1, [n])(1))
    for fetches, feeds in [(y, {}), (y, {x: [1, 2]}), (None, {}), (y, {x: y}), ("nothing:0", {})]:
        try:
            sess.run(fetches, feeds)
        except (tf.errors.InvalidArgumentError, TypeError) as error:
            print(type(error).__name__)
        except (ValueError, KeyError):
            print("refused")
try:
    y.eval()
except ValueError:
    print("no session")

graph = tf.Graph()
with graph.as_default(), graph.name_scope("outer") as scope, graph.device("/cpu:0"):
    counter = tf.Variable(0, name="counter", collections=["mine", tf.GraphKeys.GLOBAL_VARIABLES])
    with graph.control_dependencies([tf.assign_add(counter, 1)]):
        after = tf.identity(5.0, name="after")
print(scope, after.graph is graph, after.op.name, after.op.type, graph.get_collection("mine"))
print([(node.name, node.op) for node in graph.as_graph_def().node][-3:])
sess = tf.InteractiveSession(graph=graph)
counter.initializer.run()
print(after.eval(), counter.eval())
sess.close()

with tf.variable_scope("model", initializer=tf.ones_initializer) as scope:
    a = tf.get_variable("a", [2])
    b = tf.get_variable("b", 2, initializer=tf.constant_initializer([3.0, 4.0]))
    scope.reuse_variables()
    print(tf.get_variable("a") is a, scope.name, tf.get_variable_scope().reuse)
with tf.variable_scope("model", reuse=tf.AUTO_REUSE):
    print(tf.get_variable("b") is b, tf.trainable_variables("model"))
loss = tf.reduce_sum(tf.square(a - b))
optimizer = tf.train.GradientDescentOptimizer(learning_rate=0.125)
pairs = [(tf.clip_by_value(g, -5, 5), v) for g, v in optimizer.compute_gradients(loss, [a, b])]
step = optimizer.apply_gradients(pairs, global_step=tf.train.get_or_create_global_step())
tf.summary.scalar("loss", loss)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    writer = tf.summary.FileWriter("logs", sess.graph)
    for i in range(2):
        _, summary = sess.run([step, tf.summary.merge_all()])
        writer.add_summary(summary, i)
    writer.close()
    print(sess.run([a, b, loss, tf.train.get_global_step()]), len(tf.gfile.ListDirectory("logs")))
    saver = tf.train.Saver([a])
    path = saver.save(sess, "logs/model", global_step=2)
    sess.run(a.initializer)
    saver.restore(sess, tf.train.latest_checkpoint("logs"))
    print(path, sess.run(a))
    print(tf.train.get_checkpoint_state("logs").model_checkpoint_path)
    frozen = tf.graph_util.convert_variables_to_constants(sess, sess.graph_def, [loss.op.name]).SerializeToString()

with tf.Graph().as_default(), tf.Session() as sess:
    graph_def = tf.GraphDef()
    graph_def.ParseFromString(frozen)
    print(sess.run(tf.import_graph_def(graph_def, return_elements=[loss.name])))
    words = tf.sparse_placeholder(tf.string)
    # The dense shape is too small along the last axis, which edit_distance allows.
    fed = tf.SparseTensorValue([[0, 0], [0, 1]], ["a", "b"], [1, 1])
    print(sess.run(tf.edit_distance(words, tf.string_split(["a,, c;"], ",; "), False), {words: fed}))
    doubles = np.array([[1.5, 2.0]])
    singles = tf.ones([2, 1])
    print(sess.run([doubles * singles[0], tf.add(singles[0], doubles), tf.constant(doubles)]))
    print(sess.run(tf.nn.weighted_cross_entropy_with_logits(targets=[1.0], logits=[0.0], pos_weight=2)))
    shared = tf.make_template("shared", lambda: tf.get_variable("v", initializer=1.0))
    tf.get_collection_ref("mine").append(shared())
    print(tf.get_collection("mine"), shared() is shared())
    print(sess.run(tf.while_loop(lambda i, x: i < 3, lambda i, x: [i + 1, x * 2], [0, 1.0])))
    writer = tf.summary.FileWriter("logs")
    print(writer.add_summary(tf.Summary(value=[tf.Summary.Value(tag="loss", simple_value=1)]), 0))

tf.reset_default_graph()
slope = tf.Variable(3.0)
tf.losses.mean_squared_error(1.0, slope, loss_collection=None)
print(tf.losses.get_losses())
with tf.Session() as sess:
    sess.run(slope.initializer)
    print(sess.run(tf.train.GradientDescentOptimizer(0.1).compute_gradients(slope * slope)))
    print(os.path.exists(tf.train.Saver().save(sess, "./bare", write_meta_graph=False) + ".meta"))
try:
    tf.train.Saver(max_to_kep=2)
except TypeError as error:
    print("max_to_kep" in str(error))

raw = tf.placeholder(tf.string)
print(tf.Session().run([tf.identity(raw), tf.stack([b"\xfe", b"a"])], {raw: b"\xff\x00"}))

print(tf.data.Dataset.range(3), tf.data.Dataset.from_tensor_slices({"a": [[1.0]], "b": (["x"], [2])}).batch(1))
print(tf.keras.layers.Dense(3).apply(tf.ones([1, 2])).shape)
first, second = tf.Variable(1, name="first"), tf.Variable(2, name="second")
with tf.Session() as sess:
    sess.run(first.initializer)
    print(sess.run(tf.report_uninitialized_variables([first, second])))
    tf.summary.FileWriter("timed").add_run_metadata(tf.RunMetadata(), "first")
