// `tf.data.Dataset`: the public face of a pipeline. Each method hands its arguments to a stage.
import { describe } from '../base/describe.js';
import { asDType, type DType } from '../base/dtypes.js';
import { FailedPreconditionError, InvalidArgumentError, NotFoundError } from '../base/errors.js';
import { isPlainObject } from '../base/nest.js';
import { matchingPaths } from '../io/files/files.js';
import { context } from '../runtime/context.js';
import { convert } from '../runtime/convert.js';
import type { Seed } from '../runtime/seeds.js';
import { CallSignature, keywordMethods } from '../tensor/keywords.js';
import { INSPECT } from '../tensor/ndarray.js';
import type { Tensor } from '../tensor/operand.js';
import { callUser } from '../tensor/ownership.js';
import * as batching from './batching.js';
import { consume } from './element-function.js';
import { arraysOf, Cursor, DatasetIterator, tensorsOf } from './iterator.js';
import * as mapping from './mapping.js';
import * as order from './order.js';
import { countArgument, type Count, type Pass, type Pipeline } from './pipeline.js';
import * as sources from './sources.js';
import { arrayOf, numberOf, refuseElement, store, textsOf, type Stored } from './stored.js';
import {
  assemble,
  datasets,
  layoutsOf,
  mapLayouts,
  partSpecsOf,
  specsOf,
  structureText,
} from './structure.js';
import type { ArraysOf, ElementOf, Keywords, OfElement, Windows, Zipped } from './types.js';

export const AUTOTUNE = -1;
export const INFINITE_CARDINALITY = -1;
export const UNKNOWN_CARDINALITY = -2;

/** TensorFlow takes the number of cores, so its order differs between machines. */
const USUAL_CYCLE_LENGTH = 2;
const MOST_UNROLLED = 1000;

const RANGE = new CallSignature('range(start, stop?, step?, outputType?, name?)');

interface Parallelism {
  numParallelCalls: Count;
  deterministic: boolean;
}

/**
 * A sequence of elements, each a tensor or arrays and objects of them, that `for…of` and `fit` read. Every method
 * gives a new dataset. Elements are made on demand and in order, so `numParallelCalls`, `deterministic` and `name`
 * are accepted and ignored.
 * @example
 * const squares = tf.data.Dataset.range(6).map((x) => x.mul(x)).batch(4);
 * for (const batch of squares) console.log(batch);
 */
export class Dataset<T = Tensor> implements Iterable<T> {
  readonly #pipeline: Pipeline;

