# Placeholders and sessions
# A graph is a recipe: it holds no values until a session runs it. A placeholder is an ingredient that you supply at each run.
import tensorflow as tf

v1 = tf.compat.v1
v1.disable_v2_behavior()

# None leaves a size open: any number of temperatures will do.
celsius = v1.placeholder(tf.float32, [None], name="celsius")
offset = v1.Variable(32.0, name="offset")
scaled = tf.multiply(celsius, 1.8, name="scaled")
fahrenheit = tf.add(scaled, offset, name="fahrenheit")
print(fahrenheit)  # a name and a shape, but no numbers

# Variables live in the session, and start out with no value. Comment out the initializer, and see what the inspector says.
sess = v1.Session()
sess.run(v1.global_variables_initializer())

# One graph, many runs. Type a value under Feeds for another.
for values in [100], [-40, 0, 20, 35]:
    print(sess.run(fahrenheit, feed_dict={celsius: values}))
