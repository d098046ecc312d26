// Converters sometimes keep a scope's name on only some ops of each layer. Drawn as one box, such a scope would turn a
// chain of layers into a star around it.
import { nodeNameOf, type NodeDescription } from '../../model/graph.js';

const MANY_RETURNS = 12;
const MAX_EXAMINED = 8;

export const outermostScopeOf = (name: string): string => name.slice(0, name.indexOf('/') + 1);

/** How many of the scope's nodes take in something that left the scope earlier. */
function countReturns(nodes: readonly NodeDescription[], scope: string): number {
  const outside = new Set<string>();
  let returns = 0;
  for (const { name, inputs } of nodes) {
    const sources = inputs.map(nodeNameOf);
    const comesBack = sources.some((source) => outside.has(source));
    if (name.startsWith(scope)) returns += Number(comesBack);
    else if (comesBack || sources.some((source) => source.startsWith(scope))) outside.add(name);
  }
  return returns;
}

/** The outermost scopes, with their slash, that the data leaves and comes back to at a third or more of their nodes. */
export function scatteredScopes(nodes: readonly NodeDescription[]): Set<string> {
  const sizes = new Map<string, number>();
  for (const { name, inputs } of nodes) {
    const scope = outermostScopeOf(name);
    if (scope && inputs.length) sizes.set(scope, (sizes.get(scope) ?? 0) + 1);
  }
  const largest = [...sizes].sort((a, b) => b[1] - a[1]).slice(0, MAX_EXAMINED);
  const scattered = largest.filter(
    ([scope, size]) => countReturns(nodes, scope) >= Math.max(MANY_RETURNS, size / 3),
  );
  return new Set(scattered.map(([scope]) => scope));
}
