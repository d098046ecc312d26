// Puts a file's nodes in the order that the engine needs: inputs first, and the nodes of each version 1 loop together.
import { decodeText } from '../../engine/engine.js';
import { InvalidArgumentError } from '../../base/errors.js';
import type { NodeDef } from './graph-def.js';

/** The node that an input such as `^a`, `a:1` or `a:output:0` names. */
export const producerName = (input: string): string => input.replace(/^\^|:.*/g, '');

/** A file or a program may leave out any field, but nothing can be done with a node that lacks these two. */
export function nameOfNode({ name, op }: NodeDef): string {
  if (name && op) return name;
  throw new InvalidArgumentError('the graph has a node without a name or an op');
}

/** Depth first with a stack of its own, since a chain of nodes may be very long. */
function inputsFirst<T extends { name: string }>(roots: Iterable<T>, needs: (item: T) => T[]): T[] {
  const done = new Set<T>();
  const open = new Map<T, Iterator<T, undefined>>();
  for (const root of roots) {
    for (let path = done.has(root) ? [] : [root], item; (item = path.at(-1));) {
      if (!open.has(item)) open.set(item, needs(item).values());
      const next = open.get(item)?.next().value;
      if (!next) {
        open.delete(item);
        done.add(path.pop() as T);
      } else if (open.has(next)) {
        const names = path.slice(path.indexOf(next)).map(({ name }) => `'${name}'`);
        throw new InvalidArgumentError(
          `the graph has a cycle that is no while loop, through ${names.slice(0, 8).join(', ')}`,
        );
      } else if (!done.has(next)) path.push(next);
    }
  }
  return [...done];
}

interface Item {
  name: string;
  def?: NodeDef;
  needs: Item[];
  /** The loop that it is part of. A loop is an item too, which needs all its members. */
  loop?: Item | undefined;
}

const isOp = ({ def }: Item, type: string): boolean => def?.op === type || def?.op === `Ref${type}`;

/** Makes each loop one item of the loop around it, which needs its inputs and then its members. */
function gatherLoops(sorted: Item[]): Item[] {
  const loops = new Map<string, Item>();
  const members: [loop: Item, member: Item][] = [];
  const isExit = (item: Item): boolean => isOp(item, 'Exit') && !!item.loop;
  for (const item of sorted) {
    item.needs = item.needs.map((need) => (isExit(need) ? (need.loop as Item) : need));
    item.loop = item.needs.find((need) => need.loop)?.loop;
    if (isOp(item, 'Enter')) {
      const name = decodeText(item.def?.attr?.frame_name?.s ?? new Uint8Array());
      const loop = loops.get(name) ?? { name, needs: [], loop: item.loop };
      if (!loops.has(name) && loop.loop) members.push([loop.loop, loop]);
      loops.set(name, loop);
      loop.needs.push(...item.needs);
      item.loop = loop;
    }
    if (item.loop) members.push([item.loop, item]);
  }
  for (const [loop, member] of members) loop.needs.push(member);
  return [...sorted, ...loops.values()].filter((item) => !item.loop);
}

/** `isOutside` says which inputs come from elsewhere. Nodes that are already in order stay so. */
export function orderNodes(defs: readonly NodeDef[], isOutside: (input: string) => boolean): NodeDef[] {
  const items = new Map<string, Item>();
  for (const def of defs) {
    const name = nameOfNode(def);
    if (items.has(name)) throw new InvalidArgumentError(`the graph has two nodes named '${name}'`);
    items.set(name, { name, def, needs: [] });
  }
  for (const item of items.values()) {
    for (const input of item.def?.input ?? []) {
      if (isOutside(input)) continue;
      const producer = items.get(producerName(input));
      if (!producer)
        throw new InvalidArgumentError(
          `the node '${item.name}' has the input '${input}', which is not in the graph`,
        );
      // A loop's back edge counts the other way round.
      if (isOp(item, 'Merge') && isOp(producer, 'NextIteration')) producer.needs.push(item);
      else item.needs.push(producer);
    }
  }
  const needs = (item: Item): Item[] => item.needs;
  const roots = gatherLoops(inputsFirst(items.values(), needs));
  return inputsFirst(roots, needs).flatMap((item) => item.def ?? []);
}
