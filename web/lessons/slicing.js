// Slicing
// at() takes what Python writes between square brackets: for each axis an index, or start:stop:step. The stop is not included.
import * as tf from 'tensorscope';

const grid = tf.reshape(tf.range(12), [3, 4]);
console.log(grid.numpy());

// An index removes its axis. A range keeps it, even with one element.
const row = grid.at(1);
const stillMatrix = grid.at('1:2');
console.log('row 1', row.numpy(), 'rows 1:2', stillMatrix.numpy());

// A colon alone takes a whole axis. Negative indices count from the end.
const lastColumn = grid.at(':, -1');
console.log('last column', lastColumn.numpy());

// A negative step walks backwards. Try '::2, 1:3'.
const mirrored = grid.at(':2, ::-1');
console.log(mirrored.numpy());

// For positions that follow no pattern, gather them or use a mask.
const picked = tf.gather(lastColumn, [2, 0, 2]);
const large = tf.booleanMask(grid, tf.greater(grid, 8));
console.log('picked', picked.numpy(), 'large', large.numpy());
