// Samples that are all in memory, cut into batches. They stay in JavaScript, and one batch at a time enters the engine.
import { describe } from '../../base/describe.js';
import { arrayTypeOf, dtypeOfArray, isFloat, isHalf, partCount, type TypedArray } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { elementCount, isFullyKnown } from '../../base/shape.js';
import { engine, u32 } from '../../engine/engine.js';
import { TENSOR } from '../../engine/layout.js';
import { allocateTensor, upload } from '../../engine/transfer.js';
import { shuffle } from '../../ops/random.js';
import { adopt } from '../../runtime/convert.js';
import { op } from '../../runtime/dispatch.js';
import { unobserved } from '../../runtime/observer.js';
import type { Composite } from '../../tensor/composite.js';
import { NDArray } from '../../tensor/ndarray.js';
import { Operand, type Tensor } from '../../tensor/operand.js';
import { withTemporaries } from '../../tensor/ownership.js';
import { floatx } from '../base/settings.js';
import { asInput } from '../engine/call-arguments.js';
import { tupleText, type KerasTensor } from '../engine/keras-tensor.js';

/** One array of samples, which lie along its first axis. `input` says how to read plain numbers and flat arrays. */
export function asColumn(value: unknown, input?: KerasTensor): NDArray {
  if (value instanceof NDArray) return value;
  const dtype = ArrayBuffer.isView(value) && dtypeOfArray(value);
  if (dtype) {
    const data = value as TypedArray;
    const sample = input?.shape?.slice(1) ?? null;
    const isRows = isFullyKnown(sample) && data.length % elementCount(sample) === 0;
    return new NDArray(dtype, isRows ? [data.length / elementCount(sample), ...sample] : [data.length], data);
  }
  return withTemporaries(() => {
    const wanted =
      input && isFloat(input.dtype) ? input.dtype : input && /int/.test(input.dtype) ? 'int32' : floatx();
    const tensor = asInput(value, wanted, false);
    if (tensor instanceof Operand) return tensor.numpy();
    throw new InvalidArgumentError(
      `data must be arrays, tensors, a dataset or a generator of batches, not ${describe(value)}`,
    );
  });
}

type Numbers = Float32Array;

/** Making a view costs as much as copying some tens of elements. */
const LEAST_VIEWED_WIDTH = 32;

// Two small functions, which the JavaScript engine optimises far sooner than it would their caller.
function copyNarrowRows(to: Numbers, from: Numbers, rows: Int32Array, width: number): void {
  for (let i = 0, at = 0; i < rows.length; i++)
    for (let start = (rows[i] as number) * width, end = start + width; start < end;)
      to[at++] = from[start++] as number;
}

function copyWideRows(to: Numbers, from: Numbers, rows: Int32Array, width: number): void {
  for (let i = 0; i < rows.length; i++) {
    const start = (rows[i] as number) * width;
    to.set(from.subarray(start, start + width), i * width);
  }
}

/** What makes a tensor of some rows of a column. As in Keras, float64 becomes the default float. */
function rowReader({ dtype: stored, shape, data }: NDArray): (rows: Int32Array) => Tensor {
  const dtype = stored === 'float64' ? floatx() : stored;
  const sample = shape.slice(1);
  const width = elementCount(sample) * partCount(dtype);
  const copy = width > LEAST_VIEWED_WIDTH && dtype !== 'string' ? copyWideRows : copyNarrowRows;
  const ArrayType = (dtype === 'string' ? Array : arrayTypeOf(dtype)) as Float32ArrayConstructor;
  if (dtype === 'string' || isHalf(dtype)) {
    return (rows) => {
      const batch = new ArrayType(rows.length * width);
      copy(batch, data as Numbers, rows, width);
      return adopt(upload(dtype, [rows.length, ...sample], batch));
    };
  }
  return (rows) => {
    const tensor = allocateTensor(dtype, [rows.length, ...sample]);
    const batch = new ArrayType(engine.HEAPU8.buffer, u32(tensor + TENSOR.data), rows.length * width);
    copy(batch, data as Numbers, rows, width);
    return adopt(tensor);
  };
}

export class Samples {
  /** `form` is a nest with a leaf for each column. Those from `start` to before `end` are used. */
  constructor(
    readonly form: unknown,
    readonly columns: NDArray[],
    readonly start = 0,
    readonly end = countSamples(columns),
  ) {}

  /** The last `fraction` of the samples are the second part. */
  split(fraction: number): [Samples, Samples] {
    const at = Math.floor(this.end * (1 - fraction));
    if (!(at > 0 && at < this.end))
      throw new InvalidArgumentError(
        `a validationSplit of ${describe(fraction)} leaves none of the ${this.end} samples for training or for validation. Give a share between 0 and 1, or more data`,
      );
    return [new Samples(this.form, this.columns, 0, at), new Samples(this.form, this.columns, at, this.end)];
  }

  *batches(batchSize: number, isShuffled: boolean): Generator<Batch> {
    const order = sampleOrder(this.start, this.end, isShuffled);
    const readers = this.columns.map(rowReader);
    for (let at = 0; at < order.length; at += batchSize) {
      const rows = order.subarray(at, at + batchSize);
      const tensors = readers.map((read) => read(rows));
      yield { form: this.form, tensors, owned: tensors };
    }
  }
}

/** The arguments of one step. */
export interface Batch {
  /** A nest with `true` for each tensor, and null for what is absent. */
  form: unknown;
  tensors: (Tensor | Composite)[];
  /** What to free after the step. */
  owned: Tensor[];
}

function countSamples(columns: NDArray[]): number {
  const counts = columns.map(({ shape }) => shape[0]);
  const [first] = counts;
  if (first && counts.every((other) => other === first)) return first;
  throw new InvalidArgumentError(
    `every array needs the same number of samples, at least one, along its first axis, but their shapes are ${columns.map(({ shape }) => tupleText(shape)).join(', ')}`,
  );
}

/** The numbers from `start` to before `end`. It draws from TensorFlow's stream, so the global seed fixes the order. */
export const sampleOrder = (start: number, end: number, isShuffled: boolean): Int32Array =>
  unobserved(() =>
    withTemporaries(() => {
      const order = op('Range', [start, end, 1]);
      return (isShuffled ? shuffle(order) : order).numpy().data as Int32Array;
    }),
  );
