// Version 1's queues. There are no threads: a queue that runs short runs the ops that fill it, there and then.
import { asDType, type DType } from '../../base/dtypes.js';
import { CancelledError, DeadlineExceededError, FailedPreconditionError } from '../../base/errors.js';
import { InvalidArgumentError, OutOfRangeError } from '../../base/errors.js';
import { areCompatible, shapeText, type PartialShape, type Shape } from '../../base/shape.js';
import { numberOf, refuseElement, rowReader, stack, store } from '../../data/stored.js';
import { hostCall } from '../../io/common/host-call.js';
import { snapshot, type Stored } from '../../io/common/snapshot.js';
import { convert } from '../../runtime/convert.js';
import { isQuiet, whenRun } from '../../runtime/host.js';
import type { Operation } from '../../runtime/operation.js';
import type { Session } from '../../runtime/session.js';
import { CallSignature, keywordMethods } from '../../tensor/keywords.js';
import type { Operand, Tensor, TensorLike } from '../../tensor/operand.js';

type Values = TensorLike | TensorLike[];
type Shapes = PartialShape[] | number[];

/** Looking at a graph's values must not use up the program's elements. */
export function refuseToShow(): never {
  throw new FailedPreconditionError('only the program can take elements from a queue');
}

export class QueueBase {
  readonly dtypes: DType[];
  readonly shapes: PartialShape[];
  readonly #capacity: number;
  /** A shuffling queue keeps this many to draw from, until it is closed. */
  readonly #reserve: number | undefined;
  #elements: Stored[][] = [];
  #isClosed = false;
  #fillers: (() => unknown)[] = [];
  #isFilling = false;

  constructor(capacity: number, dtypes: DType | DType[], shapes?: Shapes, reserve?: number) {
    this.dtypes = [dtypes].flat().map((dtype) => asDType(dtype));
    const isOneShape = shapes?.every((size) => typeof size === 'number');
    this.shapes = (isOneShape ? [shapes] : (shapes ?? this.dtypes.map(() => null))) as PartialShape[];
    if (this.shapes.length !== this.dtypes.length)
      throw new InvalidArgumentError('a queue needs a shape for each of its dtypes, or none at all');
    this.#capacity = capacity < 0 ? Infinity : capacity;
    this.#reserve = reserve;
  }

