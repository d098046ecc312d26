// The inspection interface: all that a debugger, such as the playground, uses beyond the public API. It is no part of
// the package's entries. What needs no engine is in portable.ts.
export { loadLazily } from '../base/lazy.js';
export { inputsOf } from '../models/ends.js';
export { loadFeed, loadNamedArrays, typedFeed } from '../models/feeds.js';
export { pictureFeed, randomFeed } from '../models/made-feeds.js';
export { pictureFormat, usualRange } from '../models/picture-format.js';
export { isEagerValue, isEagerVariable, isFetchedValue, isComposite, Snapshot } from './eager-values.js';
export type { EagerValue } from './eager-values.js';
export { isLayer, isModel, pathOfVariable, tensorsIn, weightsIn, wiringOf, type Layer } from './layers.js';
export type { FitListener } from '../runtime/observer.js';
export type { CaughtNaN, NaNOperand } from './nan.js';
export { isElementwise } from './op-kinds.js';
export { profile } from './profile.js';
export { searchForNaN } from './search-nan.js';
export { graphBeingBuilt, unwatched, watch, type Watcher } from './watch.js';
export { WatchedGraph, type Inspected, type Provenance } from './watched-graph.js';
