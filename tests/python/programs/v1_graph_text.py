import tensorflow as tf
from tensorflow.python.tools import inspect_checkpoint

with tf.device("/cpu:0"):
    rate = tf.constant(0.25, name="rate")
    print(rate)
rows = tf.placeholder(tf.float32, [None, 2], name="rows")
weights = tf.Variable([[1.0], [2.0]], name="weights")
total = tf.reduce_sum(tf.matmul(rows, weights) * rate, axis=0)
tf.constant(['a"b', "é"])
start = tf.global_variables_initializer()
print(rate.device, repr(total.device), rate.op.get_attr("dtype"))
print(start)
print(tf.get_default_graph().as_graph_def())

with open(tf.train.write_graph(tf.get_default_graph(), ".", "graph.pbtxt")) as file:
    print(file.read().splitlines()[:3])

saver = tf.train.Saver(max_to_keep=2)
with tf.Session() as sess:
    sess.run(start)
    for step in range(3):
        path = saver.save(sess, "./run", step)
print(saver.last_checkpoints, tf.train.get_checkpoint_state("."))
inspect_checkpoint.print_tensors_in_checkpoint_file(path, tensor_name="weights", all_tensors=False)
