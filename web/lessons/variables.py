# Constants and variables
# A constant never changes: each op on it makes a new tensor. A variable keeps its name, dtype and shape while its value changes.
import tensorflow as tf

start = tf.constant([1, 2, 3])
doubled = start * 2
print("start is still", start)
print("doubled is", doubled)

score = tf.Variable(start, name="score")
before = score.read_value()  # a snapshot, which stays as it is
score.assign_add([10, 10, 10])
print(score)
print("the snapshot is", before)

# A value of another shape is refused, and the variable stays whole.
try:
    score.assign([1, 2])
except ValueError:
    print("refused: score is still", score.numpy())

# A variable can stand wherever a tensor is wanted.
total = tf.reduce_sum(score)
print("total", total)
