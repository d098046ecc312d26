// `tf.train.Example`, the message that TFRecord files mostly hold, and tensors as messages.
import { asDType, type DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { elementCount, shapeText, type Shape } from '../../base/shape.js';
import { int64s, refuseElement, store } from '../../data/stored.js';
import { joinBytes } from '../../io/common/bytes.js';
import { hostCall } from '../../io/common/host-call.js';
import { eagerly, snapshot, type Stored } from '../../io/common/snapshot.js';
import { dtypeOf, tensorProto, uploadProto } from '../../io/graph/attr-values.js';
import { list, map, TENSOR, type Int64, type Message, type Schema } from '../../io/graph/graph-def.js';
import { writeBinary } from '../../io/graph/write-binary.js';
import { readBinary } from '../../io/readers/binary.js';
import { withPinned } from '../../memory/pin.js';
import { Sparse } from '../../ops/composite/sparse-tensor.js';
import { api } from '../../runtime/api.js';
import { adopt, convert } from '../../runtime/convert.js';
import type { Operand, Tensor, TensorLike } from '../../tensor/operand.js';
import { fromLatin1, toLatin1 } from './latin1.js';

interface Feature {
  bytesList?: { value?: Uint8Array[] };
  floatList?: { value?: number[] };
  int64List?: { value?: Int64[] };
}

const exampleOf = (feature: Schema): Schema => ({ features: [1, { feature: map(1, feature) }] });
const EXAMPLE = exampleOf({
  bytesList: [1, { value: list(1, 'bytes') }],
  floatList: [2, { value: list(1, 'float') }],
  int64List: [3, { value: list(1, 'int') }],
});
/** For writing, where the numbers of a list are packed into one run of bytes. */
const PACKED_EXAMPLE = exampleOf({
  bytesList: [1, { value: list(1, 'bytes') }],
  floatList: [2, { value: [1, 'bytes'] }],
  int64List: [3, { value: [1, 'bytes'] }],
});

function featuresIn(bytes: Uint8Array): Record<string, Feature> {
  const { features } = readBinary(bytes, EXAMPLE, 'an Example') as { features?: { feature?: Message } };
  return (features?.feature ?? {}) as Record<string, Feature>;
}

const varint = (value: Int64): Uint8Array => writeBinary({ value }, { value: [1, 'int'] }).subarray(1);

/** As Python has it: the name of its list, if it has one, and the values, with bytes as Latin-1. */
type Listed = [key: string, kind: keyof Feature | null, values: unknown[]];

function packed([key, kind, values]: Listed): [string, Message] {
  if (!kind) return [key, {}];
  if (!values.length) return [key, { [kind]: {} }];
  if (kind === 'bytesList') return [key, { bytesList: { value: (values as string[]).map(fromLatin1) } }];
  const value =
    kind === 'floatList'
      ? new Uint8Array(Float32Array.from(values as number[]).buffer)
      : joinBytes((values as Int64[]).map(varint));
  return [key, { [kind]: { value } }];
}

/** For python/tensorscope/examples.py. */
export const examples = {
  serialize: (features: Listed[]): string =>
    toLatin1(
      writeBinary({ features: { feature: Object.fromEntries(features.map(packed)) } }, PACKED_EXAMPLE),
    ),
  parse: (serialized: string): Listed[] =>
    Object.entries(featuresIn(fromLatin1(serialized))).map(([key, feature]) => {
      const kind = (Object.keys(feature)[0] ?? null) as keyof Feature | null;
      const values = feature.bytesList?.value?.map(toLatin1) ?? (kind && feature[kind]?.value) ?? [];
      return [key, kind, values];
    }),
};

/** A `VarLenFeature` has no shape. A `FixedLenSequenceFeature` is as many items of its shape as there are. */
interface Wanted {
  dtype: DType;
  shape?: Shape;
  defaultValue?: TensorLike | null;
  isSequence?: boolean;
}

const LISTS: Partial<Record<DType, keyof Feature>> = {
  string: 'bytesList',
  float32: 'floatList',
  int64: 'int64List',
};

function stored(dtype: DType, shape: Shape, values: unknown[]): Stored {
  if (dtype === 'string') return { dtype, shape, raw: values as Uint8Array[] };
  const numbers =
    dtype === 'float32'
      ? Float32Array.from(values as number[])
      : BigInt64Array.from(values as Int64[], BigInt);
  return { dtype, shape, raw: new Uint8Array(numbers.buffer) };
}

function itemsOf({ dtype, raw }: Stored): unknown[] {
  if (Array.isArray(raw)) return raw;
  return [...new (dtype === 'float32' ? Float32Array : BigInt64Array)(raw.slice().buffer)];
}

/** Undefined if the example lacks it. */
function valuesOf(key: string, feature: Feature | undefined, dtype: DType): unknown[] | undefined {
  const [kind] = Object.keys(feature ?? {}) as (keyof Feature)[];
  if (!kind) return undefined;
  if (kind !== LISTS[dtype]) refuseElement(`Key: ${key}. Data types don't match: it is not ${dtype}`);
  return feature?.[kind]?.value ?? [];
}

type Rows = (unknown[] | undefined)[];
const longest = (rows: Rows): number => rows.reduce((most, row) => Math.max(most, row?.length ?? 0), 0);

/** `batch` is the shape of the serialized examples. */
function sparseParts(rows: Rows, batch: Shape, dtype: DType): Stored[] {
  const indices = rows.flatMap((row = [], i) => row.map((_, j) => (batch.length ? [i, j] : [j])));
  const values = rows.flatMap((row = []) => row);
  return [
    int64s(indices.flat(), [indices.length, batch.length + 1]),
    stored(dtype, [values.length], values),
    int64s([...batch, longest(rows)]),
  ];
}

function dense(key: string, rows: Rows, batch: Shape, wanted: Wanted, fallback?: unknown[]): Stored {
  const { dtype, shape = [], isSequence } = wanted;
  const count = elementCount(shape);
  const misfit = rows.find((row) => row && (isSequence ? row.length % count : row.length !== count));
  if (misfit) refuseElement(`Key: ${key}. It has ${misfit.length} values, for the shape ${shapeText(shape)}`);
  if (isSequence) {
    const [length, filler = dtype === 'string' ? new Uint8Array() : 0] = [longest(rows), fallback?.[0]];
    const values = rows.flatMap((row) => Array.from({ length }, (_, i) => row?.[i] ?? filler));
    return stored(dtype, [...batch, length / count, ...shape], values);
  }
  const lacking = (): never =>
    refuseElement(`Feature: ${key} (data type: ${dtype}) is required but could not be found`);
  const values = rows.flatMap((row) => row ?? fallback ?? lacking());
  return stored(dtype, [...batch, ...shape], values);
}

function fallbackOf(key: string, { dtype, shape = [], defaultValue, isSequence }: Wanted) {
  if (defaultValue === null || defaultValue === undefined) return undefined;
  const items = itemsOf(store(defaultValue, dtype));
  if (items.length === (isSequence ? 1 : elementCount(shape))) return items;
  throw new InvalidArgumentError(`the default of '${key}' does not fill its shape ${shapeText(shape)}`);
}

/** The reader's own errors are worded for files, and are not of the class that an op raises. */
function orRefusal<R>(kind: string, read: () => R): R {
  try {
    return read();
  } catch {
    return refuseElement(`Could not parse ${kind} input: the string is not a whole serialized ${kind}`);
  }
}

function parse(serialized: TensorLike, features: Record<string, Wanted>, name?: string) {
  const input = convert(serialized, { dtype: 'string' });
  const batch = input.shape;
  if (batch && batch.length > 1)
    throw new InvalidArgumentError(
      `serialized is one example or a vector, but has shape ${shapeText(batch)}`,
    );
  const keys = Object.keys(features).sort();
  const isSparse = (key: string): boolean => !features[key]?.shape;
  // TensorFlow lists the sparse ones first.
  const columns = [...keys.filter(isSparse), ...keys.filter((key) => !isSparse(key))].map((key) => {
    const wanted = features[key] as Wanted;
    if (!LISTS[wanted.dtype])
      throw new InvalidArgumentError(`the dtype of '${key}' is not float32, int64 or string`);
    return { key, wanted, fallback: fallbackOf(key, wanted) };
  });
  const rank = batch && batch.length + 1;
  const outputs = columns.flatMap(({ wanted: { dtype, shape, isSequence } }) =>
    shape
      ? [{ dtype, shape: batch && [...batch, ...(isSequence ? [null] : []), ...shape] }]
      : [
          { dtype: 'int64' as const, shape: [null, rank] },
          { dtype, shape: [null] },
          { dtype: 'int64' as const, shape: [rank] },
        ],
  );
  const compute = ([value]: Operand[]): Stored[] => {
    const { shape, raw } = snapshot(value as Operand);
    const all = (raw as Uint8Array[]).map((bytes) => orRefusal('example', () => featuresIn(bytes)));
    return columns.flatMap(({ key, wanted, fallback }) => {
      const rows = all.map((own) => valuesOf(key, own[key], wanted.dtype));
      return wanted.shape
        ? dense(key, rows, shape, wanted, fallback)
        : sparseParts(rows, shape, wanted.dtype);
    });
  };
  const tensors = hostCall([input], outputs, compute, name ?? 'ParseExample');
  return Object.fromEntries(
    columns.map(({ key }) => [key, isSparse(key) ? new Sparse(tensors.splice(0, 3)) : tensors.shift()]),
  );
}

const parsing = (name: string) =>
  api(
    `${name}(serialized, features*, exampleNames?, name?)` as 'parse(serialized, features*, exampleNames?, name?)',
    (serialized: TensorLike, features: Record<string, Wanted>, _exampleNames?: unknown, given?: string) =>
      parse(serialized, features, given),
  );

export const parseExample = parsing('parseExample');
export const parseSingleExample = parsing('parseSingleExample');

export const serializeTensor = api('serializeTensor(tensor, name?)', (tensor: TensorLike, name?: string) => {
  const compute = ([value]: Operand[]): Stored[] => {
    const proto = withPinned(value as Operand, tensorProto);
    return [{ dtype: 'string', shape: [], raw: [writeBinary({ ...proto }, TENSOR)] }];
  };
  return hostCall([convert(tensor)], [{ dtype: 'string', shape: [] }], compute, name ?? 'SerializeTensor')[0];
});

export const parseTensor = api(
  'parseTensor(serialized, outType, name?)',
  (serialized: TensorLike, outType: DType, name?: string): Tensor => {
    const dtype = asDType(outType);
    const compute = ([value]: Operand[]): Stored[] => {
      const { shape, raw } = snapshot(value as Operand);
      if (shape.length) refuseElement(`parseTensor: serialized is one string, not ${shapeText(shape)}`);
      const proto = orRefusal('tensor', () => readBinary(raw[0] as Uint8Array, TENSOR, 'a tensor'));
      const found = dtypeOf(proto.dtype as number);
      if (found !== dtype)
        refuseElement(`Type mismatch between parsed tensor (${found}) and dtype (${dtype})`);
      return [eagerly(() => snapshot(adopt(uploadProto(proto) as number)))];
    };
    const input = convert(serialized, { dtype: 'string' });
    return hostCall([input], [{ dtype, shape: null }], compute, name ?? 'ParseTensor')[0] as Tensor;
  },
);
