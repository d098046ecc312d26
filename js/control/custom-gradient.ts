import { runBody } from '../base/contexts.js';
import { context, within } from '../runtime/context.js';
import { describe } from '../base/describe.js';
import { op, opAll } from '../runtime/dispatch.js';
import { isFloat } from '../base/dtypes.js';
import { EagerTensor } from '../tensor/eager-tensor.js';
import { engine } from '../engine/engine.js';
import { InvalidArgumentError } from '../base/errors.js';
import { newCallbackId } from '../runtime/host.js';
import { flattenNest, mapNest, type Nest } from '../base/nest.js';
import { Operand, type Tensor, type TensorLike } from '../tensor/operand.js';
import { keepWithTapes } from '../autodiff/tape.js';
import { variablesReadBy } from '../runtime/variable-reads.js';
import { callUser, withTemporaries } from '../tensor/ownership.js';
import type { Variable } from '../runtime/variable.js';
import { Body, makeFunction } from './body.js';
import { asResult, isAbsent, partsOf, withParts } from './structure.js';
import { isData } from './trace.js';
import { withPinned } from '../memory/pin.js';

/** From a gradient for each result, one for each source. */
type Backward = (dy: Tensor[]) => (Tensor | null)[];

function backwardOf(
  gradFn: (...args: unknown[]) => unknown,
  inputs: unknown[],
  variables: Variable[],
): Backward {
  return (dy) => {
    const args = variables.length ? [...dy, { variables }] : dy;
    const given = callUser(runBody, 'customGradient', gradFn, ...args);
    const gradients = flattenNest(given);
    const sources = [...inputs, ...variables];
    if (gradients.length !== sources.length) {
      const advice = variables.length
        ? `. It reads ${variables.map(({ name }) => name).join(', ')}, so take (dy, { variables }) and return [inputGradients, variableGradients]`
        : '';
      throw new InvalidArgumentError(
        `customGradient: the function needs ${sources.length} gradient(s), but got ${gradients.length}${advice}`,
      );
    }
    return sources.flatMap((source, i) =>
      !(source instanceof Operand)
        ? []
        : isAbsent(gradients[i])
          ? null
          : asResult('customGradient', gradients[i], source.dtype),
    );
  };
}

const dtypesOf = (tensors: Tensor[]): unknown[] => tensors.map(({ dtype }) => dtype);

/** The tape calls back when it gets here, so the gradient is ordinary eager code. */
function attachNow(results: Tensor[], sources: Operand[], backward: Backward): Tensor[] {
  const callback = newCallbackId();
  keepWithTapes(callback, (dy, address) => {
    withTemporaries(() => {
      backward(dy.map(({ pointer }) => new EagerTensor(engine.retain(pointer)))).forEach((gradient, i) => {
        const pointer = gradient ? withPinned(gradient, engine.retain) : 0;
        engine.HEAPU32[(address >>> 2) + i] = pointer;
      });
    });
  });
  return opAll('CustomGradient', [[...results, ...sources]], { Tout: dtypesOf(results), callback });
}

/** The gradient is traced at once, so it goes wherever the op is copied. */
function attachTraced(results: Tensor[], sources: Operand[], backward: Backward): Tensor[] {
  const body = new Body();
  const dy = results.map(({ dtype, shape }) => body.addParameter(dtype, shape, 'dy'));
  const gradients = within(body, () =>
    backward(dy).map((gradient) => gradient && op('Identity', [gradient])),
  );
  const { captures } = body;
  const f = makeFunction(body, 'gradient', [...dy, ...captures], partsOf(gradients) as Tensor[]);
  const inputs = [...results, ...sources.filter((_, i) => gradients[i]), ...captures];
  const outputs = opAll('CustomGradient', [inputs], { Tout: dtypesOf(results), f });
  f.release();
  body.dispose();
  return outputs;
}

/**
 * Gives a function a gradient of your own. `f` returns its result, and a function from the result's gradient to
 * those of the arguments.
 * @example
 * const clipGradient = tf.customGradient((x) => [x, (dy) => tf.clipByValue(dy, -1, 1)]);
 * clipGradient(tf.constant(1.5));
 */
export function customGradient<A extends unknown[], R extends Nest<TensorLike>>(
  f: (...args: A) => readonly [R, (...dy: never[]) => unknown],
): (...args: A) => R {
  if (typeof f !== 'function')
    throw new InvalidArgumentError(`customGradient: pass a function, not ${describe(f)}`);
  return function (this: unknown, ...given: A): R {
    const args = mapNest(given, (leaf) =>
      leaf instanceof Operand || isData(leaf) ? asResult('customGradient', leaf) : leaf,
    ) as A;
    const [pair, read] = variablesReadBy((): unknown =>
      callUser(runBody<A, unknown>, 'customGradient', f.bind(this), ...args),
    );
    if (!Array.isArray(pair) || typeof pair[1] !== 'function')
      throw new InvalidArgumentError(
        `customGradient: the function must return [result, (dy) => gradient], not ${describe(pair)}`,
      );
    const inputs = flattenNest(args);
    const variables = read.filter(({ dtype }) => isFloat(dtype));
    const sources = [...inputs.filter((input) => input instanceof Operand), ...variables];
    const results = partsOf(pair[0]).map((result) => asResult('customGradient', result));
    const attach = context.graph ? attachTraced : attachNow;
    return withParts(
      pair[0],
      attach(results, sources, backwardOf(pair[1] as () => unknown, inputs, variables)),
    ) as R;
  };
}
