// tf.TensorShape: an array of sizes with TensorFlow's methods, so it goes wherever a shape does.
import { InvalidArgumentError } from '../../base/errors.js';
import {
  areCompatible,
  asPartialShape,
  elementCount,
  isFullyKnown,
  shapeText,
  type PartialShape,
} from '../../base/shape.js';
import { INSPECT } from '../../tensor/ndarray.js';

/** What two shapes know together, or undefined if they contradict each other. */
export function mergedShape(a: PartialShape, b: PartialShape): PartialShape | undefined {
  if (!areCompatible(a, b)) return undefined;
  return a && b ? a.map((size, axis) => size ?? b[axis] ?? null) : (a ?? b);
}

/**
 * A shape of known rank, in which null is an unknown size. It is an array, as the `shape` of a tensor is.
 * @example
 * new tf.TensorShape([null, 3]).isCompatibleWith(tf.ones([2, 3]).shape);
 */
export class TensorShape extends Array<number | null> {
  static override get [Symbol.species](): ArrayConstructor {
    return Array;
  }

  constructor(dims: PartialShape | number) {
    super();
    const sizes = asPartialShape(dims);
    if (!sizes) throw new InvalidArgumentError('TensorShape: for a shape of unknown rank, use null itself');
    this.push(...sizes);
  }

  /** The number of axes. */
  get rank(): number {
    return this.length;
  }

  /** The sizes, in a plain array. */
  asList(): (number | null)[] {
    return [...this];
  }

  /** The product of the sizes, or null if one is unknown. */
  numElements(): number | null {
    const sizes = this.asList();
    return isFullyKnown(sizes) ? elementCount(sizes) : null;
  }

  /** Whether every size is known. */
  isFullyDefined(): boolean {
    return !this.includes(null);
  }

  /** Whether one tensor could have both shapes. */
  isCompatibleWith(other: PartialShape): boolean {
    return areCompatible(this, asPartialShape(other));
  }

  /** What the two shapes know together. They must be compatible. */
  mergeWith(other: PartialShape): TensorShape {
    const merged = mergedShape(this, asPartialShape(other));
    if (merged) return new TensorShape(merged);
    throw new InvalidArgumentError(`Shapes ${shapeText(this)} and ${shapeText(other)} are not compatible`);
  }

  /** These axes, followed by those of `other`. */
  concatenate(other: NonNullable<PartialShape>): TensorShape {
    return new TensorShape([...this, ...other]);
  }

  override toString(): string {
    return shapeText(this).replaceAll('?', 'None');
  }

  [INSPECT](): string {
    return this.toString();
  }
}
