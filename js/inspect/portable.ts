// The part of the inspection interface that loads no engine, for pages and elements. It works on the objects of
// whichever copy of the library made them.
export { describe, didYouMean, nearest } from '../base/describe.js';
export { isFloat, type DType, type TypedArray } from '../base/dtypes.js';
export { isPlainObject } from '../base/nest.js';
export { elementCount, shapeText, type PartialShape, type Shape } from '../base/shape.js';
export { shortestFloat32 } from '../io/common/float-digits.js';
export type { LoadedModel } from '../io/model/loaded-model.js';
export { isModelName, likeliestModels } from '../io/readers/model-names.js';
export { servedName } from '../io/readers/shard-paths.js';
export { kindOfFeed, unreadableFeed, type FeedKind } from '../models/feed-kinds.js';
export type { TableOptions } from '../models/feeds.js';
export type { PictureFormat, Range } from '../models/picture-format.js';
export type { Pixels } from '../models/pixels.js';
export type { Summary } from '../ops/summary.js';
export type { Graph } from '../runtime/graph.js';
export type { GraphTensor } from '../runtime/operation.js';
export type { FeedDict, NodeCost, Session } from '../runtime/session.js';
export type { NestedList } from '../tensor/ndarray.js';
export type { Profile } from './profile.js';
export { isAssignment, look, needsOf } from './look.js';
