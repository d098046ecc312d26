// Declares the functions that compare predictions with targets.
import { mapNest } from '../../base/nest.js';
import { api } from '../../runtime/api.js';
import type { Api } from '../../tensor/keywords.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { callUser, libraryFunction } from '../../tensor/ownership.js';
import type { Config } from '../base/configurable.js';
import { snakeCase } from '../base/names.js';
import type { Parameter } from '../base/parameters.js';
import { builtInsOf } from '../base/registry.js';
import { serializeValue } from '../base/serialization.js';
import { floatPair } from './weighting.js';

export type Comparison = (yTrue: Tensor, yPred: Tensor) => TensorLike;

export const LOSSES = 'keras.losses';
export const METRICS = 'keras.metrics';

const definer =
  (...modules: string[]) =>
  <S extends string, A extends unknown[]>(
    signature: S,
    formula: (yTrue: Tensor, yPred: Tensor, ...settings: A) => Tensor,
    ...aliases: string[]
  ): Api<S, [yTrue: TensorLike, yPred: TensorLike, ...A], Tensor> => {
    const made = libraryFunction(
      api(signature, (yTrue: TensorLike, yPred: TensorLike, ...settings: A) =>
        formula(...floatPair(yTrue, yPred), ...settings),
      ),
    );
    for (const module of modules)
      for (const name of [snakeCase(made.name), ...aliases]) builtInsOf(module).set(name, made);
    return made;
  };

/** Every loss function serves as a metric too. */
export const lossFunction = definer(LOSSES, METRICS);
export const metricFunction = definer(METRICS);

/** Calls one with the values that `owner` has for these parameters, as keywords. */
export function compare(
  comparison: unknown,
  yTrue: Tensor,
  yPred: Tensor,
  owner: object,
  settings: readonly Parameter[],
): unknown {
  const keywords = Object.fromEntries(
    settings.map(({ name }): [string, unknown] => [name, Reflect.get(owner, name)]),
  );
  return callUser(comparison as (...args: unknown[]) => unknown, yTrue, yPred, keywords);
}

/** As `serializeValue`, with the library's functions under Keras's names for them. */
export const serializeObjective = (value: unknown): unknown =>
  mapNest(value, (leaf) => {
    const written = serializeValue(leaf);
    const name = typeof leaf === 'function' ? snakeCase(leaf.name) : '';
    const isBuiltIn = name && builtInsOf(METRICS).get(name) === leaf;
    return isBuiltIn ? { ...(written as Config), config: name } : written;
  });
