// Where Keras 3 keeps each layer's weights: under the names of the attributes that lead to it, and in a list under its
// class's name, numbered from the second of that class.
import { isPlainObject } from '../../base/nest.js';
import { snakeCase } from '../base/names.js';
import { Layer } from '../engine/layer.js';
import { Model } from '../models/model.js';
import { savedAs } from '../models/network-config.js';
import { Sequential } from '../models/sequential.js';

/** Gives a function that names the items of one list. */
export function listNamer(): (className: string) => string {
  const counts = new Map<string, number>();
  return (className) => {
    const name = snakeCase(className);
    const count = counts.get(name) ?? 0;
    counts.set(name, count + 1);
    return count ? `${name}_${count}` : name;
  };
}

const isList = (value: unknown): value is object => Array.isArray(value) || isPlainObject(value);

const holdsLayers = (value: unknown, seen = new Set<unknown>()): boolean =>
  value instanceof Layer ||
  (isList(value) &&
    !seen.has(value) &&
    Object.values(value).some((item) => holdsLayers(item, seen.add(value))));

/** Attributes that are private in Keras, and have no public property. */
const PRIVATE = new Set(['gate_dense']);

function attributesOf(layer: Layer): [string, unknown][] {
  const attributes = layer.trackedChildren().map(([key, value]): [string, unknown] => {
    const name = snakeCase(key);
    return [PRIVATE.has(name) ? `_${name}` : name, value];
  });
  const layers: [string, unknown][] = layer instanceof Model ? [['layers', layer.layers]] : [];
  const isWired = layer instanceof Sequential || (layer instanceof Model && layer.network);
  const rank = (name: string): string => name.replace(/^_/, '~');
  const sorted = [...attributes, ...(isWired ? [] : layers)].sort(([a], [b]) => (rank(a) < rank(b) ? -1 : 1));
  return [...(isWired ? layers : []), ...sorted];
}

/** The layers, and the lists with layers in them, that a layer or such a list holds, in Keras's order. */
export function childrenOf(parent: object): [name: string, child: object][] {
  if (parent instanceof Layer)
    return attributesOf(parent).filter((entry): entry is [string, object] => holdsLayers(entry[1]));
  const nameFor = listNamer();
  return (Object.values(parent) as object[])
    .filter((item) => holdsLayers(item))
    .map((item) => [nameFor(item instanceof Layer ? item.className() : 'container'), item]);
}

/** As `childrenOf`, with the classes named as in the file that the layers came from. */
export function savedChildrenOf(parent: object): [name: string, child: object][] {
  const children = childrenOf(parent);
  if (parent instanceof Layer) return children;
  const nameFor = listNamer();
  return children.map(([name, child]) => [
    child instanceof Layer
      ? nameFor(savedAs.get(child)?.className.replace(/.*>/, '') ?? child.className())
      : name,
    child,
  ]);
}
