// What the core entry knows of the full entry's IndexedSlices.
import type { Operation } from './operation.js';
import { Operand, type Tensor, type TensorLike } from '../tensor/operand.js';

export interface SparseGradient extends Tensor {
  readonly values: Tensor;
  readonly indices: Tensor;
  /** The same rows, holding something else. */
  withValues(values: Tensor): Tensor;
  /** Subtracts `rate` times its rows from those of the variable. */
  descend(variable: Operand, rate: TensorLike): Operation | null;
}

export const isSparseGradient = (gradient: unknown): gradient is SparseGradient =>
  gradient instanceof Operand && 'descend' in gradient;

/** As in TensorFlow, norms and clipping see each use of a row apart, and keep a gradient sparse. */
export const storedValues = <T>(t: T): T | Tensor => (isSparseGradient(t) ? t.values : t);
export const storedLike = (t: unknown, values: Tensor): Tensor =>
  isSparseGradient(t) ? t.withValues(values) : values;

/** Limits that differ from row to row fit only the dense form of a sparse gradient. */
export const denseIfByRow = <T>(t: T, ...limits: Tensor[]): T | Tensor =>
  isSparseGradient(t) && limits.some(({ ndim }) => ndim === t.ndim) ? t.asTensor() : t;
