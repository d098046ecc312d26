// Values that JavaScript computes in the middle of a graph.
import type { DType } from '../../base/dtypes.js';
import type { PartialShape } from '../../base/shape.js';
import { setWord } from '../../engine/engine.js';
import { uploadRaw } from '../../engine/transfer.js';
import { ensureShape } from '../../ops/array/shape.js';
import { context } from '../../runtime/context.js';
import { opAll } from '../../runtime/dispatch.js';
import { keepCallback } from '../../runtime/host.js';
import { EagerTensor } from '../../tensor/eager-tensor.js';
import type { Operand, Tensor } from '../../tensor/operand.js';
import type { Stored } from './snapshot.js';

export const tensorOf = ({ dtype, shape, raw }: Stored): EagerTensor =>
  new EagerTensor(uploadRaw(dtype, shape, raw));

/**
 * The tensors that `compute` gives for the values of `inputs`: now in eager mode, and in a graph whenever they are
 * needed. `compute` runs in eager mode, and the values last only until it returns. No gradient flows through.
 */
export function hostCall(
  inputs: Operand[],
  outputs: readonly { dtype: DType; shape: PartialShape }[],
  compute: (values: Operand[]) => Stored[],
  name?: string,
): Tensor[] {
  if (!context.graph) return compute(inputs).map(tensorOf);
  const callback = keepCallback((values, results) => {
    compute(values)
      .slice(0, outputs.length)
      .forEach(({ dtype, shape, raw }, i) => {
        setWord(results + 4 * i, uploadRaw(dtype, shape, raw));
      });
  });
  const attrs = { callback, Tout: outputs.map(({ dtype }) => dtype) };
  return opAll('HostCall', [inputs], attrs, name).map((tensor, i) => {
    const shape = outputs[i]?.shape;
    return shape ? ensureShape(tensor, shape) : tensor;
  });
}
