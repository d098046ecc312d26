// Sparse tensors
// When nearly all elements are zero, list only those that are not: where each one is, its value, and the shape of the whole.
import * as tf from 'tensorscope';

// Four readers have rated a few of six books.
const ratings = tf.SparseTensor({
  indices: [
    [0, 1],
    [0, 4],
    [1, 0],
    [3, 2],
    [3, 5],
  ],
  values: [5, 3, 4, 1, 2],
  denseShape: [4, 6],
});
console.log(ratings); // click it to see the pattern

// Sparse ops visit only the listed elements.
const perReader = tf.sparse.reduceSum(ratings, 1);
console.log('stars given', perReader);

// The dense form writes every zero out.
const table = tf.sparse.toDense(ratings);
console.log(table);
