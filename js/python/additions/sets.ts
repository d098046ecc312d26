// `tf.sets`. A set is the last axis of a dense or a sparse tensor.
import { isInteger } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { shapeText } from '../../base/shape.js';
import { arrayOf, concatenate, int64s, numbersOf, refuseElement, rowsBetween } from '../../data/stored.js';
import * as tf from '../../index.js';
import { hostCall } from '../../io/common/host-call.js';
import { snapshot, type Stored } from '../../io/common/snapshot.js';
import { asSparse, isSparse, Sparse, type SparseLike } from '../../ops/composite/sparse-tensor.js';
import { api } from '../../runtime/api.js';
import { convert } from '../../runtime/convert.js';
import type { Operand, Tensor, TensorLike } from '../../tensor/operand.js';
import { toLatin1 } from './latin1.js';

type Sets = TensorLike | SparseLike;
type Parts = [indices: Stored, values: Stored, shape: Stored];
/** Each member as a tensor of one element, by a key that sorts as it does. */
type Members = Map<string | number | bigint, Stored>;
type Keeps = (isInA: boolean, isInB: boolean) => boolean;

/** Indices, values and shape, in which a dense tensor lists all its elements. */
function partsOf(sets: Sets): Tensor[] {
  if (isSparse(sets)) return asSparse(sets, 'sets').components();
  const dense = convert(sets);
  const shape = tf.shape(dense, 'int64');
  return [tf.where(tf.fill(shape, true)), tf.reshape(dense, [-1]), shape];
}

/** By the index of the set, as text. */
function membersOf([indices, values]: Parts): Map<string, Members> {
  const [flat, rank = 0] = [numbersOf(indices), indices.shape[1]];
  const keys = Array.isArray(values.raw) ? values.raw.map(toLatin1) : [...arrayOf(values).data];
  const sets = new Map<string, Members>();
  keys.forEach((key, i) => {
    const place = flat.slice(i * rank, (i + 1) * rank - 1).join();
    sets.set(place, (sets.get(place) ?? (new Map() as Members)).set(key, rowsBetween(values, i, i + 1)));
  });
  return sets;
}

function combined(a: Parts, b: Parts, keeps: Keeps): Parts {
  const [outer = [], other = []] = [a, b].map(([, , shape]) => numbersOf(shape).slice(0, -1));
  if (!outer.length || outer.join() !== other.join())
    refuseElement(
      `sets need two axes or more, equal but for the last, not ${shapeText(outer)} and ${shapeText(other)} before it`,
    );
  const [inA, inB] = [membersOf(a), membersOf(b)];
  const places = [...new Set([...inA.keys(), ...inB.keys()])];
  const position = (place: string): number =>
    place.split(',').reduce((sum, index, axis) => sum * (outer[axis] ?? 1) + Number(index), 0);
  const rows = places
    .sort((x, y) => position(x) - position(y))
    .map((place) => {
      const [ofA, ofB] = [inA.get(place), inB.get(place)];
      const kept = [...new Map([...(ofA ?? []), ...(ofB ?? [])])]
        .filter(([key]) => keeps(!!ofA?.has(key), !!ofB?.has(key)))
        .sort(([x], [y]) => (x < y ? -1 : 1));
      return { place: place.split(',').map(Number), members: kept.map(([, member]) => member) };
    });
  const indices = rows.flatMap(({ place, members }) => members.map((_, i) => [...place, i]));
  return [
    int64s(indices.flat(), [indices.length, outer.length + 1]),
    concatenate([rowsBetween(a[1], 0, 0), ...rows.flatMap(({ members }) => members)]),
    int64s([...outer, rows.reduce((most, { members }) => Math.max(most, members.length), 0)]),
  ];
}

function combine(a: Sets, b: Sets, keeps: Keeps): Sparse {
  const inputs = [...partsOf(a), ...partsOf(b)];
  const [dtype, other] = [inputs[1], inputs[4]].map((values) => (values as Tensor).dtype) as [
    tf.DType,
    tf.DType,
  ];
  if (dtype !== other || !(isInteger(dtype) || dtype === 'string'))
    throw new InvalidArgumentError(`sets hold integers or strings of one dtype, not ${dtype} and ${other}`, {
      reason: 'wrong-type',
    });
  const rank = inputs[2]?.shape?.[0] ?? null;
  const outputs = [
    { dtype: 'int64', shape: [null, rank] },
    { dtype, shape: [null] },
    { dtype: 'int64', shape: [rank] },
  ] as const;
  const compute = (values: Operand[]): Parts => {
    const parts = values.map(snapshot);
    return combined(parts.slice(0, 3) as Parts, parts.slice(3) as Parts, keeps);
  };
  return new Sparse(hostCall(inputs, outputs, compute, 'SetOperation'));
}

export const union = api('union(a, b, validateIndices?)', (a: Sets, b: Sets, _validates?: boolean) =>
  combine(a, b, () => true),
);

export const intersection = api(
  'intersection(a, b, validateIndices?)',
  (a: Sets, b: Sets, _validates?: boolean) => combine(a, b, (isInA, isInB) => isInA && isInB),
);

export const difference = api(
  'difference(a, b, aminusb?, validateIndices?)',
  (a: Sets, b: Sets, aMinusB: boolean = true, _validates?: boolean) =>
    combine(a, b, (isInA, isInB) => (aMinusB ? !isInB : !isInA)),
);

/** How many different members each set has. */
export const size = api('size(a, validateIndices?)', (a: Sets, _validates?: boolean) => {
  const distinct = combine(a, a, () => true);
  return tf.sparse.reduceSum(distinct.withValues(tf.onesLike(distinct.values, 'int32')), -1);
});
