# Looking tensors up by name
# A layer hands back only its output. Everything else that it made is still in the graph, and a name is enough to reach it.
import tensorflow as tf

v1 = tf.compat.v1
v1.disable_v2_behavior()


def dense(x, units, name):
    with v1.variable_scope(name):
        start = tf.random.stateless_normal([3, units], seed=[1, 2])
        kernel = v1.get_variable("kernel", initializer=start)
        bias = v1.get_variable("bias", initializer=tf.zeros([units]))
        return tf.nn.relu(tf.nn.bias_add(x @ kernel, bias))


x = v1.placeholder(tf.float32, [None, 3], name="x")
y = dense(x, 5, "fc")
print(y.name)

# A tensor's name is its op's name, a colon, and which output it is. Type these names into the lookup box too.
graph = v1.get_default_graph()
kernel = graph.get_tensor_by_name("fc/kernel:0")
print(kernel.name, kernel.shape)

# A session takes names as well, so you can read the sums before relu has cut off the negative ones.
sess = v1.Session()
sess.run(v1.global_variables_initializer())
feed_dict = {"x:0": [[1, 2, 3]]}
print("before", sess.run("fc/BiasAdd:0", feed_dict).round(3))
print("after ", sess.run(y, feed_dict).round(3))

# Print the error too: a near miss gets a hint.
try:
    graph.get_tensor_by_name("fc/kernal:0")
except KeyError:
    print("there is no fc/kernal:0")