  #tensorsOf(values: Values): Tensor[] {
    const given = Array.isArray(values) ? values : [values];
    if (given.length !== this.dtypes.length)
      throw new InvalidArgumentError(
        `this queue takes a list of ${this.dtypes.length} tensor(s), but got ${given.length}. Put a tensor's own list inside that`,
      );
    return given.map((value, i) => convert(value, { dtype: this.dtypes[i] }));
  }

  #add(elements: Stored[][]): void {
    if (this.#isClosed) throw new CancelledError('the queue is closed', { pythonClass: 'CancelledError' });
    if (!this.#isFilling && this.#elements.length + elements.length > this.#capacity)
      waitsForever(`the queue holds at most ${this.#capacity} elements`);
    for (const element of elements) {
      element.forEach(({ shape }, i) => {
        const wanted = this.shapes[i] ?? null;
        if (!areCompatible(wanted, shape))
          refuseElement(`the queue's part ${i} has shape ${shapeText(wanted)}, not ${shapeText(shape)}`);
      });
      this.#elements.push(element);
    }
  }

  enqueue(vals: Values, name?: string): Operation | null {
    return whenRun(this.#tensorsOf(vals), (values) => this.#add([values.map(snapshot)]), name ?? 'enqueue');
  }

  enqueueMany(vals: Values, name?: string): Operation | null {
    const add = (values: Operand[]): void => {
      const parts = values.map(snapshot);
      const length = parts[0]?.shape[0];
      if (length === undefined || parts.some(({ shape }) => shape[0] !== length))
        refuseElement('enqueueMany: every tensor needs a first axis, of the same size');
      const readers = parts.map(rowReader);
      this.#add(Array.from({ length }, (_, row) => readers.map((rowAt) => rowAt(row))));
    };
    return whenRun(this.#tensorsOf(vals), add, name ?? 'EnqueueMany');
  }

  /** What a queue runner does. When an op's input ends, so does the queue. */
  fillFrom(sess: Session, ops: Operation[]): void {
    this.#fillers = ops.map((op) => () => sess.run(op));
    this.#isClosed = false;
  }

  #fillTo(count: number): void {
    if (this.#isFilling) return;
    this.#isFilling = true;
    try {
      while (this.#elements.length < count && !this.#isClosed) {
        const filler = this.#fillers.shift();
        if (!filler) return;
        this.#fillers.push(filler);
        try {
          filler();
        } catch (error) {
          if (!(error instanceof OutOfRangeError)) throw error;
          this.#fillers.pop();
          this.#isClosed = !this.#fillers.length;
        }
      }
    } finally {
      this.#isFilling = false;
    }
  }

  /** @internal */
  take(count: number, allowsFewer = false): Stored[][] {
    if (isQuiet) refuseToShow();
    if (count < 0) refuseElement(`the number of elements to dequeue must be 0 or more, not ${count}`);
    const needed = count + (this.#reserve ?? 0);
    this.#fillTo(needed);
    const { length } = this.#elements;
    if (length < needed && !this.#isClosed)
      waitsForever(
        `the queue has ${length} elements and needs ${needed}. Enqueue some, or call startQueueRunners`,
      );
    if (length < (allowsFewer ? 1 : count))
      throw new OutOfRangeError(
        `the queue is closed and has insufficient elements (requested ${count}, current size ${length})`,
      );
    if (this.#reserve === undefined) return this.#elements.splice(0, count);
    const drawn = () => this.#elements.splice(Math.floor(Math.random() * this.#elements.length), 1);
    return Array.from({ length: Math.min(count, length) }, drawn).flat();
  }

  #dequeued(inputs: Tensor[], front: (number | null)[], read: (values: Operand[]) => Stored[], name: string) {
    const outputs = this.dtypes.map((dtype, i) => {
      const shape = this.shapes[i] ?? null;
      return { dtype, shape: shape && [...front, ...shape] };
    });
    const tensors = hostCall(inputs, outputs, read, name);
    return tensors.length === 1 ? tensors[0] : tensors;
  }

  #batch(n: TensorLike, allowsFewer: boolean, name: string) {
    const read = ([count]: Operand[]): Stored[] => {
      const elements = this.take(numberOf(snapshot(count as Operand)), allowsFewer);
      return this.dtypes.map((dtype, i) =>
        elements.length
          ? stack(elements.map((element) => element[i] as Stored))
          : {
              dtype,
              shape: [0, ...(this.shapes[i] ?? [])] as Shape,
              raw: dtype === 'string' ? [] : new Uint8Array(),
            },
      );
    };
    return this.#dequeued([convert(n)], [typeof n === 'number' && !allowsFewer ? n : null], read, name);
  }

  dequeue(name?: string) {
    return this.#dequeued([], [], () => this.take(1)[0] as Stored[], name ?? 'Dequeue');
  }

  dequeueMany(n: TensorLike, name?: string) {
    return this.#batch(n, false, name ?? 'DequeueMany');
  }

  dequeueUpTo(n: TensorLike, name?: string) {
    return this.#batch(n, true, name ?? 'DequeueUpTo');
  }

  size(name?: string) {
    const read = (): Stored[] => [store(this.#elements.length, 'int32')];
    return hostCall([], [{ dtype: 'int32', shape: [] }], read, name ?? 'Size')[0];
  }

  close(_cancelPendingEnqueues?: boolean, name?: string): Operation | null {
    return whenRun([], () => void (this.#isClosed = true), name ?? 'Close');
  }
}

keywordMethods(
  QueueBase,
  'enqueue(vals, name?)',
  'enqueueMany(vals, name?)',
  'dequeue(name?)',
  'dequeueMany(n, name?)',
  'dequeueUpTo(n, name?)',
  'size(name?)',
  'close(cancelPendingEnqueues?, name?)',
);

function waitsForever(problem: string): never {
  throw new DeadlineExceededError(`this would wait forever, since there is no other thread: ${problem}`, {
    pythonClass: 'DeadlineExceededError',
  });
}

const FIFO = new CallSignature('FIFOQueue(capacity, dtypes, shapes?, sharedName?, name?)');
const SHUFFLING = new CallSignature(
  'RandomShuffleQueue(capacity, minAfterDequeue, dtypes, shapes?, seed?, sharedName?, name?)',
);

export class FIFOQueue extends QueueBase {
  constructor(...args: unknown[]) {
    const [capacity, dtypes, shapes] = FIFO.bind(args) as [number, DType[], Shapes?];
    super(capacity, dtypes, shapes);
  }
}

export class RandomShuffleQueue extends QueueBase {
  constructor(...args: unknown[]) {
    const [capacity, reserve, dtypes, shapes] = SHUFFLING.bind(args) as [number, number, DType[], Shapes?];
    super(capacity, dtypes, shapes, reserve);
  }
}
