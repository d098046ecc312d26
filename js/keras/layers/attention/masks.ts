// Which values each query may attend to. Masks broadcast to `[batch, queries, values]`.
import { range } from '../../../ops/array/creation.js';
import { expandDims } from '../../../ops/array/shape.js';
import { castTo } from '../../../ops/elementwise/cast.js';
import { logicalAnd } from '../../../ops/elementwise/logic.js';
import type { Tensor } from '../../../tensor/operand.js';
import type { Size } from '../../base/sizes.js';

export type MaybeMask = Tensor | null | undefined;

/** An output, or with `returnAttentionScores` an array of it and the scores. The types cannot tell which. */
export type AttentionOutput = Tensor & [output: Tensor, scores: Tensor];

/** How many steps each query comes after each value. */
export const lags = (queries: Size, values: Size): Tensor =>
  expandDims(expandDims(range(queries), 1).sub(range(values)), 0);

export const alongQueries = (mask: MaybeMask): MaybeMask => mask && expandDims(mask, -1);

export const alongValues = (mask: MaybeMask): MaybeMask => mask && expandDims(mask, -2);

/** What all the masks allow, or null if there are none. */
export function allOf(...masks: (MaybeMask | false)[]): Tensor | null {
  const given = masks.flatMap((mask) => (mask ? [castTo(mask, 'bool')] : []));
  return given.length ? given.reduce((a, b) => logicalAnd(a, b)) : null;
}