  static {
    datasets.wrap = (pipeline) => new Dataset(pipeline);
    datasets.unwrap = (value) => (value instanceof Dataset ? value.#pipeline : undefined);
  }

  /** @internal */
  constructor(pipeline: Pipeline) {
    if (!(pipeline as Pipeline | undefined)?.kind)
      throw new InvalidArgumentError('a Dataset is made by a function such as Dataset.fromTensorSlices');
    this.#pipeline = pipeline;
  }

  /**
   * An element for each row of the tensors. An array of plain values is one tensor if it can be; an array that
   * holds tensors, NDArrays, typed arrays or objects is a tuple.
   */
  static fromTensorSlices<const V>(tensors: V, name?: string | Keywords): Dataset<ElementOf<V>>;
  static fromTensorSlices(tensors: unknown): Dataset<unknown> {
    return new Dataset(sources.fromTensorSlices(tensors));
  }

  /** One element. */
  static fromTensors<const V>(tensors: V, name?: string | Keywords): Dataset<ElementOf<V>>;
  static fromTensors(tensors: unknown): Dataset<unknown> {
    return new Dataset(sources.fromTensors(tensors));
  }

  /** Whole numbers, as Python's `range` gives them. They are int64 unless `outputType` says otherwise. */
  static range(start: Count, ...rest: (Count | Keywords<{ outputType: DType }>)[]): Dataset {
    const [first, stop, step = 1, dtype] = RANGE.bind([start, ...rest]) as [Count, Count?, Count?, DType?];
    const [from, to] = stop === undefined ? [0, first] : [first, stop];
    return new Dataset(sources.range(from, to, step, asDType(dtype ?? 'int64')));
  }

  /** Counts for ever. */
  static counter(
    start?: Count | Keywords<{ start: Count; step: Count; dtype: DType }>,
    step?: Count,
    dtype?: DType,
  ): Dataset;
  static counter(start?: Count, step?: Count, dtype?: DType): Dataset {
    return new Dataset(sources.range(start ?? 0, null, step ?? 1, asDType(dtype ?? 'int64')));
  }

  /** Reads datasets side by side until one ends. Pass them one by one, or in an array or an object. */
  static zip<const A extends unknown[]>(...datasets: A): Dataset<Zipped<A extends [infer Nest] ? Nest : A>>;
  static zip(...args: unknown[]): Dataset<unknown> {
    const last = args.at(-1);
    const given =
      isPlainObject(last) && (typeof last.name === 'string' || 'datasets' in last) ? last : undefined;
    if (given) args.pop();
    return new Dataset(sources.zip(given?.datasets ?? (args.length === 1 ? args[0] : args)));
  }

  /** What a generator function yields, which `outputSignature` describes. It is called anew for each pass. */
  static fromGenerator<E = Tensor>(
    generator: (...args: never[]) => Iterable<unknown>,
    outputTypes?: unknown,
    outputShapes?: unknown,
    args?: readonly unknown[] | null,
    outputSignature?: unknown,
  ): Dataset<E> {
    const signature =
      outputSignature ??
      (outputTypes && sources.structureOfTypes('fromGenerator', outputTypes, outputShapes));
    return new Dataset(sources.fromGenerator(generator, signature, args ?? []));
  }

  /** The paths that fit a pattern, shuffled unless `shuffle` is false. */
  static listFiles(
    filePattern: string | readonly string[],
    shuffle?: boolean | Keywords<{ shuffle: boolean; seed: Seed }>,
    seed?: Seed,
  ): Dataset {
    const paths = textsOf(store(filePattern, 'string')).flatMap(matchingPaths);
    if (!paths.length) {
      throw new NotFoundError(`listFiles: No files matched pattern: ${String(filePattern)}`, {
        pythonClass: 'InvalidArgumentError',
      });
    }
    const files = new Dataset(sources.fromTensorSlices(paths));
    return shuffle === false ? files : files.shuffle(paths.length, seed);
  }

  /** Takes each element from one of the datasets, drawn by weight. */
  static sampleFromDatasets<E>(
    datasets: readonly Dataset<E>[],
    weights?:
      | readonly number[]
      | null
      | Keywords<{ weights: readonly number[]; seed: Seed; stopOnEmptyDataset: boolean }>,
    seed?: Seed | null,
    stopOnEmptyDataset?: boolean,
    rerandomizeEachIteration?: boolean,
  ): Dataset<E> {
    const inputs = datasets.map((dataset) => sources.pipelineOf('sampleFromDatasets', dataset));
    const shares = weights
      ? Array.from<unknown, number>(arrayOf(store(weights)).data, Number)
      : inputs.map(() => 1);
    return new Dataset(order.sample(inputs, shares, seed, !!stopOnEmptyDataset, !!rerandomizeEachIteration));
  }

  /** Takes each element from the dataset whose position `choiceDataset` gives next. */
  static chooseFromDatasets<E>(
    datasets: readonly Dataset<E>[],
    choiceDataset: Dataset,
    stopOnEmptyDataset?: boolean | Keywords<{ stopOnEmptyDataset: boolean }>,
  ): Dataset<E> {
    const owner = 'chooseFromDatasets';
    const inputs = datasets.map((dataset) => sources.pipelineOf(owner, dataset));
    const choices = sources.pipelineOf(owner, choiceDataset);
    if (!/^TensorSpec\(shape=\(\), dtype=tf.int/.test(structureText(choices.structure)))
      throw new InvalidArgumentError(`${owner}: choiceDataset must hold scalar integers`, {
        reason: 'wrong-type',
      });
    function* open(pass: Pass): Generator<number> {
      for (const [choice] of choices.open(pass)) yield numberOf(choice as Stored);
    }
    return new Dataset(
      order.choose(owner, inputs, { captures: choices.captures, open }, stopOnEmptyDataset !== false),
    );
  }

  /** A `TensorSpec` for each tensor of an element. */
  get elementSpec(): unknown {
    return specsOf(this.#pipeline.structure);
  }

  /** Version 1's description: the dtype of each tensor of an element. */
  get outputTypes(): unknown {
    return mapLayouts('outputTypes', this.#pipeline.structure, ({ dtype }) => dtype);
  }

  /** Version 1's description: the shape of each tensor of an element. */
  get outputShapes(): unknown {
    return mapLayouts('outputShapes', this.#pipeline.structure, ({ shape }) => shape);
  }

  /** The number of elements, as an int64 tensor, or `INFINITE_CARDINALITY` or `UNKNOWN_CARDINALITY`. */
  cardinality(): Tensor {
    const { size } = this.#pipeline;
    const count = size === Infinity ? INFINITE_CARDINALITY : Number.isNaN(size) ? UNKNOWN_CARDINALITY : size;
    return convert(count, { dtype: 'int64' });
  }

  /** Applies a function to each element, a tuple's items being its arguments. It is traced once, as by `tf.function`. */
  map<R>(
    mapFunc: OfElement<T, R>,
    numParallelCalls?: Count | Keywords<Parallelism>,
  ): Dataset<ElementOf<R, 'traced'>> {
    return new Dataset(
      mapping.map(this.#pipeline, mapFunc, numParallelCalls ? '_ParallelMapDataset' : undefined),
    );
  }

  /** Keeps the elements for which a traced function gives true. */
  filter(predicate: OfElement<T, Tensor | boolean>): Dataset<T> {
    return new Dataset(mapping.select(this.#pipeline, 'filter', predicate));
  }

  /** Ends before the first element for which a traced function gives false. */
  takeWhile(predicate: OfElement<T, Tensor | boolean>): Dataset<T> {
    return new Dataset(mapping.select(this.#pipeline, 'takeWhile', predicate));
  }

  /** Leaves out the elements that came before. */
  unique(): Dataset<T> {
    return new Dataset(mapping.unique(this.#pipeline));
  }

  /** Makes a dataset of each element, and joins those end to end. */
  flatMap<R>(mapFunc: OfElement<T, Dataset<R>>): Dataset<R> {
    return new Dataset(mapping.interleave(this.#pipeline, 'flatMap', '_FlatMapDataset', mapFunc, 1, 1));
  }

  /** Makes a dataset of each element, and takes `blockLength` (1) elements from `cycleLength` (2) of them in turn. */
  interleave<R>(
    mapFunc: OfElement<T, Dataset<R>>,
    cycleLength?: Count | Keywords<Parallelism & { cycleLength: Count; blockLength: Count }>,
    blockLength?: Count | Keywords<Parallelism & { blockLength: Count }>,
    numParallelCalls?: Count,
  ): Dataset<R> {
    const kind = numParallelCalls ? '_ParallelInterleaveDataset' : '_InterleaveDataset';
    const cycle = (cycleLength ?? AUTOTUNE) === AUTOTUNE ? USUAL_CYCLE_LENGTH : (cycleLength as Count);
    return new Dataset(
      mapping.interleave(this.#pipeline, 'interleave', kind, mapFunc, cycle, (blockLength ?? 1) as Count),
    );
  }

  /** Maps with a state: the function takes the state and an element, and gives `[newState, output]`. */
  scan<const S, R>(
    initialState: S,
    scanFunc: (state: ElementOf<S>, element: T) => readonly [unknown, R],
  ): Dataset<ElementOf<R, 'traced'>> {
    return new Dataset(mapping.scan(this.#pipeline, initialState, scanFunc));
  }

  /** Folds all the elements into a state, with a traced function of the state and an element. */
  reduce<const S>(initialState: S, reduceFunc: (state: ElementOf<S>, element: T) => unknown): ElementOf<S> {
    return assemble(...mapping.reduce(this.#pipeline, initialState, reduceFunc)) as ElementOf<S>;
  }

  /** Stacks elements along a new first axis. The last batch is smaller, unless `dropRemainder` leaves it out. */
  batch(
    batchSize: Count | Keywords<{ batchSize: Count; dropRemainder: boolean }>,
    dropRemainder?: boolean | Keywords<Parallelism & { dropRemainder: boolean }>,
  ): Dataset<T> {
    return this.#batch(
      '_BatchDataset',
      batchSize,
      dropRemainder,
      batching.stacking(this.#pipeline.structure),
    );
  }

  /** Batches elements of different shapes, padding each to `paddedShapes` or to the largest in its batch. */
  paddedBatch(
    batchSize: Count,
    paddedShapes?: unknown,
    paddingValues?: unknown,
    dropRemainder?: boolean,
  ): Dataset<T> {
    const joiner = batching.padding(this.#pipeline.structure, paddedShapes, paddingValues);
    return this.#batch('_PaddedBatchDataset', batchSize, dropRemainder, joiner);
  }

  /** Batches elements of different lengths into ragged tensors. */
  raggedBatch(
    batchSize: Count,
    dropRemainder?: boolean | Keywords<{ dropRemainder: boolean }>,
  ): Dataset<unknown> {
    return this.#batch(
      '_BatchDataset',
      batchSize,
      dropRemainder,
      batching.raggedStacking(this.#pipeline.structure),
    );
  }

  #batch(kind: string, batchSize: unknown, drops: unknown, joiner: batching.Joiner): Dataset<T> {
    return new Dataset(batching.batch(this.#pipeline, kind, batchSize as Count, !!drops, joiner));
  }

  /** Cuts each element into its rows. */
  unbatch(): Dataset<T> {
    return new Dataset(batching.unbatch(this.#pipeline));
  }

  /** Unbatches, and batches again. */
  rebatch(batchSize: Count, dropRemainder?: boolean | Keywords<{ dropRemainder: boolean }>): Dataset<T> {
    return this.unbatch().batch(batchSize, dropRemainder).#renamed('_RebatchDataset');
  }

  /** Datasets of `size` elements, `stride` apart, each starting `shift` after the one before. */
  window(
    size: Count,
    shift?: Count | null | Keywords<{ shift: Count; stride: Count; dropRemainder: boolean }>,
    stride?: Count | Keywords<{ stride: Count; dropRemainder: boolean }>,
    dropRemainder?: boolean,
  ): Dataset<Windows<T>> {
    return new Dataset(
      batching.window(
        this.#pipeline,
        size,
        (shift ?? size) as Count,
        (stride ?? 1) as Count,
        !!dropRemainder,
      ),
    );
  }

  /** Gathers elements with the same key into windows, and joins the datasets that `reduceFunc` makes of those. */
  groupByWindow<R>(
    keyFunc: OfElement<T, Tensor>,
    reduceFunc: (key: Tensor, window: Dataset<T>) => Dataset<R>,
    windowSize?: Count | null | Keywords<{ windowSize: Count }>,
    windowSizeFunc?: (key: Tensor) => Count,
  ): Dataset<R> {
    return new Dataset(
      mapping.groupByWindow(this.#pipeline, keyFunc, reduceFunc, windowSize ?? windowSizeFunc),
    );
  }

  /** Pads and batches elements of similar length together. */
  bucketBySequenceLength(
    elementLengthFunc: OfElement<T, Tensor>,
    bucketBoundaries: readonly number[],
    bucketBatchSizes: readonly number[],
    paddedShapes?: unknown,
    paddingValues?: unknown,
    padToBucketBoundary = false,
    noPadding = false,
    dropRemainder = false,
  ): Dataset<T> {
    const options = { paddedShapes, paddingValues, padToBucketBoundary, noPadding, dropRemainder };
    return new Dataset(
      batching.bucketByLength(this.#pipeline, elementLengthFunc, bucketBoundaries, bucketBatchSizes, options),
    );
  }

  /** Draws each element from a buffer of the next `bufferSize`. With a seed, the order is TensorFlow's on every pass. */
  shuffle(
    bufferSize: Count | Keywords<{ bufferSize: Count; seed: Seed; reshuffleEachIteration: boolean }>,
    seed?: Seed | null | Keywords<{ seed: Seed; reshuffleEachIteration: boolean }>,
    reshuffleEachIteration?: boolean,
  ): Dataset<T> {
    return new Dataset(
      order.shuffle(
        this.#pipeline,
        bufferSize as Count,
        seed as Seed | undefined,
        reshuffleEachIteration ?? true,
      ),
    );
  }

  /** Goes through the elements `count` times, or for ever. */
  repeat(count?: Count | null): Dataset<T> {
    return new Dataset(order.repeat(this.#pipeline, count ?? -1));
  }

  /** The first `count` elements. */
  take(count: Count): Dataset<T> {
    return new Dataset(order.take(this.#pipeline, count));
  }

  /** All but the first `count` elements. */
  skip(count: Count): Dataset<T> {
    return new Dataset(order.skip(this.#pipeline, count));
  }

  /** Every `numShards`th element, from the one at `index`. */
  shard(numShards: Count, index: Count): Dataset<T> {
    return new Dataset(order.shard(this.#pipeline, numShards, index));
  }

  /** Its elements, and then another dataset's. */
  concatenate(dataset: Dataset<T>): Dataset<T> {
    return new Dataset(order.concatenate(this.#pipeline, sources.pipelineOf('concatenate', dataset)));
  }

  /** Pairs each element with its position. */
  enumerate(start?: Count | Keywords<{ start: Count }>): Dataset<[Tensor, T]> {
    return new Dataset(sources.zip([Dataset.counter(start), this]));
  }

  /** Keeps the elements of the first whole pass in memory, also if a `filename` is given. */
  cache(filename?: string): Dataset<T>;
  cache(): Dataset<T> {
    return new Dataset(order.cache(this.#pipeline));
  }

  /** Changes nothing, since elements are made on demand. */
  prefetch(bufferSize: Count | Keywords<{ bufferSize: Count }>): Dataset<T> {
    countArgument('prefetch: bufferSize', (bufferSize as Count | null) ?? AUTOTUNE, AUTOTUNE);
    return this.#renamed('_PrefetchDataset');
  }

  /** Changes nothing: the options tune TensorFlow's threads. */
  withOptions(options: object): Dataset<T>;
  withOptions(): Dataset<T> {
    return this.#renamed('_OptionsDataset');
  }

  #renamed(kind: string): Dataset<T> {
    return new Dataset({ ...this.#pipeline, kind });
  }

  /** Calls a function from datasets to datasets, in a chain of methods. */
  apply<R>(transformationFunc: (dataset: this) => Dataset<R>): Dataset<R> {
    if (typeof transformationFunc !== 'function')
      throw new InvalidArgumentError(`apply: pass a function, not ${describe(transformationFunc)}`);
    const result = callUser(transformationFunc, this);
    sources.pipelineOf("apply: its function's result", result);
    return result;
  }

  /** The element of a dataset that has exactly one. */
  getSingleElement(): T {
    const pipeline = this.#pipeline;
    const tensors = consume(
      pipeline.captures,
      partSpecsOf('getSingleElement', pipeline.structure),
      (pass) => {
        const [first, second] = pipeline.open(pass);
        if (second) refuseElement('Dataset had more than one element.');
        return first ?? refuseElement('Dataset was empty.');
      },
    );
    return assemble(pipeline.structure, tensors) as T;
  }

  /** Python's `iter(dataset)`: an iterator that keeps its position between loops and calls of a `tf.function`. */
  iterator(): DatasetIterator<T> {
    return DatasetIterator.over(this.#pipeline, context.graph ? 'when told' : 'now');
  }

  /** An iterator whose elements hold NDArrays. */
  asNumpyIterator(): DatasetIterator<ArraysOf<T>> {
    layoutsOf('asNumpyIterator', this.#pipeline.structure);
    return DatasetIterator.over(this.#pipeline, 'now', arraysOf);
  }

  /** Version 1's iterator that needs no initializing. */
  makeOneShotIterator(): DatasetIterator<T> {
    return DatasetIterator.over(this.#pipeline, 'when read');
  }

  /** Version 1's iterator that starts when its `initializer` is run. */
  makeInitializableIterator(): DatasetIterator<T> {
    return DatasetIterator.over(this.#pipeline, 'when told');
  }

  *[Symbol.iterator](): Generator<T, undefined> {
    if (context.graph) return void (yield* this.#unrolled());
    const cursor = new Cursor(this.#pipeline);
    try {
      for (let element; (element = cursor.next());) yield tensorsOf(this.#pipeline.structure, element) as T;
    } finally {
      cursor.close();
    }
  }

  /** A traced function's loop gets a copy of its body for each element, and each call reads them anew. */
  *#unrolled(): Generator<T> {
    const { size } = this.#pipeline;
    if (!context.graph?.buildingFunction || !(size <= MOST_UNROLLED)) {
      throw new FailedPreconditionError(
        `for…of reads a dataset in eager mode, and in a tf.function if it is known to have at most ${MOST_UNROLLED} elements. Loop outside, or use reduce or an iterator's getNextAsOptional`,
      );
    }
    const iterator = this.iterator();
    for (let i = 0; i < size; i++) yield iterator.getNext();
  }

  toString(): string {
    return `<${this.#pipeline.kind} element_spec=${structureText(this.#pipeline.structure)}>`;
  }

  [INSPECT](): string {
    return this.toString();
  }
}

keywordMethods(
  { prototype: Dataset },
  'fromTensorSlices(tensors*, name?)',
  'fromTensors(tensors*, name?)',
  'counter(start?, step?, dtype?, name?)',
  'fromGenerator(generator, outputTypes?, outputShapes?, args?, outputSignature?, name?)',
  'listFiles(filePattern, shuffle?, seed?, name?)',
  'sampleFromDatasets(datasets, weights?, seed?, stopOnEmptyDataset?, rerandomizeEachIteration?)',
  'chooseFromDatasets(datasets, choiceDataset, stopOnEmptyDataset?)',
);
keywordMethods(
  Dataset,
  'map(mapFunc, numParallelCalls?, deterministic?, synchronous?, useUnboundedThreadpool?, name?)',
  'filter(predicate, name?)',
  'takeWhile(predicate, name?)',
  'unique(name?)',
  'flatMap(mapFunc, name?)',
  'interleave(mapFunc, cycleLength?, blockLength?, numParallelCalls?, deterministic?, name?)',
  'scan(initialState, scanFunc, name?)',
  'reduce(initialState, reduceFunc, name?)',
  'batch(batchSize, dropRemainder?, numParallelCalls?, deterministic?, name?)',
  'paddedBatch(batchSize, paddedShapes?, paddingValues?, dropRemainder?, name?)',
  'raggedBatch(batchSize, dropRemainder?, name?)',
  'unbatch(name?)',
  'rebatch(batchSize, dropRemainder?, name?)',
  'window(size, shift?, stride?, dropRemainder?, name?)',
  'groupByWindow(keyFunc, reduceFunc, windowSize?, windowSizeFunc?, name?)',
  'bucketBySequenceLength(elementLengthFunc, bucketBoundaries, bucketBatchSizes, paddedShapes?, paddingValues?, padToBucketBoundary?, noPadding?, dropRemainder?, name?)',
  'shuffle(bufferSize, seed?, reshuffleEachIteration?, name?)',
  'repeat(count?, name?)',
  'take(count, name?)',
  'skip(count, name?)',
  'shard(numShards, index, name?)',
  'concatenate(dataset, name?)',
  'enumerate(start?, name?)',
  'cache(filename?, name?)',
  'prefetch(bufferSize, name?)',
  'withOptions(options*, name?)',
  'apply(transformationFunc)',
  'getSingleElement(name?)',
  'makeInitializableIterator(sharedName?)',
);
