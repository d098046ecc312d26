// Lists the library's names for the editor's completion.
import type { ApiListing, ApiMember } from '../../protocol.js';
import * as tf from '../../../../js/index.js';

function member(name: string, value: unknown): ApiMember {
  if (typeof value !== 'function')
    return { name, kind: typeof value === 'object' ? 'namespace' : 'constant' };
  const { signature = '' } = value as { signature?: string };
  return { name, kind: 'function', parameters: signature.replace(/^[^(]*/, '') };
}

/** JavaScript has no types to go by, so after any other dot the commonest classes' members are offered. */
function methods(): ApiMember[] {
  const classes = [
    tf.Variable,
    { prototype: Object.getPrototypeOf(tf.Variable.prototype) as object },
    tf.NDArray,
    tf.Graph,
    tf.compat.v1.Session,
    tf.GradientTape,
  ];
  const names = (classes as { prototype: object }[]).flatMap(({ prototype }) =>
    Object.getOwnPropertyNames(prototype),
  );
  const internal =
    /^(constructor|pointer|pin|unpin|fork|writablePointer|outermost|lastOperation|noteRead|text|\w+At)$/;
  return [...new Set(['name', 'dtype', 'shape', 'op', 'numpy', ...names])]
    .filter((name) => !internal.test(name))
    .map((name) => ({ name, kind: 'method' }));
}

export function listApi(): ApiListing {
  const namespaces = new Map<string, ApiMember[]>();
  const pending: [string, object][] = [['tf', tf]];
  for (const [path, namespace] of pending) {
    const entries = Object.entries(namespace) as [string, unknown][];
    namespaces.set(
      path,
      entries.map(([name, value]) => member(name, value)),
    );
    if (path.split('.').length > 4) continue;
    for (const [name, value] of entries)
      if (value && typeof value === 'object') pending.push([`${path}.${name}`, value]);
  }
  return { namespaces, methods: methods() };
}
