// What both generations of optimizers need: checked gradients, and variables of their own.
import { context, within } from '../runtime/context.js';
import { convert } from '../runtime/convert.js';
import { describe } from '../base/describe.js';
import { isFloat, type DType } from '../base/dtypes.js';
import { InvalidArgumentError } from '../base/errors.js';
import { constructible, keywords, labelled } from '../tensor/keywords.js';
import { Operand, type Tensor, type TensorLike } from '../tensor/operand.js';
import { areCompatible, isFullyKnown, typeText } from '../base/shape.js';
import { GraphVariable, Variable } from '../runtime/variable.js';
import { ones, zeros } from '../ops/array/creation.js';
import { shape } from '../ops/array/shape.js';
import { castTo } from '../ops/elementwise/cast.js';
import { nameScope } from '../ops/graph-control.js';
import { isSparseGradient } from '../runtime/sparse-gradient.js';
import { makeVariable, type InitialValue } from '../ops/variables.js';
import { callUser, libraryFunction } from '../tensor/ownership.js';

export type GradientPairs = Iterable<readonly [gradient: TensorLike | null | undefined, variable: Variable]>;

/** The pairs that have a gradient, and the variables of the rest. A bad pair is refused before anything changes. */
export function checkPairs(pairs: GradientPairs): [present: [Tensor, Variable][], missing: Variable[]] {
  const refuse = (complaint: string): never => {
    throw new InvalidArgumentError(`applyGradients: ${complaint}`);
  };
  const present: [Tensor, Variable][] = [];
  const missing: Variable[] = [];
  // A generator may compute its gradients as it goes.
  const listed = Symbol.iterator in Object(pairs) ? callUser(() => [...pairs]) : [pairs];
  for (const pair of listed) {
    if (!Array.isArray(pair) || !(pair[1] instanceof Variable))
      refuse(
        `pass pairs of a gradient and its variable, as from grads.map((g, i) => [g, vars[i]]), not ${describe(pair)}`,
      );
    const [given = null, variable] = pair as [TensorLike | null | undefined, Variable];
    if (given === null) {
      missing.push(variable);
      continue;
    }
    const { dtype, name } = variable;
    if (!isFloat(dtype))
      refuse(`'${name}' is ${dtype}, and only floats can be trained: make it with { dtype: tf.float32 }`);
    const gradient = isSparseGradient(given) ? given : convert(given, { hint: dtype });
    if (gradient.dtype !== dtype || !areCompatible(gradient.shape, variable.shape))
      refuse(
        `'${name}' is ${typeText(variable)} but its gradient is ${typeText(gradient)}; they must be equal`,
      );
    present.push([gradient, variable]);
  }
  if (!present.length)
    refuse(
      `no gradients provided for any variable [${namesOf(missing)}]. The loss must be computed from them, with floats, while the tape records`,
    );
  return [present, missing];
}

export const namesOf = (variables: readonly Variable[]): string =>
  variables.map(({ name }) => name).join(', ');

export const bareName = (variable: Variable): string => variable.name.replace(/:0$/, '');

/** A variable that is not trained, and that outlives any function being traced. It lives where `beside` does. */
export function stateVariable(
  initial: InitialValue,
  name: string,
  dtype: DType,
  beside?: Variable,
): Variable {
  const outermost = context.graph?.outermost;
  const current = outermost && !outermost.buildingFunction ? outermost : null;
  const home = beside instanceof GraphVariable ? beside.graph : beside ? null : current;
  const validateShape = !beside || isFullyKnown(beside.shape);
  return within(home, () => makeVariable(initial, { name, dtype, trainable: false, validateShape }));
}

/** A variable shaped like `variable` and named after it, full of `value`. */
export function makeSlot(variable: Variable, suffix: string, value = 0): Variable {
  const { dtype } = variable;
  const model = variable instanceof GraphVariable ? variable.initialValue : variable;
  const initial = libraryFunction(() => {
    const filled = (value ? ones : zeros)(isFullyKnown(model.shape) ? model.shape : shape(model), dtype);
    return value && value !== 1 ? filled.mul(value) : filled;
  });
  return within(variable instanceof GraphVariable ? variable.graph : null, () =>
    nameScope(null, () => stateVariable(initial, bareName(variable) + suffix, dtype, variable)),
  );
}

/** Makes a value for each key on first use. */
export function remembered<K, V>(make: (key: K) => V, values = new Map<K, V>()): (key: K) => V {
  return (key) => {
    if (!values.has(key)) values.set(key, make(key));
    return values.get(key) as V;
  };
}

/** A setting such as the learning rate, in the dtype of the variable that it is for. */
export const settingAs = (value: TensorLike, dtype: DType, name?: string): Tensor =>
  value instanceof Operand ? castTo(value.asTensor(), dtype) : convert(value, { dtype, name });

/** Makes subclasses of `Base` whose constructors take keywords, and work with or without `new`. */
export const subclasser =
  <B extends unknown[], R extends object>(Base: new (...args: B) => R) =>
  <S extends string, A extends unknown[]>(
    signature: S,
    configure: (...args: A) => B,
  ): ReturnType<typeof constructible<S, A, R>> => {
    const Kind = labelled(class extends (Base as new (...args: B) => object) {}, signature);
    return constructible(
      keywords(signature, (...args: A) => new Kind(...configure(...args)) as R),
      Kind,
    );
  };
