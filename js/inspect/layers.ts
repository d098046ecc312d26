// What a debugger needs to know of Keras's layers and models.
import { flattenNest } from '../base/nest.js';
import { isSymbolic } from '../keras/engine/keras-tensor.js';
import type { LayerState } from '../keras/engine/layer-state.js';
import { Layer } from '../keras/engine/layer.js';
import { BaseModel } from '../keras/models/model.js';
import type { Variable } from '../runtime/variable.js';
import { Tensor } from '../tensor/operand.js';

export type { Layer };

export const isLayer = (value: unknown): value is Layer => value instanceof Layer;
export const isModel = (value: unknown): boolean => value instanceof BaseModel;

/** The tensors in a layer's arguments or result, symbolic ones included. */
export const tensorsIn = (nest: unknown): Tensor[] =>
  flattenNest(nest).filter((leaf): leaf is Tensor => leaf instanceof Tensor || isSymbolic(leaf));

/** A variable's name, which for a weight comes after those of the layers that built it. */
export const pathOfVariable = (variable: { name: string; path?: string }): string =>
  variable.path ?? variable.name.replace(/:0$/, '');

/** Its weights and those of the layers inside it, each with its path from there, such as `lstm_cell/kernel`. */
export function weightsIn(layer: LayerState, seen = new Set<LayerState>()): [string, Variable][] {
  if (seen.has(layer)) return [];
  seen.add(layer);
  const own = layer
    .ownWeights()
    .map((weight): [string, Variable] => [pathOfVariable(weight).replace(/.*\//, ''), weight]);
  const inner = layer
    .innerLayers()
    .flatMap((each) =>
      weightsIn(each, seen).map(([path, weight]): [string, Variable] => [`${each.name}/${path}`, weight]),
    );
  return [...own, ...inner];
}

export interface Wiring {
  inputs: Tensor[];
  outputs: Tensor[];
  /** In the order in which they run. */
  calls: { layer: Layer; inputs: Tensor[]; outputs: Tensor[] }[];
}

/** How a model's layers are joined by symbolic tensors. It is empty if only its `call` knows. */
export function wiringOf(model: Layer): Wiring {
  const { inputs = [], outputs = [], nodes = [] } = (model as BaseModel).network ?? {};
  return { inputs, outputs, calls: nodes.filter((node) => node.inputs.length) };
}
