/**
 * Rows of the table: one for each of the space-separated op `types`.
 * `inputs(n)` lists the op's inputs for about `n` elements: descriptions from ../inputs.mjs, lists of them, or plain
 * values. Options:
 *   attrs    the op's attributes, or a function of `n` and the dtype that gives them
 *   dtypes   in place of those of float32, float64 and int32 that the op takes
 *   target   the one output whose gradient is taken, in place of all; null takes no gradient
 */
export const rows = (types, layout, inputs, options) =>
  types.split(' ').map((type) => ({ type, layout, inputs, ...options }));

export const only = (...dtypes) => ({ dtypes });
export const FLOATS = only('float32', 'float64');

export const wide = (n) => [n / 1000, 1000];
export const narrow = (n) => [n / 4, 4];
/** Shapes, each with an axis to work along. */
export const AXES = {
  'a long last axis': (n) => [wide(n), 1],
  'a last axis of 3': (n) => [[Math.floor(n / 3), 3], 1],
  'a last axis of 10': (n) => [[n / 10, 10], 1],
  'the first axis': (n) => [wide(n), 0],
  'the first axis, of rows of 3': (n) => [[Math.floor(n / 3), 3], 0],
  'a middle axis': (n) => [[n / 1000, 50, 20], 1],
  'a short middle axis': (n) => [[n / 10, 5, 2], 1],
};

/** Rows for each of AXES. `inputs` is given the shape and the axis. */
export const alongAxes = (types, inputs, options) =>
  Object.entries(AXES).flatMap(([layout, at]) => rows(types, layout, (n) => inputs(...at(n)), options));
