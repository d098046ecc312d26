# Sparse tensors
# When nearly all elements are zero, list only those that are not: where each one is, its value, and the shape of the whole.
import tensorflow as tf

# Four readers have rated a few of six books.
ratings = tf.SparseTensor(
    indices=[[0, 1], [0, 4], [1, 0], [3, 2], [3, 5]],
    values=[5, 3, 4, 1, 2],
    dense_shape=[4, 6],
)
print(ratings)  # click it to see the pattern

# Sparse ops visit only the listed elements.
per_reader = tf.sparse.reduce_sum(ratings, 1)
print("stars given", per_reader)

# The dense form writes every zero out.
table = tf.sparse.to_dense(ratings)
print(table)
