// How a saved model was compiled, and its optimizer's state. A model predicts without them, so faults here only warn.
import { OpError } from '../../base/errors.js';
import { isPlainObject } from '../../base/nest.js';
import type { Variable } from '../../runtime/variable.js';
import type { Config } from '../base/configurable.js';
import { snakeCase } from '../base/names.js';
import { getRegisteredObject } from '../base/registry.js';
import { isSerialized } from '../base/serialization.js';
import type { Model } from '../models/model.js';
import { upgradeConfig } from '../models/older-configs.js';
import { assignAll, fits, type Assignment, type SavedWeight } from './saved-weights.js';

/** Keras 2 writes the metrics that it made from names, as wrappers of functions. */
function plainMetrics(metrics: unknown): unknown {
  if (Array.isArray(metrics)) return metrics.length ? metrics.map(plainMetrics) : null;
  if (!isSerialized(metrics) || metrics.class_name !== 'MeanMetricWrapper') return metrics;
  const { name, fn } = metrics.config;
  return typeof fn !== 'string' ? metrics : /^acc(uracy)?$/.test(String(name)) ? name : fn;
}

function upgradeOptimizer(optimizer: unknown): unknown {
  if (!isSerialized(optimizer) || getRegisteredObject(optimizer.class_name)) return optimizer;
  // Keras 2.11 registered its own optimizers as custom ones.
  return { ...optimizer, class_name: optimizer.class_name.replace(/^Custom>/, '') };
}

export function compileAsSaved(model: Model, saved: unknown): void {
  if (!isPlainObject(saved) || !(saved.optimizer ?? saved.optimizer_config)) return;
  const { loss, metrics, weighted_metrics: weighted } = saved;
  try {
    const config = upgradeConfig({
      optimizer: upgradeOptimizer(saved.optimizer ?? saved.optimizer_config),
      loss:
        typeof loss === 'string' && /^[a-z]/.test(loss) && !getRegisteredObject(loss)
          ? snakeCase(loss)
          : loss,
      loss_weights: saved.loss_weights,
      metrics: plainMetrics(metrics),
      weighted_metrics: plainMetrics(weighted),
      run_eagerly: saved.run_eagerly === true,
    }) as Config;
    model.compileWithoutState(config);
  } catch (error) {
    const reason = error instanceof OpError ? error.message : 'its settings are damaged';
    console.warn(`The model is loaded but not compiled, so compile it before training: ${reason}`);
  }
}

/** Keras 2 keeps no learning rate among the state, and until 2.11 lists one kind of slot after another. */
function pairKeras2(model: Model, variables: Variable[], saved: SavedWeight[]): Assignment[] | undefined {
  const count = model.trainableVariables.length;
  const kind = model.optimizer?.className() ?? '';
  const [iterations, ...others] = variables as [Variable, ...Variable[]];
  const slots = others.slice(
    count ? others.length % count || Number(others[0]?.name.includes('learning_rate')) : 0,
  );
  const hasSteps = saved.length % count === 1 || (count === 1 && saved[0]?.shape.length === 0);
  const savedSlots = saved.slice(Number(hasSteps));
  const isByVariable = savedSlots.some(({ name }) => /(^|\/)m\//.test(name) || /^\d+$/.test(name));
  const isAdam = /^AdamW?$/.test(kind);
  if (savedSlots.length < slots.length || (slots.length > count && !isAdam && kind !== 'RMSprop'))
    return undefined;
  const placeOf = (i: number): number =>
    isAdam && !isByVariable && i < 2 * count ? (i % 2) * count + (i >> 1) : i;
  return [
    ...(hasSteps ? [[iterations, saved[0] as SavedWeight] as const] : []),
    ...slots.map((slot, i): Assignment => [slot, savedSlots[placeOf(i)] as SavedWeight]),
  ];
}

export function restoreOptimizer(model: Model, saved: SavedWeight[], isKeras2: boolean): void {
  const { optimizer } = model;
  if (!optimizer || !saved.length) return;
  if (saved.length > optimizer.variables.length && !optimizer.built)
    optimizer.build(model.trainableVariables);
  const { variables } = optimizer;
  const pairs = isKeras2
    ? pairKeras2(model, variables, saved)
    : saved.length === variables.length
      ? variables.map((variable, i): Assignment => [variable, saved[i] as SavedWeight])
      : undefined;
  if (pairs?.every(fits)) assignAll(pairs);
  // An optimizer that has taken no step has only a step count and a learning rate.
  else if (saved.length > 2)
    console.warn(
      `The file's optimizer state does not fit the optimizer '${optimizer.name}', so it is not loaded.`,
    );
}
