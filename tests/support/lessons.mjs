// The lessons, and what each must print, in Node and in the page alike.
import { readFileSync } from 'node:fs';

export const LESSON_FOLDER = new URL('../../web/lessons/', import.meta.url);
export const LESSON_IDS = JSON.parse(readFileSync(new URL('order.json', LESSON_FOLDER), 'utf8'));

/** What the Python lesson prints in real TensorFlow, as tests/python/record.py recorded it. */
export const printedByTensorFlow = (id) =>
  readFileSync(new URL(`../python/lessons/${id}.txt`, import.meta.url), 'utf8');

export const PRINTED = {
  values: `tf.Tensor(7, shape=(), dtype=int32)
tf.Tensor([0.5 1.5 2.5], shape=(3,), dtype=float32)
shape [ 2, 3 ] dtype int32
tf.Tensor(
[[ True False  True]
 [False  True False]], shape=(2, 3), dtype=bool)
tf.Tensor(b'hello', shape=(), dtype=string)
tf.Tensor([1. 2.], shape=(2,), dtype=float64)
tf.Tensor(
[[  0.5  -3.    7.5]
 [ -2.    7.5 -15. ]], shape=(2, 3), dtype=float32)`,

  variables: `start is still tf.Tensor([1 2 3], shape=(3,), dtype=int32)
doubled is tf.Tensor([2 4 6], shape=(3,), dtype=int32)
<tf.Variable 'score:0' shape=(3,) dtype=int32, numpy=array([11, 12, 13], dtype=int32)>
the snapshot is tf.Tensor([1 2 3], shape=(3,), dtype=int32)
Assign: the variable 'score:0' has shape (3,) but the value has shape (2,); they must be equal
total tf.Tensor(36, shape=(), dtype=int32)`,

  creating: `tf.Tensor(
[[0. 0. 0.]
 [0. 0. 0.]], shape=(2, 3), dtype=float32)
tf.Tensor(
[[9 9]
 [9 9]], shape=(2, 2), dtype=int32)
tf.Tensor([0 3 6 9], shape=(4,), dtype=int32)
tf.Tensor([0.   0.25 0.5  0.75 1.  ], shape=(5,), dtype=float64)
tf.Tensor([0.16513085 0.9014813  0.6309742 ], shape=(3,), dtype=float32)
waves has shape [ 48, 48 ]`,

  'name-scopes': `outer/c:0
outer/c_1:0
outer/inner/c:0
outer/inner_1/c:0
outer/sum:0 [ 7 19 31]`,

  lookup: `fc/Relu:0
fc/kernel:0 [ 3, 5 ]
before [[-1.2635393   1.1184049   4.253313    1.1079141   0.24214911]]
after  [[0.         1.1184049  4.253313   1.1079141  0.24214911]]
the graph has no tensor named 'fc/kernal:0'. Did you mean 'fc/kernel:0'?`,

  placeholders: `Tensor("fahrenheit:0", shape=(?,), dtype=float32)
[212.]
[-40.  32.  68.  95.]`,

  sparse: `SparseTensor(indices=tf.Tensor(
[[0 1]
 [0 4]
 [1 0]
 [3 2]
 [3 5]], shape=(5, 2), dtype=int64), values=tf.Tensor([5 3 4 1 2], shape=(5,), dtype=int32), dense_shape=tf.Tensor([4 6], shape=(2,), dtype=int64))
stars given tf.Tensor([8 4 0 3], shape=(4,), dtype=int32)
tf.Tensor(
[[0 5 0 0 3 0]
 [4 0 0 0 0 0]
 [0 0 0 0 0 0]
 [0 0 1 0 0 2]], shape=(4, 6), dtype=int32)`,

  strings: String.raw`shape [ 3 ]
bytes   tf.Tensor([17 13  2], shape=(3,), dtype=int32)
letters tf.Tensor([17 12  2], shape=(3,), dtype=int32)
<tf.RaggedTensor [[b'tensors', b'hold', b'text'], [b'caf\xc3\xa9', b'au', b'lait'], [b'hi']]>
tf.Tensor([b'$3.00' b'$40.00' b'$0.50'], shape=(3,), dtype=string)`,

  gradients: `loss  31.5
slope -42.0
w is now 1.5500001 with loss 2.8349996`,

  slicing: `[[ 0  1  2  3]
 [ 4  5  6  7]
 [ 8  9 10 11]]
row 1 [4 5 6 7] rows 1:2 [[4 5 6 7]]
last column [ 3  7 11]
[[3 2 1 0]
 [7 6 5 4]]
picked [11  3 11] large [ 9 10 11]`,

  broadcasting: `[[   1   10  100 1000]
 [   2   20  200 2000]
 [   3   30  300 3000]]
[[1 1 1 1]
 [2 2 2 2]
 [3 3 3 3]]
[[ -1.5  -0.5   2. ]
 [-20.  -10.   30. ]]
Sub: shapes (2, 3) and (2,) do not broadcast: counted from the last axis, sizes must be equal or one of them 1`,

  merging: `tall [ 4, 3 ] wide [ 2, 6 ]
[[ 0  1  2 10 11 12]
 [ 3  4  5 13 14 15]]
pile [ 2, 2, 3 ]
left [ 2, 1 ] right [ 2, 5 ]
[0 3] [1 4] [2 5]`,

  regression: `y = 2.94x + 1.98`,

  classifier: `200 of 200 points are on the right side`,

  dataset: `squares [0 4]
squares [16 36]
squares [64]
["ant" "dog"] [0.5 3.5]
["bee" "cat"] [1.5 2.5]
[[0 1 2 3]
 [2 3 4 5]
 [4 5 6 7]
 [6 7 8 9]]`,

  keras: `rings [0 1 2]`,

  convolution: String.raw`- | \ / - | \ /`,

  characters: `a tensor flows through a graph, and a gradient flows back.`,
};
