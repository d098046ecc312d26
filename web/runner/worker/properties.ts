// Follows a path such as `model.layers[0].kernel` from one of the program's top-level variables.
import { isLayer } from '../../../js/inspect/index.js';

const PATH = /^[\w$]+(\.[\w$]+|\[\d+\])*$/;

/** Looking must change nothing, so the only getters that run are those of layers. */
function propertyOf(holder: unknown, key: string): unknown {
  if (isLayer(holder)) return Reflect.get(holder, key);
  return holder instanceof Object ? Object.getOwnPropertyDescriptor(holder, key)?.value : undefined;
}

export function valueAt(path: string, roots: ReadonlyMap<string, unknown>): unknown {
  if (!PATH.test(path)) return undefined;
  const [root = '', ...keys] = path.match(/[\w$]+/g) ?? [];
  return keys.reduce(propertyOf, roots.get(root));
}
