// What a layer asks of its inputs.
import { describe } from '../../base/describe.js';
import { asDType, type DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { areCompatible, asPartialShape, type PartialShape } from '../../base/shape.js';
import type { Tensor } from '../../tensor/operand.js';
import { Configurable, withParameters } from '../base/configurable.js';
import { anything, integer, nullable, parameter, text } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { sortedLeaves, tupleText } from './keras-tensor.js';

export class Requirements extends withParameters(Configurable, [
  nullable(parameter('dtype', null as never, (given: DType) => asDType(given))),
  parameter('shape', null, (given: PartialShape) => asPartialShape(given)),
  nullable(integer('ndim')),
  nullable(integer('maxNdim')),
  nullable(integer('minNdim')),
  anything('axes', null as Record<number, number | null | undefined> | null),
  nullable(text('name')),
]) {}

/**
 * A layer's `inputSpec`: the dtype, shape, number of axes or sizes of axes that its input must have.
 * @example
 * tf.keras.InputSpec({ minNdim: 2, axes: { [-1]: 3 } }).minNdim; // 2
 */
export const InputSpec = publish('InputSpec', Requirements);
export type InputSpec = Requirements;

/** What the input lacks, to complete "it must have ...". */
function unmet(spec: InputSpec, { shape, dtype }: Tensor): string | undefined {
  if (spec.dtype && spec.dtype !== dtype) return `dtype ${spec.dtype}`;
  if (!shape) return undefined;
  const rank = shape.length;
  if (rank !== (spec.ndim ?? rank)) return `${spec.ndim} axes`;
  if (rank < (spec.minNdim ?? rank)) return `at least ${spec.minNdim} axes`;
  if (rank > (spec.maxNdim ?? rank)) return `at most ${spec.maxNdim} axes`;
  if (!areCompatible(spec.shape, shape)) return `shape ${tupleText(spec.shape)}`;
  for (const [axis, size] of Object.entries(spec.axes ?? {})) {
    const found = shape.at(Number(axis)) ?? size;
    if (found !== (size ?? found)) return `size ${size} on axis ${axis}, as when the layer was built`;
  }
  return undefined;
}

export function checkInputs(specs: InputSpec | readonly (InputSpec | null)[] | null, inputs: unknown): void {
  if (!specs) return;
  const wanted = [specs].flat();
  const given = sortedLeaves(inputs) as (Tensor | null)[];
  if (given.length !== wanted.length)
    throw new InvalidArgumentError(`it takes ${wanted.length} input(s), but was given ${given.length}`);
  wanted.forEach((spec, i) => {
    const input = given[i];
    if (!spec) return;
    if (input?.shape === undefined)
      throw new InvalidArgumentError(`its input must be a tensor, but is ${describe(input)}`);
    const lack = unmet(spec, input);
    if (!lack) return;
    const isShort = (input.shape?.length ?? 0) < (spec.ndim ?? spec.minNdim ?? 0);
    const advice = isShort
      ? 'The first axis is the batch: add a missing axis with tf.expandDims'
      : 'Reshape the input, or use another layer for it';
    throw new InvalidArgumentError(
      `${given.length > 1 ? `input ${i}` : 'its input'} must have ${lack}, but is ${input.dtype} with shape ${tupleText(input.shape)}. ${advice}`,
    );
  });
}
