// The variables that an object leads to, and by which attributes. Checkpoints and SavedModels name them so.
import { isPlainObject } from '../../base/nest.js';
import { isMap } from '../../base/realms.js';
import { instancesIn, Module } from '../../keras/base/module.js';
import { snakeCase } from '../../keras/base/names.js';
import { Layer } from '../../keras/engine/layer.js';
import { BaseModel } from '../../keras/models/model.js';
import { Sequential } from '../../keras/models/sequential.js';
import { Optimizer } from '../../keras/optimizers/optimizer.js';
import { Operand } from '../../tensor/operand.js';
import { Variable } from '../../runtime/variable.js';
import type { ObjectReference, TrackableObject } from '../bundles/messages.js';

export type Child = [name: string, value: unknown];

interface Tracking {
  trackedChildren?(): Child[];
  variables?: unknown;
}

/** A model's layers, under the names that Keras 3 gives them and those that Keras 2 gave. */
function layersOf(model: BaseModel): Child[] {
  const { layers, network } = model;
  const weighted = layers.filter(({ weights }) => weights.length);
  const old = weighted.map((layer, i): Child => [`layer_with_weights-${i}`, layer]);
  if (model instanceof Sequential) return [['_functional', { _operations: [{}, ...layers] }], ...old];
  return network ? [['_operations', network.operations], ...old] : [];
}

/** Keras spells attributes in snake case, and hides some of them behind an underscore. */
function attributesOf(layer: Layer): Child[] {
  const attributes = layer.trackedChildren();
  const named = new Set(
    instancesIn(
      attributes.map(([, value]) => value),
      Variable,
    ),
  );
  const { optimizer } = layer as { optimizer?: unknown };
  return [
    ...(layer instanceof BaseModel ? layersOf(layer) : []),
    ...attributes.flatMap(([name, value]) => ['', '_'].map((mark): Child => [mark + snakeCase(name), value])),
    ['unnamed_weights', layer.ownWeights().filter((weight) => !named.has(weight))],
    ['optimizer', optimizer],
  ];
}

function candidatesOf(value: object): Child[] {
  if (value instanceof Layer) return attributesOf(value);
  if (value instanceof Optimizer)
    return [
      ['_iterations', value.iterations],
      ['_learning_rate', value.variables.find((variable) => variable === value.learningRate)],
      ['_variables', value.variables],
    ];
  if (isMap(value)) return Array.from(value, ([key, item]) => [String(key), item]);
  if (Array.isArray(value) || isPlainObject(value)) return Object.entries(value);
  const holder = value as Tracking;
  // Metrics and the optimizers of the core list their variables.
  return value instanceof Module || !('variables' in holder)
    ? (holder.trackedChildren?.() ?? [])
    : [['_variables', holder.variables]];
}

export function isTrackable(value: unknown): value is object {
  if (value instanceof Operand) return value instanceof Variable;
  if (Array.isArray(value) || isMap(value) || isPlainObject(value) || value instanceof Module) return true;
  return typeof value === 'object'
    ? !!value && ('trackedChildren' in value || 'variables' in value)
    : typeof value === 'function' && 'trackedChildren' in value;
}

export const childrenOf = (value: object): [string, object][] =>
  (value instanceof Variable ? [] : candidatesOf(value)).filter((child): child is [string, object] =>
    isTrackable(child[1]),
  );

export interface TrackedObject {
  value: object;
  children: ObjectReference[];
  /** Where a checkpoint has its value, if it is a variable. */
  key: string;
}

const isContainer = (value: object): boolean => Array.isArray(value) || isMap(value) || isPlainObject(value);

/** Settings such as a kernel's size are arrays too. */
const holdsState = (value: object, seen = new Set<object>()): boolean =>
  !isContainer(value) ||
  (!seen.has(value) && childrenOf(value).some(([, child]) => holdsState(child, seen.add(value))));

/** Breadth first, so each has the shortest path to it. `more` are children that the root is to have besides its own. */
export function objectsFrom(root: object, more: [string, object][] = []): TrackedObject[] {
  const ids = new Map([[root, 0]]);
  const paths = [''];
  const objects: TrackedObject[] = [];
  for (const [value, id] of ids) {
    const children = [...childrenOf(value), ...(id ? [] : more)]
      .filter(([, child]) => holdsState(child))
      .map(([localName, child]) => {
        if (!ids.has(child))
          ids.set(
            child,
            paths.push(`${paths[id]}${localName.replaceAll('.', '..').replaceAll('/', '.S')}/`) - 1,
          );
        return { localName, nodeId: ids.get(child) };
      });
    objects.push({ value, children, key: `${paths[id]}.ATTRIBUTES/VARIABLE_VALUE` });
  }
  return objects;
}

export const trackableOf = ({ value, children, key }: TrackedObject): TrackableObject => ({
  children,
  attributes:
    value instanceof Variable
      ? [{ name: 'VARIABLE_VALUE', fullName: value.name.replace(/:0$/, ''), checkpointKey: key }]
      : [],
});
