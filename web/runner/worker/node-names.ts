// The names of an eager drawing's nodes. They are unique, and follow the program's variables.
import type { Binding } from '../protocol.js';

export const LATER_PASSES = 'later_passes/';
const PASS_SCOPE = new RegExp(`^${LATER_PASSES}[^/]+/`);

/** The `nameDepth` of a name that the program asked for, as in `{ name: 'input' }`. No variable changes it. */
export const GIVEN = -1;

export interface Named {
  name: string;
  /** The name that it was made with, in its scope. */
  asked: string;
  /** The depth of the variable that it is named after, if any. One that is further out renames it. */
  nameDepth?: number | undefined;
}

const withLeaf = (path: string, leaf: string): string => path.replace(/[^/]*$/, () => leaf);

const yieldsTo = ({ nameDepth = Infinity }: Named, { depth }: Binding): boolean => depth < nameDepth;

export class NodeNames {
  readonly #nodes = new Map<string, Named>();
  readonly #suffixes = new Map<string, number>();

  add(node: Named, wanted = node.asked): void {
    let name = wanted;
    let suffix = this.#suffixes.get(wanted) ?? 0;
    while (this.#nodes.has(name)) name = `${wanted}_${++suffix}`;
    this.#suffixes.set(wanted, suffix);
    this.#nodes.set((node.name = name), node);
  }

  #rename(node: Named, wanted: string): void {
    this.#nodes.delete(node.name);
    this.add(node, wanted);
  }

  /** Names a node after a variable that has no claim to the name itself, so that it may get a suffix. */
  suggest(node: Named, binding: Binding): void {
    if (!yieldsTo(node, binding)) return;
    this.#rename(node, withLeaf(node.asked, binding.name));
    node.nameDepth = binding.depth;
  }

  /** The variable's name now stands for this node, so another that bears it gives it up. */
  handOver(node: Named, binding: Binding, isOnlyOutput: boolean): void {
    const wanted = withLeaf(node.asked.replace(PASS_SCOPE, ''), binding.name);
    const bearer = this.#nodes.get(wanted);
    if (bearer && bearer !== node && bearer.nameDepth !== GIVEN) {
      this.add(bearer, withLeaf(bearer.asked, binding.name));
      this.#nodes.delete(wanted);
      bearer.nameDepth = undefined;
    }
    if (!isOnlyOutput || !yieldsTo(node, binding)) return;
    this.#rename(node, wanted);
    node.nameDepth = binding.depth;
  }
}
