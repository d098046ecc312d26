// Python's operators on symbolic tensors, which add steps to a functional model.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { isPlainObject } from '../../base/nest.js';
import type { Subscript } from '../../ops/array/at.js';
import type { Operand, Tensor, TensorLike } from '../../tensor/operand.js';
import { KerasTensor } from '../engine/keras-tensor.js';
import { matmul } from './arrays.js';
import { add, multiply, negative, power, subtract, trueDivide } from './elementwise.js';
import { operationsOf } from './operation.js';

type Bound = number | null;

/** One subscript, as Keras's configs hold it. */
type Key =
  Bound | { class_name: '__slice__' | '__ellipsis__'; config: { start?: Bound; stop?: Bound; step?: Bound } };

function keysOf(subscript: Subscript): Key[] {
  if (subscript === null || typeof subscript === 'number') return [subscript];
  if (typeof subscript !== 'string')
    throw new InvalidArgumentError(
      `at: a symbolic tensor takes numbers and text, not ${describe(subscript)}. Use keras.ops.take`,
    );
  return subscript.split(',').map((part): Key => {
    const text = part.trim();
    if (text === '...') return { class_name: '__ellipsis__', config: {} };
    const bounds = text.split(':').map((bound) => (/^\s*(None)?\s*$/.test(bound) ? null : Number(bound)));
    if (!text || bounds.length > 3 || !bounds.every((bound) => Number.isInteger(bound ?? 0)))
      throw new InvalidArgumentError(`at: ${describe(text)} is no index, slice, '...' or 'None'`);
    const [start = null, stop = null, step = null] = bounds;
    return bounds.length > 1 ? { class_name: '__slice__', config: { start, stop, step } } : start;
  });
}

function subscriptOf(key: Key): Subscript {
  if (!isPlainObject(key)) return key;
  const { start, stop, step } = key.config;
  return key.class_name === '__ellipsis__' ? '...' : [start, stop, step].join(':');
}

const getItem = operationsOf('keras.src.ops.numpy')(
  'getItem(x, key)',
  (x: Operand, key: Key | Key[]): Tensor => x.at(...[key].flat().map(subscriptOf)),
  2,
);

const operator = (run: (x1: TensorLike, x2: TensorLike) => Tensor) =>
  function (this: KerasTensor, other: TensorLike | { other: TensorLike }): Tensor {
    return run(this, isPlainObject(other) ? other.other : other);
  };

const methods = {
  add: operator(add),
  sub: operator(subtract),
  mul: operator(multiply),
  div: operator(trueDivide),
  pow: operator(power),
  matmul: operator(matmul),
  neg(this: KerasTensor): Tensor {
    return negative(this);
  },
  at(this: KerasTensor, ...subscripts: Subscript[]): Tensor {
    return getItem(this, subscripts.flatMap(keysOf));
  },
};

for (const [name, value] of Object.entries(methods))
  Object.defineProperty(KerasTensor.prototype, name, { value, writable: true, configurable: true });
