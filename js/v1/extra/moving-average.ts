import { describe } from '../../base/describe.js';
import { isFloat } from '../../base/dtypes.js';
import { InvalidArgumentError, UnimplementedError } from '../../base/errors.js';
import { initScope } from '../../control/body.js';
import { zeros } from '../../ops/array/creation.js';
import { minimum, subtract } from '../../ops/elementwise/arithmetic.js';
import { group, nameScope } from '../../ops/graph-control.js';
import { context } from '../../runtime/context.js';
import { named } from '../../runtime/dispatch.js';
import type { Operation } from '../../runtime/operation.js';
import { Variable } from '../../runtime/variable.js';
import { CallSignature, keywordMethods, keywords } from '../../tensor/keywords.js';
import { Operand, type TensorLike } from '../../tensor/operand.js';
import { libraryFunction, withTemporaries } from '../../tensor/ownership.js';
import { bareName, settingAs, stateVariable } from '../../train/slots.js';
import { getCollection, globalVariables, trainableVariables } from '../collections.js';

const AVERAGED = 'moving_average_variables';
const SIGNATURE = 'ExponentialMovingAverage(decay, numUpdates?, zeroDebias?, name?)';

/** The variables whose moving averages are kept. */
export const movingAverageVariables = keywords(
  'movingAverageVariables(scope?)',
  (scope?: string) => getCollection(AVERAGED, scope) as Variable[],
);

export interface AverageOptions {
  decay?: TensorLike;
  numUpdates?: TensorLike;
  name?: string;
}

/**
 * Keeps moving averages of variables, from their first values, and of a graph's tensors, from zero. With
 * `numUpdates`, the decay is at most `(1 + numUpdates) / (10 + numUpdates)`.
 * @example
 * const w = tf.Variable(0.5);
 * const ema = new tf.compat.v1.train.ExponentialMovingAverage(0.75);
 * ema.apply([w]);
 * w.assign(6.5);
 * ema.apply([w]);
 * ema.average(w).numpy(); // 2
 */
export class ExponentialMovingAverage {
  /** @internal */
  static readonly signature = SIGNATURE;
  /** What the averages' names end in. */
  readonly name: string;
  readonly #decay: TensorLike;
  readonly #numUpdates: TensorLike | undefined;
  readonly #averages = new Map<Operand, Variable>();

  constructor(decay: TensorLike | AverageOptions, numUpdates?: TensorLike | AverageOptions | null);
  constructor(...args: unknown[]) {
    const [decay, numUpdates, zeroDebias, name = 'ExponentialMovingAverage'] = new CallSignature(
      SIGNATURE,
    ).bind(args) as [TensorLike, TensorLike?, boolean?, string?];
    if (zeroDebias)
      throw new UnimplementedError(
        'ExponentialMovingAverage: zeroDebias is missing. Divide the average by 1 - decay ** steps',
      );
    [this.#decay, this.#numUpdates, this.name] = [decay, numUpdates, name];
  }

  #averageFor(source: Operand): Variable {
    const found = this.#averages.get(source);
    if (found) return found;
    if (!(source instanceof Operand && isFloat(source.dtype)))
      throw new InvalidArgumentError(`apply: only floats can be averaged, not ${describe(source)}`);
    const isVariable = source instanceof Variable;
    const first = libraryFunction(() =>
      isVariable ? source.asTensor() : zeros(source.shape as number[], source.dtype),
    );
    const made = initScope(() =>
      nameScope(null, () => stateVariable(first, this.averageName(source), source.dtype)),
    );
    if (isVariable) context.graph?.outermost.addToCollection(AVERAGED, source);
    this.#averages.set(source, made);
    return made;
  }

  /** The op that updates the averages, by default of the trainable variables. In eager mode it does so, and gives null. */
  apply(varList?: readonly Operand[] | null): Operation {
    const pairs = (varList ?? trainableVariables()).map(
      (source) => [source, this.#averageFor(source)] as const,
    );
    return withTemporaries(() =>
      named(undefined, this.name, (scope) => {
        let decay = settingAs(this.#decay, 'float32');
        if (this.#numUpdates !== undefined) {
          const count = settingAs(this.#numUpdates, 'float32');
          decay = minimum(decay, count.add(1).div(count.add(10)));
        }
        const updates = pairs.map(([source, average]) => {
          // A new read waits for the control dependencies, such as a training step.
          const latest = source instanceof Variable ? source.readValue() : source;
          return average.assignSub(average.sub(latest).mul(settingAs(subtract(1, decay), average.dtype)));
        });
        return (context.graph && group(updates, { name: scope as string })) as Operation;
      }),
    );
  }

  /** The variable that holds an average; null before `apply`. */
  average(variable: Operand): Variable | null {
    return this.#averages.get(variable) ?? null;
  }

  /** The name under which an average is saved. */
  averageName(variable: Operand): string {
    return (
      bareName(this.average(variable) ?? (variable as Variable)) +
      (this.average(variable) ? '' : `/${this.name}`)
    );
  }

  /** For a Saver that loads the saved averages into the variables themselves. */
  variablesToRestore(movingAvgVariables?: readonly Variable[] | null): Record<string, Variable> {
    const averaged = movingAvgVariables ?? [...trainableVariables(), ...movingAverageVariables()];
    const others = globalVariables().filter((variable) => !averaged.includes(variable));
    return Object.fromEntries([
      ...others.map((variable) => [bareName(variable), variable] as const),
      ...averaged.map((variable) => [this.averageName(variable), variable] as const),
    ]);
  }
}

keywordMethods(
  ExponentialMovingAverage,
  'apply(varList?)',
  'average(var)',
  'averageName(var)',
  'variablesToRestore(movingAvgVariables?)',
);
