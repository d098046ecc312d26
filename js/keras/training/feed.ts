// Whatever a user gives as data, as a series of batches.
import type { TypedArray } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { flattenNest, isPlainObject } from '../../base/nest.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { convert } from '../../runtime/convert.js';
import { Composite } from '../../tensor/composite.js';
import { isEager } from '../../tensor/eager-tensor.js';
import { NDArray } from '../../tensor/ndarray.js';
import { Operand, Tensor } from '../../tensor/operand.js';
import { withTemporaries } from '../../tensor/ownership.js';
import { refuseAbstract } from '../base/configurable.js';
import { refuseArgument } from '../base/parameters.js';
import { floatx } from '../base/settings.js';
import { isLiteral, mapInputs } from '../engine/call-arguments.js';
import type { KerasTensor } from '../engine/keras-tensor.js';
import { asColumn, sampleOrder, Samples, type Batch } from './arrays.js';

type Source = Iterator<Batch> | AsyncIterator<Batch>;

/**
 * A base for data that is made one batch at a time. A subclass has `length`, the number of batches, and `getItem`.
 * Keras's `workers`, `useMultiprocessing` and `maxQueueSize` are accepted and ignored.
 * @example
 * class Doubles extends tf.keras.utils.PyDataset {
 *   length = 4;
 *   getItem(index) {
 *     return [[[index]], [[2 * index]]];
 *   }
 * }
 * new Doubles().getItem(3);
 */
export class PyDataset {
  /** The number of batches, or null if they never end. */
  get numBatches(): number | null {
    return (this as { length?: number }).length ?? null;
  }

  /** A batch: `[inputs, targets]` or `[inputs, targets, sampleWeights]`. */
  getItem(_index: number): unknown {
    return refuseAbstract(this.constructor.name, 'getItem(index)');
  }

  /** Called before each pass over the batches. */
  onEpochBegin(): void {
    // A subclass may prepare the epoch here.
  }

  /** Called after each pass over the batches. */
  onEpochEnd(): void {
    // A subclass may shuffle its samples here.
  }
}

function* itemsOf(dataset: PyDataset, isShuffled: boolean): Generator {
  dataset.onEpochBegin();
  const count = dataset.numBatches;
  const order = count && isShuffled ? sampleOrder(0, count, true) : null;
  try {
    for (let i = 0; i < (count ?? Infinity); i++) yield dataset.getItem(order?.[i] ?? i);
  } finally {
    dataset.onEpochEnd();
  }
}

const isAbsent = (value: unknown): boolean => value === null || value === undefined;

export function isStream(value: unknown): boolean {
  if (value instanceof PyDataset || typeof value === 'function') return true;
  const isArray =
    Array.isArray(value) ||
    ArrayBuffer.isView(value) ||
    value instanceof NDArray ||
    value instanceof Operand ||
    value instanceof Composite;
  return (
    !isArray &&
    typeof value === 'object' &&
    !!value &&
    (Symbol.iterator in value || Symbol.asyncIterator in value)
  );
}

/** Takes `[x, y, sampleWeight]` apart. Arrays of plain numbers are leaves, unless the model has as many inputs. */
function leavesOf(
  parts: unknown[],
  inputs: readonly KerasTensor[],
): { form: unknown; leaves: [unknown, KerasTensor?][] } {
  const leaves: [unknown, KerasTensor?][] = [];
  const note = (leaf: unknown, input?: KerasTensor): true | null =>
    isAbsent(leaf) ? null : !!leaves.push([leaf, input]) || null;
  const given = [...parts];
  while (given.length > 1 && isAbsent(given.at(-1))) given.pop();
  const form = given.map((part, i) => {
    if (!i && inputs.length > 1 && Array.isArray(part) && part.length === inputs.length)
      return part.map((leaf, j) => note(leaf, inputs[j]));
    return mapInputs(part, (leaf) => note(leaf, !i && inputs.length === 1 ? inputs[0] : undefined));
  });
  return { form, leaves };
}

/** What a model says of its data. */
export interface Reader {
  inputs: readonly KerasTensor[];
  outputCount: number;
}

/**
 * Settles what an array of arrays stands for. With as many items as the model has outputs, it is their targets. Typed
 * arrays are the rows of one array, unless the model has an input or an output for each.
 */
function separated(parts: unknown[], { inputs, outputCount }: Reader): unknown[] {
  return parts.map((part, i) => {
    if (!Array.isArray(part) || part.length < 2) return part;
    if (part.length === (i ? outputCount : inputs.length))
      return i && part.every(Array.isArray) ? part.map((item) => asColumn(item)) : (part as unknown[]);
    const areRows = part.every((item) => ArrayBuffer.isView(item));
    return areRows ? withTemporaries(() => convert(part as TypedArray[]).numpy()) : part;
  });
}

