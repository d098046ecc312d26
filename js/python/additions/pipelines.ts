// Version 1's input pipelines, which are made of queues and the runners that fill them.
import { InvalidArgumentError } from '../../base/errors.js';
import type { PartialShape } from '../../base/shape.js';
import * as tf from '../../index.js';
import { api } from '../../runtime/api.js';
import { convert } from '../../runtime/convert.js';
import { named } from '../../runtime/dispatch.js';
import type { Operation } from '../../runtime/operation.js';
import type { Session } from '../../runtime/session.js';
import { CallSignature, keywordMethods, keywords } from '../../tensor/keywords.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { QueueBase } from './queues.js';

const { v1 } = tf.compat;
const RUNNERS = 'queue_runners';
const RUNNER = new CallSignature('QueueRunner(queue, enqueueOps)');

export class QueueRunner {
  readonly queue: QueueBase;
  readonly enqueueOps: Operation[];

  constructor(...args: unknown[]) {
    [this.queue, this.enqueueOps] = RUNNER.bind(args) as [QueueBase, Operation[]];
  }

  /** From now on the queue runs the ops in `sess` when it is short. There are no threads to give. */
  createThreads(sess: Session, _coord?: unknown, _daemon?: boolean, _start?: boolean): never[] {
    this.queue.fillFrom(sess, this.enqueueOps);
    return [];
  }
}

keywordMethods(QueueRunner, 'createThreads(sess, coord?, daemon?, start?)');

export const addQueueRunner = keywords(
  'addQueueRunner(qr, collection?)',
  (runner: QueueRunner, collection: string = RUNNERS) =>
    v1.getDefaultGraph().addToCollection(collection, runner),
);

type Epochs = [numEpochs?: number, shuffle?: boolean, seed?: number, capacity?: number, name?: string];
const EPOCHS = 'numEpochs?, shuffle?, seed?, capacity?, name?';

/** A queue of the rows of a tensor, which closes after `numEpochs`. */
function producer(given: TensorLike, rowShape: PartialShape | undefined, epochs: Epochs): QueueBase {
  const [numEpochs, shuffle = true, seed, capacity = 32, name] = epochs;
  if (numEpochs !== undefined && numEpochs <= 0)
    throw new InvalidArgumentError(
      `numEpochs must be above 0, not ${numEpochs}. Leave it out to go on forever`,
    );
  return named(name, 'input_producer', () => {
    const rows = rowShape ? tf.ensureShape(given, [null, ...rowShape]) : convert(given);
    const queue = new QueueBase(capacity, [rows.dtype], [rows.shape && rows.shape.slice(1)]);
    const epoch = v1.data.makeOneShotIterator(tf.data.Dataset.range(1).repeat(numEpochs)).getNext() as Tensor;
    const hasRows = v1.assertPositive(tf.gather(tf.shape(rows), 0), {
      message: 'an input producer needs at least one row or name',
    }) as Operation;
    const enqueue = tf.controlDependencies([epoch, hasRows], () =>
      queue.enqueueMany([shuffle ? tf.random.shuffle(rows, seed) : rows]),
    );
    addQueueRunner(new QueueRunner(queue, [enqueue]));
    return queue;
  });
}

export const inputProducer = api(
  `inputProducer(inputTensor, elementShape?, ${EPOCHS})`,
  (rows: TensorLike, elementShape?: PartialShape, ...epochs: Epochs) => producer(rows, elementShape, epochs),
);

export const stringInputProducer = api(
  `stringInputProducer(stringTensor, ${EPOCHS})`,
  (names: TensorLike, ...epochs: Epochs) => producer(convert(names, { dtype: 'string' }), [], epochs),
);

export const rangeInputProducer = api(
  `rangeInputProducer(limit, ${EPOCHS})`,
  (limit: TensorLike, ...epochs: Epochs) => producer(tf.range(limit), [], epochs),
);

/** The same row of each tensor, and another at each run. */
export const sliceInputProducer = api(
  `sliceInputProducer(tensorList, ${EPOCHS})`,
  (list: TensorLike[], ...epochs: Epochs) => {
    const tensors = list.map((tensor) => convert(tensor));
    const count = tf.gather(tf.shape(tensors[0] as Tensor), 0);
    const row = producer(tf.range(count), [], epochs).dequeue() as Tensor;
    return tensors.map((tensor) => tf.gather(tensor, row));
  },
);

type Parts = TensorLike[] | Record<string, TensorLike>;

interface Batching {
  size: TensorLike;
  capacity: number;
  /** Only for shuffling. */
  reserve?: number;
  many: boolean | undefined;
  shapes: PartialShape[] | undefined;
  allowsFewer: boolean | undefined;
}

function batched(tensors: Parts, { size, capacity, reserve, many, shapes, allowsFewer }: Batching) {
  const parts = Object.values(tensors).map((part) => convert(part));
  const dtypes = parts.map(({ dtype }) => dtype);
  const own = parts.map(({ shape }) => shape && shape.slice(many ? 1 : 0));
  const queue = new QueueBase(capacity, dtypes, shapes ?? own, reserve);
  addQueueRunner(new QueueRunner(queue, [many ? queue.enqueueMany(parts) : queue.enqueue(parts)]));
  const taken = allowsFewer ? queue.dequeueUpTo(size) : queue.dequeueMany(size);
  if (Array.isArray(tensors)) return taken;
  return Object.fromEntries(Object.keys(tensors).map((key, i) => [key, [taken].flat()[i]]));
}

/** Stacks the values of successive runs of `tensors`. */
export const batch = api(
  'batch(tensors*, batchSize, numThreads?, capacity?, enqueueMany?, shapes?, dynamicPad?, allowSmallerFinalBatch?, name?)',
  (
    tensors: Parts,
    size: TensorLike,
    _threads?: number,
    capacity: number = 32,
    many?: boolean,
    shapes?: PartialShape[],
    pads?: boolean,
    allowsFewer?: boolean,
    name?: string,
  ) => {
    if (pads) throw new InvalidArgumentError("batch: leave out dynamicPad, or use a dataset's paddedBatch");
    return named(name, 'batch', () => batched(tensors, { size, capacity, many, shapes, allowsFewer }));
  },
);

/** As `batch`, drawn at random from at least `minAfterDequeue` values. */
export const shuffleBatch = api(
  'shuffleBatch(tensors*, batchSize, capacity, minAfterDequeue, numThreads?, seed?, enqueueMany?, shapes?, allowSmallerFinalBatch?, name?)',
  (
    tensors: Parts,
    size: TensorLike,
    capacity: number,
    reserve: number,
    _threads?: number,
    _seed?: number,
    many?: boolean,
    shapes?: PartialShape[],
    allowsFewer?: boolean,
    name?: string,
  ) =>
    named(name, 'shuffle_batch', () =>
      batched(tensors, { size, capacity, reserve, many, shapes, allowsFewer }),
    ),
);
