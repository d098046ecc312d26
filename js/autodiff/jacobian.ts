// Jacobians, from one backward pass for each element of the target.
import { convert } from '../runtime/convert.js';
import { differentiate, operandsOf, type GradientRequest } from './differentiate.js';
import { op } from '../runtime/dispatch.js';
import type { Pointer } from '../engine/engine.js';
import { InvalidArgumentError } from '../base/errors.js';
import { Operand, type Tensor } from '../tensor/operand.js';
import { areCompatible, elementCount, isFullyKnown, shapeText } from '../base/shape.js';
import { withTemporaries } from '../tensor/ownership.js';

/** One for each source, flattened. With one batch axis, each example is taken to depend on its own input alone. */
export function jacobians(tape: Pointer, request: GradientRequest, batchAxes: 0 | 1): (Tensor | null)[] {
  const { owner, targets: target } = request;
  const refuse = (complaint: string): InvalidArgumentError =>
    new InvalidArgumentError(`${owner}: ${complaint}`);
  if (!(target instanceof Operand)) throw refuse('the target must be one tensor');
  const sources = operandsOf(owner, 'the sources', request.sources);
  const inner = target.shape?.slice(batchAxes) ?? null;
  if (!isFullyKnown(inner))
    throw refuse(`the target's shape ${shapeText(target.shape)} must be known. Use tf.ensureShape`);
  for (const { shape } of batchAxes ? sources : []) {
    if (
      inner.length &&
      (shape?.length ?? 2) > 1 &&
      areCompatible(target.shape?.slice(0, 1) ?? null, shape?.slice(0, 1) ?? null)
    )
      continue;
    throw refuse(
      `target and source need two or more axes, the first of one size, but have shapes ${shapeText(target.shape)} and ${shapeText(shape)}`,
    );
  }
  const count = elementCount(inner);
  const [one, zero] = [1, 0].map((value) => convert(value, { dtype: target.dtype })) as [Tensor, Tensor];
  const seedAt = (index: number): Tensor => {
    const seed = op('Reshape', [op('OneHot', [index, count, one, zero]), inner]);
    return batchAxes ? op('BroadcastTo', [seed, op('Shape', [target])]) : seed;
  };
  // An empty target still takes one pass, to learn which sources it depends on.
  const rows = Array.from({ length: count || 1 }, (_, index) =>
    withTemporaries(() => differentiate(tape, { ...request, seeds: seedAt(index) })),
  );
  return sources.map((source, i) => {
    if (!rows[0]?.[i]) return null;
    const sizes = op('Shape', [source]);
    const [batch, rest] = [op('Slice', [sizes, [0], [batchAxes]]), op('Slice', [sizes, [batchAxes], [-1]])];
    const shape = op('ConcatV2', [[batch, inner, rest], 0]);
    if (!count) return op('Fill', [shape, convert(0, { dtype: source.dtype })]);
    return op('Reshape', [op('Pack', [rows.map((row) => row[i] as Tensor)], { axis: batchAxes }), shape]);
  });
}
