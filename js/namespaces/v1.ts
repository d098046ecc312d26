// `tf.compat.v1`: a whole `tf`, with version 1's additions. A name exported here hides the common one.
export * from './common.js';

export {
  disableEagerExecution,
  disableEagerExecution as disableV2Behavior,
  enableEagerExecution,
  enableEagerExecution as enableV2Behavior,
  getDefaultGraph,
  resetDefaultGraph,
} from '../runtime/default-graph.js';
export { getDefaultSession, InteractiveSession, Session } from '../runtime/session.js';
export {
  gradientsV1 as gradients,
  nameScopeV1 as nameScope,
  condV1 as cond,
  whileLoopV1 as whileLoop,
} from '../v1/control.js';
export { placeholder, placeholderWithDefault } from '../ops/array/source.js';
export {
  constantV1 as constant,
  onesLikeV1 as onesLike,
  zerosLikeV1 as zerosLike,
  expandDimsV1 as expandDims,
  shapeV1 as shape,
  sizeV1 as size,
  squeezeV1 as squeeze,
  batchToSpaceV1 as batchToSpace,
  depthToSpaceV1 as depthToSpace,
  reverseSequenceV1 as reverseSequence,
  spaceToBatchV1 as spaceToBatch,
  spaceToDepthV1 as spaceToDepth,
  padV1 as pad,
} from '../v1/array.js';
export { GraphKeys } from '../ops/variables.js';
export {
  assign,
  assignAdd,
  assignSub,
  isVariableInitialized,
  VariableV1 as Variable,
} from '../v1/variables.js';

export * as initializers from './v1-initializers.js';
export * as random from './v1-random.js';
export * as sparse from './v1-sparse.js';
export * as strings from './v1-strings.js';
export {
  normal as randomNormal,
  shuffle as randomShuffle,
  truncatedNormal,
  uniform as randomUniform,
} from '../ops/random.js';
export { multinomial } from '../v1/random.js';
export { setSeed as setRandomSeed } from '../runtime/seeds.js';
export {
  add as sparseAdd,
  reorder as sparseReorder,
  sparseDenseMatmul as sparseTensorDenseMatmul,
  toDense as sparseTensorToDense,
  transpose as sparseTranspose,
} from '../ops/sparse.js';
export { reduceSumV1 as sparseReduceSum, sparsePlaceholder, sparseToDense } from '../v1/sparse.js';
export { SparseTensorValue } from '../ops/composite/sparse-tensor.js';
export { join as stringJoin, toNumber as stringToNumber } from '../ops/strings.js';
export { reduceJoinV1 as reduceJoin, substrV1 as substr } from '../v1/strings.js';
export {
  glorotNormalInitializer,
  glorotUniformInitializer,
  randomNormalInitializer,
  randomUniformInitializer,
  truncatedNormalInitializer,
  varianceScalingInitializer,
} from '../v1/initializers.js';
export * as linalg from './v1-linalg.js';
export * as math from './v1-math.js';
export * as nn from './v1-nn.js';
export {
  cholesky,
  choleskySolve,
  det as matrixDeterminant,
  inv as matrixInverse,
  solve as matrixSolve,
  trace,
  triangularSolve as matrixTriangularSolve,
} from '../ops/linalg.js';
export { globalNorm } from '../ops/normalization.js';
export { cumprod } from '../ops/reduction.js';
export {
  bincount,
  segmentMax,
  segmentMean,
  segmentMin,
  segmentProd,
  segmentSum,
  unsortedSegmentMax,
  unsortedSegmentMean,
  unsortedSegmentMin,
  unsortedSegmentProd,
  unsortedSegmentSqrtN,
  unsortedSegmentSum,
} from '../ops/segment.js';
export { invertPermutation, matrixTranspose } from '../ops/transpose.js';
export {
  argmax,
  argmin,
  confusionMatrix,
  countNonzero,
  norm,
  transpose,
  reduceAll,
  reduceAny,
  reduceLogsumexp,
  reduceMax,
  reduceMean,
  reduceMin,
  reduceProd,
  reduceSum,
} from '../v1/reduction.js';

export {
  addN as accumulateN,
  divideNoNan as divNoNan,
  floordiv,
  floormod,
  floormod as mod,
  squaredDifference,
} from '../ops/elementwise/arithmetic.js';
export { toDouble, toFloat, toInt32, toInt64, div, floorDiv } from '../v1/elementwise.js';
export { isFinite, isInf, isNan, logicalXor } from '../ops/elementwise/logic.js';
export {
  ceil,
  digamma,
  erf,
  erfc,
  expm1,
  lgamma,
  log,
  log1p,
  logSigmoid,
  reciprocal,
  rint,
  rsqrt,
} from '../ops/elementwise/unary.js';
export {
  addToCollection,
  getCollection,
  globalVariables,
  globalVariablesInitializer,
  localVariables,
  localVariablesInitializer,
  trainableVariables,
  variablesInitializer,
} from '../v1/collections.js';
export { getVariable } from '../v1/get-variable.js';
export { AUTO_REUSE, getVariableScope, variableScope, VariableScope } from '../v1/variable-scope.js';
export * as layers from './layers.js';

export { linspace as linSpace } from '../ops/array/creation.js';
export {
  bandPart as matrixBandPart,
  diag as matrixDiag,
  diagPart as matrixDiagPart,
  setDiag as matrixSetDiag,
  tensorDiag as diag,
  tensorDiagPart as diagPart,
} from '../ops/array/diagonal.js';
export {
  gatherV1 as gather,
  gatherNdV1 as gatherNd,
  booleanMaskV1 as booleanMask,
  whereV1 as where,
  scatterAdd,
  scatterNdAdd,
  scatterNdSub,
  scatterNdUpdate,
  scatterSub,
  scatterUpdate,
} from '../v1/indexing.js';
export { where as whereV2 } from '../ops/array/mask.js';
export { batchToSpace as batchToSpaceNd, reverse as reverseV2 } from '../ops/array/reorder.js';
export {
  tensorScatterNdAdd as tensorScatterAdd,
  tensorScatterNdSub as tensorScatterSub,
  tensorScatterNdUpdate as tensorScatterUpdate,
} from '../ops/array/scatter.js';
export * as train from '../v1/train.js';
export * as image from './v1-image.js';
export * as summary from '../v1/summary.js';
export * as graphUtil from '../io/graph/freeze.js';
