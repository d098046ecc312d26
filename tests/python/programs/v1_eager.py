import tensorflow as tf
import tensorflow.contrib.eager as tfe

tf.enable_eager_execution()
a = tf.constant([1.0, 2.0])
print(a, a == tf.constant([1.0, 2.0]), repr(a.shape), int(tf.constant(3)), tf.executing_eagerly())

w = tfe.Variable(3.0, name="w")
gradient = tfe.implicit_gradients(lambda x: tf.reduce_sum(w * w * x))
print([(g.numpy(), v.name) for g, v in gradient(a)])
tf.train.GradientDescentOptimizer(0.125).apply_gradients(gradient(a))
print(w.numpy())

slope = tfe.gradients_function(lambda x, y: x * x * y)
print([g.numpy() for g in slope(3.0, 2.0)], tfe.gradients_function(lambda x: slope(x, 2.0)[0])(3.0)[0])
print([item.numpy() for item in tfe.Iterator(tf.data.Dataset.range(3))])
