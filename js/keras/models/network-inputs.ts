// Fits what a functional model is called with to its inputs.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { isPlainObject } from '../../base/nest.js';
import { areCompatible } from '../../base/shape.js';
import { expandDims, squeeze } from '../../ops/array/shape.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { convert } from '../../runtime/convert.js';
import { Composite } from '../../tensor/composite.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { isLiteral } from '../engine/call-arguments.js';
import type { InputLayer } from '../engine/input-layer.js';
import { isSymbolic, sortedLeaves, tupleText, type KerasTensor } from '../engine/keras-tensor.js';
import { withMaskOf } from '../engine/masks.js';
import type { Network } from './network.js';

const isOptional = (input: unknown): boolean =>
  isSymbolic(input) && !!(input.node?.layer as Partial<InputLayer>).optional;

/** What `given` holds for each symbolic tensor in `wanted`. An object may stand for a list, by the inputs' names. */
export function matchInputs(wanted: unknown, given: unknown): unknown[] {
  const keyed = isPlainObject(wanted)
    ? Object.keys(wanted)
        .sort()
        .map((key): [string, unknown] => [key, wanted[key]])
    : [wanted].flat().map((item): [string, unknown] => [(item as KerasTensor).name, item]);
  const names = keyed.map(([key]) => `'${key}'`).join(', ');
  const inner = (item: unknown, value: unknown): unknown[] =>
    isSymbolic(item) ? [value ?? null] : matchInputs(item, value);
  if (isPlainObject(given)) {
    return keyed.flatMap(([key, item]) => {
      if (key in given || isOptional(item)) return inner(item, given[key]);
      throw new InvalidArgumentError(
        `the input '${key}' is missing. Its inputs are ${names}, and it was given ${describe(Object.keys(given))}`,
      );
    });
  }
  const isList = Array.isArray(given) && (keyed.length > 1 || !isLiteral(given));
  const values: unknown[] = isList ? given : [given];
  if (values.length === keyed.length) return keyed.flatMap(([, item], i) => inner(item, values[i]));
  throw new InvalidArgumentError(
    `it takes ${keyed.length} input(s), ${names}, but was given ${values.length}`,
  );
}

/** As in Keras, a last axis of size 1 may be added or left out. */
function withRankOf({ shape }: KerasTensor, tensor: Tensor): Tensor {
  if (!shape || !tensor.shape) return tensor;
  const surplus = tensor.shape.length - shape.length;
  if (surplus === 1 && tensor.shape.at(-1) === 1) return squeeze(tensor, -1);
  return surplus === -1 && shape.at(-1) === 1 ? expandDims(tensor, -1) : tensor;
}

function fitInput(input: KerasTensor, value: unknown): unknown {
  if (value instanceof Composite || (value === null && isOptional(input))) return value;
  const given = convert(value as TensorLike, { hint: input.dtype });
  const tensor = withRankOf(input, given);
  const wanted = input.shape && [null, ...input.shape.slice(1)];
  if ((tensor.dtype === 'string') !== (input.dtype === 'string'))
    throw new InvalidArgumentError(
      `the input '${input.name}' takes ${input.dtype}, but was given ${tensor.dtype}. Set the dtype of its keras.Input`,
    );
  if (areCompatible(wanted, tensor.shape)) return withMaskOf(given, castTo(tensor, input.dtype));
  const lacksBatch = areCompatible(wanted?.slice(1) ?? null, given.shape);
  throw new InvalidArgumentError(
    `the input '${input.name}' must have shape ${tupleText(wanted)}, but was given shape ${tupleText(given.shape)}. ${lacksBatch ? 'The first axis is the batch: add it with tf.expandDims(x, 0), or to a dataset with batch(size)' : "Reshape the data, or change the model's keras.Input"}`,
  );
}

/** A tensor of the right dtype and shape for each of the network's inputs. */
export function fitInputs({ inputNest }: Network, given: unknown): unknown[] {
  const inputs = sortedLeaves(inputNest) as KerasTensor[];
  return matchInputs(inputNest, given).map((value, i) => fitInput(inputs[i] as KerasTensor, value));
}