export function samplesOf(parts: unknown[], reader: Reader): Samples {
  const { form, leaves } = leavesOf(separated(parts, reader), reader.inputs);
  return new Samples(
    form,
    leaves.map(([leaf, input]) => asColumn(leaf, input)),
  );
}

export function batchOf(parts: unknown[], reader: Reader): Batch {
  const { form, leaves } = leavesOf(separated(parts, reader), reader.inputs);
  const owned: Tensor[] = [];
  const tensors = leaves.map(([leaf, input]) => {
    if (leaf instanceof Composite || (leaf instanceof Tensor && leaf.dtype !== 'float64')) return leaf;
    const column = asColumn(leaf, input);
    const tensor = withTemporaries(() =>
      column.dtype === 'float64' ? castTo(convert(column), floatx()) : convert(column),
    );
    owned.push(tensor);
    return tensor;
  });
  return { form, tensors, owned };
}

/** An item of a stream is `x`, `[x, y]` or `[x, y, sampleWeight]`, or an object with `xs` and `ys`. */
function partsOfItem(item: unknown, needsTargets: boolean): unknown[] {
  if (isPlainObject(item) && 'xs' in item) return [item.xs, item.ys];
  if (!Array.isArray(item) || (isLiteral(item) && !(needsTargets && item.length > 1 && item.length < 4)))
    return [item];
  if (item.length && item.length < 4) return item;
  throw new InvalidArgumentError(
    `a batch must be x, [x, y] or [x, y, sampleWeight], but is an array of ${item.length}`,
  );
}

/** The batches of one `fit`, `evaluate` or `predict`. */
export interface Feed {
  /** How many there are in a pass, if that is known. */
  count: number | null;
  /** Starts a pass. */
  open(): Source;
  /** Turns what the source gave into a batch. */
  read(item: unknown): Batch;
}

export function feedOfSamples(samples: Samples, batchSize = 32, isShuffled = false): Feed {
  if (!Number.isInteger(batchSize) || batchSize < 1)
    refuseArgument('batchSize', 'a whole number from 1 up', batchSize);
  return {
    count: Math.ceil((samples.end - samples.start) / batchSize),
    open: () => samples.batches(batchSize, isShuffled),
    read: (item) => item as Batch,
  };
}

export interface FeedOptions {
  batchSize?: number | undefined;
  steps?: number | undefined;
  isShuffled?: boolean;
  needsTargets: boolean;
}

const INFINITE_CARDINALITY = -1;

export function feedOf(
  parts: unknown[],
  reader: Reader,
  { batchSize, steps, isShuffled = false, needsTargets }: FeedOptions,
): Feed {
  const [source, ...others] = parts;
  if (!isStream(source)) {
    const samples = samplesOf(parts, reader);
    return feedOfSamples(
      samples,
      batchSize ?? (steps ? Math.ceil(samples.end / steps) : undefined),
      isShuffled,
    );
  }
  if (!others.every(isAbsent))
    throw new InvalidArgumentError(
      'a dataset or a generator gives the targets and the sample weights too: leave out y and sampleWeight',
    );
  const cardinality = withTemporaries(() => {
    const stated = (source as { cardinality?(): unknown }).cardinality?.();
    return Number(stated instanceof Operand ? stated.numpy() : stated);
  });
  if (cardinality === INFINITE_CARDINALITY && !steps)
    throw new InvalidArgumentError(
      'the dataset repeats for ever, so say how many batches to take, with stepsPerEpoch, validationSteps or steps',
    );
  return {
    count: source instanceof PyDataset ? source.numBatches : cardinality >= 0 ? cardinality : null,
    open() {
      const made =
        source instanceof PyDataset
          ? itemsOf(source, isShuffled)
          : typeof source === 'function'
            ? (source as () => unknown)()
            : source;
      const iterable = made as Partial<Iterable<Batch> & AsyncIterable<Batch>>;
      const iterator = iterable[Symbol.iterator]?.() ?? iterable[Symbol.asyncIterator]?.();
      if (!iterator)
        return refuseArgument('x', 'data, or a function that gives an iterable of batches', source);
      // The user's own generator is left open, to be read on later.
      return iterator === source ? ({ next: () => iterator.next() } as Source) : iterator;
    },
    read(item) {
      const batch = batchOf(partsOfItem(item, needsTargets), reader);
      // A dataset makes each element for its reader, but a generator may keep what it gives.
      if ('elementSpec' in (source as object)) batch.owned.push(...flattenNest(item).filter(isEager));
      return batch;
    },
  };
}
