// New layers like existing ones, with new weights.
import { Configurable, type Config } from '../base/configurable.js';
import { customObjectScope, getRegisteredName, isPublished } from '../base/registry.js';
import type { Layer } from './layer.js';

type Copyable = Pick<Layer, 'flattenLayers' | 'getConfig'>;

/** A config holds a user's functions and classes by name only, so those that the layer holds are made known first. */
export function copyLayer<L extends Copyable>(layer: L, changes?: Config): L {
  const parts = [...layer.flattenLayers()].flatMap((inner) => [
    inner,
    ...inner.trackedChildren().map(([, value]) => value),
  ]);
  const known = parts
    .map((part) => (part instanceof Configurable ? part.constructor : part))
    .filter((part): part is () => unknown => typeof part === 'function' && !isPublished(part))
    .map((part): [string, unknown] => [getRegisteredName(part), part]);
  const kind = layer.constructor as typeof Configurable;
  return customObjectScope(Object.fromEntries(known), () =>
    kind.fromConfig({ ...layer.getConfig(), ...changes }),
  ) as unknown as L;
}
