import { asDType, type DType } from '../base/dtypes.js';
import { CallSignature, constructible, keywords } from '../tensor/keywords.js';
import { INSPECT } from '../tensor/ndarray.js';
import { areCompatible, asPartialShape, shapeText, type PartialShape } from '../base/shape.js';

interface Typed {
  dtype: DType;
  shape: PartialShape;
}

const IS_COMPATIBLE = new CallSignature('isCompatibleWith(specOrTensor*)');

export class Spec {
  /** @internal */
  constructor(
    readonly shape: PartialShape,
    readonly dtype: DType,
    readonly name: string | null,
  ) {}

  /** Whether a tensor, or another spec, has a dtype and shape that are compatible with this one. */
  isCompatibleWith(specOrTensor: Typed | { specOrTensor: Typed }): boolean {
    const [other] = IS_COMPATIBLE.bind([specOrTensor]) as [Typed];
    return this.dtype === other.dtype && areCompatible(this.shape, other.shape);
  }

  toString(): string {
    const shape = shapeText(this.shape).replaceAll('?', 'None');
    return `TensorSpec(shape=${shape}, dtype=tf.${this.dtype}, name=${this.name ? `'${this.name}'` : 'None'})`;
  }

  [INSPECT](): string {
    return this.toString();
  }
}

export type TensorSpec = Spec;

/**
 * Describes tensors by shape and dtype, for `tf.function`. A null size matches any size.
 * @example
 * tf.TensorSpec([null, 3], tf.float32);
 */
export const TensorSpec = constructible(
  keywords(
    'TensorSpec(shape?, dtype?, name?)',
    (shape?: PartialShape, dtype: DType = 'float32', name?: string) =>
      new Spec(asPartialShape(shape), asDType(dtype), name ?? null),
  ),
  Spec,
);
