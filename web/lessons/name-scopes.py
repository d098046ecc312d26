# Name scopes
# In a graph every op has a name of its own. Scopes group the names as folders group files, and the graph draws each scope as a box.
import tensorflow as tf

v1 = tf.compat.v1
v1.disable_v2_behavior()  # from here on, calls build a graph

with tf.name_scope("outer"):
    a = tf.constant([1, 2, 3], name="c")
    print(a.name)

    # That name is taken, so this one gets a number.
    b = tf.constant([10, 20, 30], name="c")
    print(b.name)

    # Inside another scope, `c` is free again.
    with tf.name_scope("inner"):
        c = tf.constant(2, name="c")
        print(c.name)
        left = a * c

    # A scope's name can be taken too: this one becomes inner_1.
    with tf.name_scope("inner"):
        c = tf.constant(5, name="c")
        print(c.name)
        right = b - c

    result = tf.add(left, right, name="sum")

print(result.name, v1.Session().run(result))
