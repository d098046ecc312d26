# Slicing
# Between the square brackets, each axis gets an index, or start:stop:step. The stop is not included.
import tensorflow as tf

grid = tf.reshape(tf.range(12), [3, 4])
print(grid.numpy())

# An index removes its axis. A range keeps it, even with one element.
row = grid[1]
still_matrix = grid[1:2]
print("row 1", row.numpy(), "rows 1:2", still_matrix.numpy())

# A colon alone takes a whole axis. Negative indices count from the end.
last_column = grid[:, -1]
print("last column", last_column.numpy())

# A negative step walks backwards. Try [::2, 1:3].
mirrored = grid[:2, ::-1]
print(mirrored.numpy())

# For positions that follow no pattern, gather them or use a mask.
picked = tf.gather(last_column, [2, 0, 2])
large = tf.boolean_mask(grid, grid > 8)
print("picked", picked.numpy(), "large", large.numpy())
