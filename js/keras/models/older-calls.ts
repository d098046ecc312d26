// Keras 2 writes a layer's call as a list of tensors, each with the call's keywords. Keras 3 writes arguments.
import { isPlainObject, mapValues } from '../../base/nest.js';
import type { Config } from '../base/configurable.js';

/** A tensor: the layer's name, which of its calls, and which of that call's outputs. */
export type History = [layer: string, node: number, output: number, options?: Config];

export interface SavedCall {
  args: unknown[];
  kwargs?: Config;
}

export const isHistory = (value: unknown): value is History =>
  Array.isArray(value) && typeof value[0] === 'string' && typeof value[1] === 'number';

/** Applies `change` to the tensors in a nest. */
export function mapHistories(value: unknown, change: (history: History) => unknown): unknown {
  if (isHistory(value)) return change(value);
  if (Array.isArray(value)) return value.map((item) => mapHistories(item, change));
  if (!isPlainObject(value)) return value;
  return mapValues(value, (item) => mapHistories(item, change));
}

export const isOlderCall = (saved: unknown): boolean => !(isPlainObject(saved) && Array.isArray(saved.args));

/** `takesStates` is for recurrent layers, whose initial states follow their input. */
export function upgradeCall(saved: unknown, takesStates: boolean): SavedCall {
  let keywords: Config = {};
  const tensorAt = ([layer, node, output, options]: History): unknown => {
    keywords = options ?? keywords;
    return layer === '_CONSTANT_VALUE'
      ? output
      : { class_name: '__keras_tensor__', config: { keras_history: [layer, node, output] } };
  };
  const inputs = mapHistories(saved, tensorAt);
  const kwargs = mapHistories(keywords, tensorAt) as Config;
  if (!Array.isArray(inputs) || isHistory(saved)) return { args: [inputs], kwargs };
  const [first, ...others] = inputs as unknown[];
  if (!others.length) return { args: [first], kwargs };
  return takesStates
    ? { args: [first], kwargs: { ...kwargs, initial_state: others } }
    : { args: [inputs], kwargs };
}

/**
 * The number of each layer's first call. Some releases count a nested model's own definition as call 0, and some do
 * not. Every saved call is used, so the lowest number that is mentioned tells which.
 */
export function firstCallNumbers(mentions: unknown): Map<string, number> {
  const lowest = new Map<string, number>();
  mapHistories(mentions, function note([layer, node, , options]): void {
    lowest.set(layer, Math.min(node, lowest.get(layer) ?? 1));
    mapHistories(options, note);
  });
  return lowest;
}
