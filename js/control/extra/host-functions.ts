// JavaScript functions as ops of a graph, and gradients that call a function again.
import { GradientTape, recording } from '../../autodiff/tape.js';
import { runBody } from '../../base/contexts.js';
import { asDType, isFloat, type DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { flattenNest } from '../../base/nest.js';
import { engine, setWord } from '../../engine/engine.js';
import { tensorOf } from '../../io/common/host-call.js';
import { snapshot } from '../../io/common/snapshot.js';
import { withPinned } from '../../memory/pin.js';
import { context } from '../../runtime/context.js';
import { convert } from '../../runtime/convert.js';
import { op, opAll } from '../../runtime/dispatch.js';
import { keepCallback } from '../../runtime/host.js';
import type { Variable } from '../../runtime/variable.js';
import { noteVariableRead, variablesReadBy } from '../../runtime/variable-reads.js';
import type { NDArray } from '../../tensor/ndarray.js';
import { keywords } from '../../tensor/keywords.js';
import { Operand, type Tensor, type TensorLike } from '../../tensor/operand.js';
import { callUser, withTemporaries } from '../../tensor/ownership.js';
import { customGradient } from '../custom-gradient.js';
import { asResult, mapParts } from '../structure.js';
import { Spec } from '../tensor-spec.js';

type Compute = (inputs: Tensor[]) => Tensor[];
type OutputType = DType | Spec;

/** An op that calls `compute` in eager mode whenever it runs. */
function hosted(inputs: Tensor[], dtypes: DType[], compute: Compute, name?: string): Tensor[] {
  const callback = keepCallback((values, results) => {
    withTemporaries(() => {
      // Copies, since the function may keep its arguments and a plan reuses their memory.
      compute(values.map((value) => tensorOf(snapshot(value)))).forEach((result, i) => {
        setWord(results + 4 * i, withPinned(result, engine.retain));
      });
    });
  });
  return opAll('HostCall', [inputs], { callback, Tout: dtypes }, name);
}

/** The gradients of what `compute` gives for the sources, which it computes again. */
function backward(compute: () => unknown, sources: Operand[], dy: Tensor[]): Tensor[] {
  const tape = new GradientTape({ watchAccessedVariables: false });
  const floats = sources.filter(({ dtype }) => isFloat(dtype));
  const results = tape.record(() => {
    tape.watch(floats);
    return flattenNest(compute()) as Tensor[];
  });
  const gradients = tape.gradient(results, floats, dy, 'zero') as Tensor[];
  return sources.map((source) => gradients[floats.indexOf(source)] ?? op('ZerosLike', [source]));
}

function differentiable(inputs: Tensor[], dtypes: DType[], compute: Compute, name?: string): Tensor[] {
  if (!dtypes.some(isFloat) || !inputs.some(({ dtype }) => isFloat(dtype)))
    return hosted(inputs, dtypes, compute, name);
  const again: Compute = (values) => {
    const sources = values.slice(0, inputs.length);
    return backward(() => compute(sources), sources, values.slice(inputs.length));
  };
  return customGradient((...xs: Tensor[]) => [
    hosted(xs, dtypes, compute, name),
    (...dy: Tensor[]) =>
      hosted(
        [...xs, ...dy],
        xs.map(({ dtype }) => dtype),
        again,
      ),
  ])(...inputs);
}

function callFunction(
  owner: string,
  func: (...args: never[]) => unknown,
  given: readonly TensorLike[],
  types: OutputType | readonly OutputType[],
  name?: string,
): Tensor | Tensor[] {
  const isNumpy = owner !== 'pyFunction';
  const dtypes = [types].flat().map((type) => (type instanceof Spec ? type.dtype : asDType(type)));
  const compute: Compute = (inputs) => {
    const args = isNumpy ? inputs.map((input) => input.numpy()) : inputs;
    const result = callUser(runBody, owner, func as (...args: unknown[]) => unknown, ...args);
    if (!dtypes.length) return [];
    const isListed =
      Array.isArray(result) && Array.isArray(types) && (dtypes.length > 1 || result.length === 1);
    const results: unknown[] = isListed ? result : [result];
    if (results.length !== dtypes.length)
      throw new InvalidArgumentError(
        `${owner}: Tout has ${dtypes.length} dtypes, but func gave ${results.length} value(s)`,
      );
    return results.map((value, i) => {
      const tensor = asResult(`${owner}: result ${i}`, value, dtypes[i]);
      if (tensor.dtype === dtypes[i]) return tensor;
      throw new InvalidArgumentError(`${owner}: result ${i} is ${tensor.dtype}, but Tout says ${dtypes[i]}`);
    });
  };
  return withTemporaries(() => {
    const inputs = given.map((input) => convert(input));
    const outputs = context.graph
      ? (isNumpy ? hosted : differentiable)(inputs, dtypes, compute, name)
      : compute(inputs);
    return Array.isArray(types) ? outputs : (outputs[0] as Tensor);
  });
}

type HostFunction<Argument> = <const T extends OutputType | readonly OutputType[]>(
  func: (...args: Argument[]) => unknown,
  inp: readonly TensorLike[],
  Tout: T | { Tout: T; name?: string },
) => T extends readonly unknown[] ? Tensor[] : Tensor;

/**
 * Calls `func` with eager tensors, even from a graph. `Tout` gives the dtypes of its results. In a graph, the gradient
 * calls it again, and reaches only `inp`.
 * @example
 * const root = tf.function((x) => tf.pyFunction((t) => Math.sqrt(t.numpy().item()), [x], tf.float32));
 * root(tf.constant(9));
 */
export const pyFunction = keywords(
  'pyFunction(func, inp, Tout, name?)',
  callFunction.bind(null, 'pyFunction'),
) as HostFunction<Tensor>;

/**
 * As `pyFunction`, but `func` is given NDArrays, and there is no gradient.
 * @example
 * tf.numpyFunction((array) => array.tolist().reverse(), [tf.range(3)], tf.int32);
 */
export const numpyFunction = keywords(
  'numpyFunction(func, inp, Tout, stateful?, name?)',
  (func: () => unknown, inputs: TensorLike[], types: OutputType, _stateful?: boolean, name?: string) =>
    callFunction('numpyFunction', func, inputs, types, name),
) as HostFunction<NDArray>;

/**
 * A function like `f`, whose gradient calls `f` again and so needs none of its intermediate values.
 * @example
 * const x = tf.Variable(3, { dtype: tf.float32 });
 * const tape = new tf.GradientTape();
 * tape.gradient(tape.record(() => tf.recomputeGrad((t) => t.mul(t))(x)), x);
 */
export const recomputeGrad = keywords('recomputeGrad(f)', (f: (...args: unknown[]) => unknown) =>
  customGradient((...args: unknown[]) => [
    mapParts(
      withoutTapes(() => f(...args)),
      (part) => op('StopGradient', [part as Tensor]),
    ) as Tensor,
    (...given: unknown[]) => {
      const { variables = [] } =
        given.at(-1) instanceof Operand ? {} : (given.pop() as { variables?: Variable[] });
      const inputs = flattenNest(args);
      const tensors = inputs.filter((input) => input instanceof Operand);
      const gradients = backward(() => f(...args), [...tensors, ...variables], given as Tensor[]);
      return [
        inputs.map((input) => gradients[tensors.indexOf(input as Operand)] ?? null),
        gradients.slice(tensors.length),
      ];
    },
  ]),
) as <F extends (...args: never[]) => unknown>(f: F) => F;

/** Runs `body` with no tape recording. They still come to watch the variables that it reads. */
function withoutTapes<R>(body: () => R): R {
  const paused = [...recording].reduce(
    (inner, tape) => () => tape.stopRecording(inner),
    () => variablesReadBy(body),
  );
  const [result, variables] = paused();
  for (const variable of variables) noteVariableRead(variable);
  return result;
}
