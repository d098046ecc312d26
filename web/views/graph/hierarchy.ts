// A graph's nodes arranged by their names into scopes, and which of those start unfolded.
import { nodeNameOf, type GraphDescription, type NodeDescription } from '../../model/graph.js';
import { blocksAmong } from './blocks.js';
import { outermostScopeOf, scatteredScopes } from './scattered.js';

/** A node, a scope, or a run of neighbours in a scope that is too crowded to draw at once. */
export interface Item {
  /** A node's name, or a scope's with its last slash. It is the same in the next run of a program. */
  id: string;
  label: string;
  parent: Item | null;
  children: Item[];
  /** For a scope, the node that has its name, as the variable `w` has beside `w/read`, or its layer's output. */
  node?: NodeDescription;
  /** Small constants that are drawn beside it. */
  tucked: Item[];
  /** For one of those, where it is drawn. */
  host?: Item;
  nodeCount: number;
  /** It serves the model and is no part of it: gradients, optimizers, initializers. */
  isHousekeeping: boolean;
}

const HOUSEKEEPING =
  /^(gradients|gradient_tape|Initializer|init|save|Adam|GradientDescent|Momentum|RMSProp)(_\d+)?$/;
const MAX_DEPTH = 32;
const MAX_TUCKED = 3;
/** Up to this many nodes, the constants that a program made itself are worth a box each. */
export const SMALL_GRAPH = 60;
const MAX_CHILDREN = 200;
const RUN_LENGTH = 100;
const MAX_UNGROUPED_LAYERS = 24;
/** A small graph is best seen whole, and a large one in outline. */
const COMFORTABLE_BOXES = { small: 40, large: 22 };
const TOO_FEW_BOXES = 4;
const TOO_MANY_BOXES = 300;
/** A scope with this share of the nodes is the model itself, in a wrapper. */
const NEARLY_ALL = 0.9;

function makeItem(id: string, label: string, parent: Item | null): Item {
  return {
    id,
    label,
    parent,
    children: [],
    tucked: [],
    nodeCount: 0,
    isHousekeeping: HOUSEKEEPING.test(label),
  };
}

const countNodes = (items: Item[]): number => items.reduce((sum, each) => sum + each.nodeCount, 0);

/** The scopes around an item, innermost first and without the root. */
export function ancestors(item: Item): Item[] {
  const found: Item[] = [];
  for (let scope = item.parent; scope?.parent; scope = scope.parent) found.push(scope);
  return found;
}

export class Hierarchy {
  readonly root = makeItem('', '', null);
  /** By id. */
  readonly items = new Map<string, Item>();
  readonly consumers = new Map<string, NodeDescription[]>();
  readonly nodes: readonly NodeDescription[];
  readonly #isOutline: boolean;

  constructor({ nodes, isOutline = false, layers = [] }: GraphDescription) {
    this.#isOutline = isOutline;
    this.nodes = nodes;
    for (const node of nodes) this.consumers.set(node.name, []);
    for (const node of nodes) {
      for (const name of new Set([...node.inputs.map(nodeNameOf), ...node.controlInputs]))
        this.consumers.get(name)?.push(node);
    }
    const hosts = this.#findHosts();
    const placed = nodes.filter((node) => !hosts.has(node));
    const scopes = new Set(
      placed.flatMap(({ name }) => [...name.matchAll(/\//g)].map((at) => name.slice(0, at.index))),
    );
    const scattered = scatteredScopes(nodes);
    for (const node of placed) {
      const scope = outermostScopeOf(node.name);
      if (scattered.has(scope)) this.#add(node.name, node.name.slice(scope.length), this.root).node = node;
      else this.#place(node, scopes.has(node.name));
    }
    for (const [node, consumer] of hosts) {
      const host = this.items.get(consumer.name) as Item;
      const item = { ...makeItem(node.name, node.name.split('/').pop() ?? '', host.parent), node, host };
      host.tucked.push(item);
      this.items.set(item.id, item);
    }
    for (const { name, scope, output } of layers) {
      const [item, node] = [this.items.get(scope), this.items.get(output)?.node];
      if (item && node && !item.node) Object.assign(item, { label: name, node });
    }
    this.#finish(this.root);
  }

  #findHosts(): Map<NodeDescription, NodeDescription> {
    const hosts = new Map<NodeDescription, NodeDescription>();
    const counts = new Map<NodeDescription, number>();
    for (const node of this.nodes) {
      const [consumer, another] = this.consumers.get(node.name) ?? [];
      if (node.kind !== 'constant' || node.inputs.length + node.controlInputs.length || !consumer || another)
        continue;
      // A frozen variable keeps its `w/read`, and folds into one box with it.
      if (consumer.name.startsWith(`${node.name}/`)) continue;
      const count = counts.get(consumer) ?? 0;
      const isImplicit = node.name.startsWith(`${consumer.name}/`);
      if (count === MAX_TUCKED || !(isImplicit || this.nodes.length > SMALL_GRAPH)) continue;
      hosts.set(node, consumer);
      counts.set(consumer, count + 1);
    }
    return hosts;
  }

  #add(id: string, label: string, parent: Item): Item {
    const item = makeItem(id, label, parent);
    parent.children.push(item);
    this.items.set(id, item);
    return item;
  }

  #place(node: NodeDescription, namesScope: boolean): void {
    const parts = node.name.split('/');
    let scope = this.root;
    for (const part of parts.slice(0, Math.min(MAX_DEPTH, parts.length - (namesScope ? 0 : 1)))) {
      const id = `${scope.id}${part}/`;
      scope = this.items.get(id) ?? this.#add(id, part, scope);
    }
    const isNamesake = scope.id === `${node.name}/`;
    if (isNamesake) scope.node = node;
    this.#add(node.name, isNamesake ? scope.label : node.name.slice(scope.id.length), scope).node = node;
  }

