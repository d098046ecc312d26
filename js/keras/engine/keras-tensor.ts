// The symbolic tensors of functional models, and the calls that join them.
import type { DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { isPlainObject } from '../../base/nest.js';
import type { PartialShape, TensorSizes } from '../../base/shape.js';
import { Tensor } from '../../tensor/operand.js';
import { autoName } from '../base/names.js';
import type { Layer } from './layer.js';

/** A shape whose rank is known. */
export type LayerShape = readonly (number | null)[];

/** As Python prints it: `(None, 3)`. */
export const tupleText = (shape: PartialShape): string =>
  shape ? `(${shape.map((size) => size ?? 'None').join(', ')}${shape.length === 1 ? ',' : ''})` : 'None';

/** The leaves of a nest in Keras's order, which takes an object's keys alphabetically. */
export function sortedLeaves(nest: unknown): unknown[] {
  if (Array.isArray(nest)) return nest.flatMap(sortedLeaves);
  return isPlainObject(nest)
    ? Object.keys(nest)
        .sort()
        .flatMap((key) => sortedLeaves(nest[key]))
    : [nest];
}

export const isSymbolic = (value: unknown): value is KerasTensor => value instanceof KerasTensor;

/**
 * A shape and a dtype with no elements: what `keras.Input` gives, and what a layer gives when it is called on one.
 * @example
 * tf.keras.layers.Dense(4)(tf.keras.Input([3])).shape; // [null, 4]
 */
export class KerasTensor extends Tensor {
  /** @internal The call that gave it. */
  node: Node | undefined;

  /** @internal */
  constructor(
    readonly shape: TensorSizes,
    readonly dtype: DType,
    readonly name: string = autoName('KerasTensor'),
  ) {
    super();
  }

  /** @internal */
  pin(): never {
    throw new InvalidArgumentError(
      `${this.name} is a KerasTensor, which has no elements, so TensorFlow's functions cannot take it. Use a layer, a function of keras.ops, or a Lambda layer around the function`,
    );
  }

  /** It has no elements, so this throws. */
  numpy(): never {
    return this.pin();
  }

  /** Does nothing. */
  dispose(): void {}

  toString(): string {
    return `<KerasTensor shape=${tupleText(this.shape)}, dtype=${this.dtype}, sparse=False, ragged=False, name=${this.name}>`;
  }
}

/** The arguments of one call of a layer. */
export interface Call {
  args: unknown[];
  options: Record<string, unknown>;
}

/** One call of a layer on symbolic tensors. */
export class Node {
  readonly inputs: KerasTensor[];
  readonly outputs: KerasTensor[];

  constructor(
    readonly layer: Layer,
    readonly call: Call,
    readonly result: unknown,
  ) {
    this.inputs = sortedLeaves([call.args, call.options]).filter(isSymbolic);
    this.outputs = sortedLeaves(result).filter(isSymbolic);
    for (const output of this.outputs) output.node = this;
    layer.inboundNodes.push(this);
  }
}
