import tensorflow as tf

tf.set_random_seed(5)
x = tf.placeholder(tf.float32, [None, 2])
tf.Variable(tf.random_normal([2]))
tf.Variable(tf.random_uniform([2]))
tf.Variable(tf.zeros([2]) + 0.5)
tf.Variable(tf.truncated_normal([2], stddev=0.1))
tf.get_variable("w", [2, 2])
tf.layers.dense(x, 1)
tf.layers.dense(x, 1)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for value in sess.run(tf.global_variables()):
        print([round(float(item), 4) for item in value.ravel()])
