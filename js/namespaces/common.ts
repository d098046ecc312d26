// What `tf` and `tf.compat.v1` share. The latter replaces some of it with version 1's signatures.
export * from './dtypes.js';
export * as dtypes from './dtypes.js';
export * as errors from '../base/errors.js';
export * as linalg from './linalg.js';

export type { OpenContext } from '../base/contexts.js';
export { executingEagerly } from '../runtime/context.js';
export type { DType } from '../base/dtypes.js';
export { EagerTensor } from '../tensor/eager-tensor.js';
export { Graph } from '../runtime/graph.js';
export { NDArray } from '../tensor/ndarray.js';
export { Tensor, type Operand, type TensorLike } from '../tensor/operand.js';
export { GraphTensor, Operation } from '../runtime/operation.js';
export { memory } from '../memory/usage.js';
export type { PartialShape, Shape } from '../base/shape.js';
export { GradientTape } from '../autodiff/tape.js';
export { dispose, keep, tidy } from '../tensor/tidy.js';

export {
  controlDependencies,
  getCurrentNameScope,
  gradients,
  group,
  hessians,
  nameScope,
  noOp,
  UnconnectedGradients,
} from '../ops/graph-control.js';
export { matmul } from '../ops/matmul.js';
export { print } from '../ops/print.js';
export {
  constant,
  convertToTensor,
  getStaticValue,
  identity,
  identityN,
  stopGradient,
} from '../ops/array/source.js';
export { Variable } from '../ops/variables.js';

export * as random from './random.js';
export * as sparse from './sparse.js';
export * as strings from './strings.js';
export { RaggedTensor } from '../ops/composite/ragged-tensor.js';
export { SparseTensor } from '../ops/composite/sparse-tensor.js';
export { asString } from '../ops/strings.js';
export {
  constantInitializer,
  onesInitializer,
  randomNormalInitializer,
  randomUniformInitializer,
  zerosInitializer,
} from '../initializers/basic.js';
export { type Initializer } from '../initializers/initializer.js';
export * as math from './math.js';
export * as nn from './nn.js';
export { einsum, tensordot } from '../ops/contraction.js';
export { clipByGlobalNorm, clipByNorm, norm } from '../ops/normalization.js';
export { argmax, argmin, argsort, sort, unique, uniqueWithCounts } from '../ops/ranking.js';
export {
  cumsum,
  reduceAll,
  reduceAny,
  reduceLogsumexp,
  reduceMax,
  reduceMean,
  reduceMin,
  reduceProd,
  reduceSum,
} from '../ops/reduction.js';
export { transpose } from '../ops/transpose.js';

import '../ops/elementwise/operators.js';
export * as bitwise from '../ops/elementwise/bitwise.js';
export {
  add,
  addN,
  atan2,
  divide,
  maximum,
  minimum,
  multiply,
  pow,
  scalarMul,
  subtract,
  truediv,
} from '../ops/elementwise/arithmetic.js';
export { clipByValue } from '../ops/elementwise/clip.js';
export { realdiv, truncatediv, truncatemod } from '../ops/elementwise/division.js';
export {
  equal,
  greater,
  greaterEqual,
  less,
  lessEqual,
  logicalAnd,
  logicalNot,
  logicalOr,
  notEqual,
} from '../ops/elementwise/logic.js';
export {
  abs,
  acos,
  acosh,
  asin,
  asinh,
  atan,
  atanh,
  cos,
  cosh,
  exp,
  floor,
  negative,
  round,
  sigmoid,
  sign,
  sin,
  sinh,
  sqrt,
  square,
  tan,
  tanh,
} from '../ops/elementwise/unary.js';

import '../ops/array/at.js';
export { eye, fill, linspace, ones, onesLike, range, zeros, zerosLike } from '../ops/array/creation.js';
export { gather, gatherNd } from '../ops/array/gather.js';
export { concat, dynamicPartition, dynamicStitch, split, stack, unstack } from '../ops/array/join.js';
export { booleanMask, oneHot, sequenceMask, where } from '../ops/array/mask.js';
export {
  batchToSpace,
  reverse,
  reverseSequence,
  roll,
  spaceToBatch,
  spaceToBatch as spaceToBatchNd,
} from '../ops/array/reorder.js';
export { broadcastTo, meshgrid, repeat, tile } from '../ops/array/repeat.js';
export {
  scatterNd,
  tensorScatterNdAdd,
  tensorScatterNdMax,
  tensorScatterNdMin,
  tensorScatterNdSub,
  tensorScatterNdUpdate,
} from '../ops/array/scatter.js';
export { ensureShape, expandDims, rank, reshape, shape, shapeN, size, squeeze } from '../ops/array/shape.js';
export { pad, slice, stridedSlice } from '../ops/array/slice.js';

export * as keras from './keras.js';
export * as optimizers from '../train/optimizers.js';
export { rawOps, type RawOp } from '../ops/raw-ops.js';
export * as image from './image.js';
export * as config from './config.js';
export * as sysconfig from './sysconfig.js';
export { initScope } from '../control/body.js';
export { customGradient } from '../control/custom-gradient.js';
export { cond, whileLoop } from '../control/flow.js';
export {
  tracedFunction as function,
  type ConcreteFunction,
  type TracedFunction,
} from '../control/function.js';
export { TensorSpec } from '../control/tensor-spec.js';
export * as io from './io.js';
export { importGraphDef } from '../io/graph/import-graph.js';
export * as summary from '../ops/summary.js';
