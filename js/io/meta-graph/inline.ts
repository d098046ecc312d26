// Replaces calls with the nodes of their functions, so that a model's layers are scopes and any tensor has a name.
import { InvalidArgumentError, ResourceExhaustedError } from '../../base/errors.js';
import { RESOURCE, type FunctionDef, type GraphDef, type NodeDef } from '../graph/graph-def.js';
import { orderNodes, producerName } from '../graph/node-order.js';

const MAX_NODES = 500_000;
const MAX_DEPTH = 64;
const READS = /^(ReadVariableOp|ResourceGather(Nd)?)$/;

export const isControl = (input: string): boolean => input.startsWith('^');
export const dataInputs = ({ input = [] }: NodeDef): string[] => input.filter((name) => !isControl(name));
/** The position in `node:1`, or in `node:output:1` for an op whose outputs are one list. */
export const outputNumber = (input: string): number => Number(/:(\d+)$/.exec(input)?.[1] ?? 0);
const scopeOf = (name: string): string => name.slice(0, name.lastIndexOf('/') + 1);

/** The nodes that the named ones need, in their order. What feeds those in `fed` is not needed. */
export function needed(
  nodes: readonly NodeDef[],
  roots: Iterable<string>,
  fed?: ReadonlySet<string>,
): NodeDef[] {
  const byName = new Map(nodes.map((def) => [def.name, def]));
  const names = new Set(Array.from(roots, producerName));
  for (const name of names)
    if (!fed?.has(name)) for (const input of byName.get(name)?.input ?? []) names.add(producerName(input));
  return nodes.filter((def) => names.has(def.name));
}

/** What has taken the place of a function's node or argument. */
interface Replacement {
  /** Given the rest of an input's name after the node's, such as `:output:0`. */
  output(suffix: string): string | undefined;
  /** What waiting for it now means. */
  controls: string[];
}

const passing = (results: (string | undefined)[], controls: string[]): Replacement => ({
  output: (suffix) => results[outputNumber(suffix)],
  controls,
});

class Inliner {
  readonly nodes: NodeDef[] = [];
  readonly #functions: Map<string | undefined, FunctionDef>;
  readonly #taken: Set<string>;
  readonly #suffixes = new Map<string, number>();
  readonly #reads = new Set<string>();
  #steps = 0;

  constructor({ node = [], library }: GraphDef) {
    this.#functions = new Map(library?.function?.map((def) => [def.signature?.name, def]));
    this.#taken = new Set(node.map(({ name }) => name));
  }

  #callee(def: NodeDef): FunctionDef | undefined {
    const callee = def.op.endsWith('PartitionedCall')
      ? this.#functions.get(def.attr?.f?.func?.name)
      : undefined;
    return (callee?.signature?.inputArg?.length ?? 0) === dataInputs(def).length ? callee : undefined;
  }

  #unique(wanted: string): string {
    let [name, suffix] = [wanted, this.#suffixes.get(wanted) ?? 0];
    while (this.#taken.has(name)) name = `${wanted}_${++suffix}`;
    this.#suffixes.set(wanted, suffix);
    this.#taken.add(name);
    return name;
  }

  /** A call at the top keeps its name, for a node that passes on its results once its effects have happened. */
  add(def: NodeDef): void {
    const callee = this.#callee(def);
    if (!callee) {
      this.nodes.push(def);
      return;
    }
    const { results, controls } = this.#expand(callee, def, scopeOf(def.name), 0);
    const effects = [
      ...(def.input?.filter(isControl) ?? []),
      ...controls.filter((name) => !this.#reads.has(name)),
    ];
    const type = callee.signature?.outputArg?.map((arg) => arg.type ?? 0) ?? [];
    const passes = results.length ? { op: 'IdentityN', attr: { T: { list: { type } } } } : { op: 'NoOp' };
    this.nodes.push({ name: def.name, input: [...results, ...effects], ...passes });
  }

  #expand(
    callee: FunctionDef,
    call: NodeDef,
    scope: string,
    depth: number,
  ): { results: string[]; controls: string[] } {
    const { name: callName = '', inputArg = [], outputArg = [] } = callee.signature ?? {};
    if (depth > MAX_DEPTH)
      throw new InvalidArgumentError(`the function '${callName}' nests too deeply, or calls itself`);
    const [args, waitsFor = []] = [dataInputs(call), call.input?.filter(isControl)];
    const replaced = new Map(inputArg.map(({ name }, i) => [name, passing([args[i]], [])]));
    const resolve = (input: string): string[] => {
      const name = producerName(input);
      const found = isControl(input)
        ? replaced.get(name)?.controls
        : replaced.get(name)?.output(input.slice(name.length));
      if (found) return [found].flat();
      throw new InvalidArgumentError(`the function '${callName}' uses '${input}', which it does not have`);
    };
    const returned = outputArg.map((arg) => callee.ret?.[arg.name] ?? '');
    const returnedNodes = new Set(returned.map(producerName));
    const effects = Object.values(callee.controlRet ?? {}).map((name) => `^${name}`);
    const argNames = new Set(replaced.keys());
    for (const def of orderNodes(callee.nodeDef ?? [], (input) => argNames.has(producerName(input)))) {
      if (++this.#steps > MAX_NODES)
        throw new ResourceExhaustedError(`its functions come to over ${MAX_NODES} nodes`);
      const data = dataInputs(def).flatMap(resolve);
      const controls = [...new Set([...(def.input?.filter(isControl).flatMap(resolve) ?? []), ...waitsFor])];
      const inner = this.#callee(def);
      const moved = { ...def, input: [...data, ...controls] };
      // Tracing ends each function with such nodes, which would only clutter the graph.
      const isEnding =
        /^(Identity|NoOp)(_\d+)?$/.test(def.name) && (def.op === 'NoOp' || returnedNodes.has(def.name));
      if (inner) {
        const expanded = this.#expand(inner, moved, scope + scopeOf(def.name), depth + 1);
        replaced.set(def.name, passing(expanded.results, [...controls, ...expanded.controls]));
      } else if (
        def.op === 'NoOp' ? isEnding : def.op === 'Identity' && (isEnding || def.attr?.T?.type === RESOURCE)
      ) {
        replaced.set(def.name, passing(data, controls));
        effects.push(`^${def.name}`);
      } else replaced.set(def.name, this.#keep(moved, scope));
    }
    return { results: returned.flatMap(resolve), controls: [...new Set(effects.flatMap(resolve))] };
  }

  #keep(def: NodeDef, scope: string): Replacement {
    const name = this.#unique(scope + def.name);
    this.nodes.push({ ...def, name });
    if (READS.test(def.op)) this.#reads.add(`^${name}`);
    return { output: (suffix) => name + suffix, controls: [`^${name}`] };
  }
}

/** Calls inside branches and loops stay calls. */
export function inlineCalls(graphDef: GraphDef): NodeDef[] {
  const { node = [] } = graphDef;
  // In version 1's control flow, a function's constants would fall outside the branch or loop of their call.
  if (node.some(({ op }) => op === 'Switch')) return node;
  const inliner = new Inliner(graphDef);
  for (const def of node) inliner.add(def);
  return inliner.nodes;
}

/** What the named nodes need, with the calls among that opened. */
export function neededAndInlined(graphDef: GraphDef, roots: readonly string[]): NodeDef[] {
  return needed(inlineCalls({ ...graphDef, node: needed(graphDef.node ?? [], roots) }), roots);
}