  #gather(id: string, label: string, members: Item[], parent: Item): Item {
    const group = this.#add(id, label, parent);
    Object.assign(group, { children: members, nodeCount: countNodes(members) });
    for (const member of members.flatMap((each) => [each, ...each.tucked])) member.parent = group;
    return group;
  }

  /** Keras has no scopes for a deep model's blocks, but its layers' names tell them. */
  #groupBlocks(item: Item, named = ''): void {
    if (item.children.length <= MAX_UNGROUPED_LAYERS) return;
    const crowd = item.children.splice(0);
    let next = 0;
    for (const { name, start, end } of blocksAmong(
      crowd.map(({ label }) => label),
      named,
    )) {
      item.children.push(...crowd.slice(next, start));
      this.#groupBlocks(
        this.#gather(`${item.id} ${start} ${name}`, name, crowd.slice(start, end), item),
        name,
      );
      next = end;
    }
    item.children = item.children.concat(crowd.slice(next));
  }

  #finish(item: Item): void {
    for (const child of item.children) this.#finish(child);
    item.nodeCount = item.children.length ? countNodes(item.children) : 1 + item.tucked.length;
    if (this.#isOutline) this.#groupBlocks(item);
    for (let round = 0; item.children.length > MAX_CHILDREN; round++) {
      const crowd = item.children.splice(0);
      for (let start = 0; start < crowd.length; start += RUN_LENGTH) {
        const members = crowd.slice(start, start + RUN_LENGTH);
        const label = `${members[0]?.label.split(' … ')[0]} … ${members.at(-1)?.label.split(' … ').pop()}`;
        this.#gather(`${item.id} ${round} ${start}`, label, members, item);
      }
    }
  }

  /** Scopes unfold a whole level at a time, for as long as the drawing stays easy to read. */
  firstUnfolded(): Set<string> {
    const unfolded = new Set<string>();
    const size = this.nodes.length > SMALL_GRAPH ? 'large' : 'small';
    const comfortable = this.#isOutline ? 0 : COMFORTABLE_BOXES[size];
    let level = this.root.children;
    for (let boxes = level.length; level.length;) {
      // A scope that is named after a node holds that node's workings, such as a variable's initializer.
      const opening = level.filter((item) => item.children.length && !item.isHousekeeping && !item.node);
      level = opening.flatMap((scope) => scope.children);
      const next = boxes - opening.length + level.length;
      const showsTooLittle =
        boxes <= TOO_FEW_BOXES || opening.some((scope) => scope.nodeCount > NEARLY_ALL * this.nodes.length);
      if (next > (showsTooLittle ? TOO_MANY_BOXES : comfortable)) break;
      for (const scope of opening) unfolded.add(scope.id);
      boxes = next;
    }
    return unfolded;
  }

  /** Whether most of the smaller graph's nodes are in the other. */
  resembles(other: Hierarchy): boolean {
    const shared = this.nodes.filter((node) => other.items.has(node.name)).length;
    return shared * 2 > Math.min(this.nodes.length, other.nodes.length);
  }
}
