import tensorflow as tf
import tensorflow.compat.v1 as v1

print(hasattr(tf, "Session"), hasattr(v1, "contrib"), v1.__version__ == tf.__version__, [v1.Dimension(None)])
with tf.Graph().as_default(), v1.Session() as sess:
    x = v1.placeholder(tf.float32, [None, 2], "x")
    v = v1.get_variable("v", initializer=[1.0, 2.0])
    print(x, repr(x), v, x.shape.dims, sep="\n")
    v.initializer.run()
    print(sess.run([x * v, tf.reduce_sum(v)], {x: [[3, 4]]}))

one = tf.constant(1)
v1.disable_tensor_equality()
print(one == tf.constant(1))
v1.enable_tensor_equality()
print(one == tf.constant(1), isinstance(v1.Variable(1, name="old"), tf.Variable), tf.Variable(1.0, False).trainable)
v1.disable_v2_tensorshape()
print(tf.TensorShape([None, 2]), repr(tf.TensorShape([None, 2])))
v1.enable_v2_tensorshape()
print(tf.test.is_built_with_rocm(), repr(tf.test.gpu_device_name()), tf.config.list_logical_devices())
print(tf.get_logger().name, tf.compat.as_str(b"a"), tf.compat.v2.constant(1))


class Square(tf.test.TestCase):
    def test_square(self):
        self.assertAllClose(tf.square([2.0]), [4.0])
        with self.assertRaises(AssertionError):
            self.assertAllEqual(tf.square([2]), [5])


print(Square("test_square").run().wasSuccessful())
