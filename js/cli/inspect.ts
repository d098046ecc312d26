import { nearest } from '../base/describe.js';
import { NotFoundError } from '../base/errors.js';
import type { GraphTensor, Operation } from '../runtime/operation.js';
import { elementCount, isFullyKnown, typeText } from '../base/shape.js';
import type { ModelTensor } from '../io/model/loaded-model.js';
import { unsupportedOf } from '../models/ends.js';
import {
  loadModel,
  MODEL_HELP,
  MODEL_OPTIONS,
  parse,
  printable,
  wholeNumber,
  type Command,
} from './command.js';

const HELP = `Usage: tensorscope inspect MODEL [options]

Prints a model's inputs, outputs, scope tree and unsupported ops.

Options:
  --scope NAME   show the tree from this scope down
  --depth N      open N levels of scopes (default: as many as fit in about 80 lines)
  --json         print every node as JSON instead

${MODEL_HELP}

Example:
  tensorscope inspect model.pb --scope MobilenetV1/Conv2d_0`;

const COMFORTABLE_LINES = 80;
const MAX_LOOSE_CONSTANTS = 20;
/** Deeper scopes stay in their nodes' names. */
const MAX_DEPTH = 100;

interface Scope {
  nodes: number;
  /** In the order of the graph. Scopes' keys end in a slash, since a node may have its scope's name. */
  children: Map<string, Scope | Operation>;
}

const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

function scopeTree(ops: Operation[], prefix: string): Scope {
  const root: Scope = { nodes: 0, children: new Map() };
  for (const op of ops) {
    let [scope, rest] = [root, op.name.slice(op.name.startsWith(prefix) ? prefix.length : 0)];
    for (const part of op.name.startsWith(prefix) ? rest.split('/').slice(0, -1).slice(0, MAX_DEPTH) : []) {
      const key = `${part}/`;
      if (!scope.children.has(key)) scope.children.set(key, { nodes: 0, children: new Map() });
      scope = scope.children.get(key) as Scope;
      scope.nodes++;
      rest = rest.slice(key.length);
    }
    scope.children.set(rest, op);
  }
  return root;
}

function treeRows(scope: Scope, depth: number, indent = ''): string[][] {
  return [...scope.children].flatMap(([name, child]) => {
    // A scope with one thing in it shares that thing's line.
    while ('children' in child && child.children.size === 1) {
      const [[inner, only]] = [...child.children] as [[string, Scope | Operation]];
      [name, child] = [name + inner, only];
    }
    if (!('children' in child)) return [[indent + name, child.type, child.outputs.map(typeText).join(', ')]];
    const row = [indent + name, counted(child.nodes, 'node')];
    return depth ? [row, ...treeRows(child, depth - 1, `${indent}  `)] : [row];
  });
}

/** Converters leave a model's weights side by side at the top, where they would bury its layers. */
function withoutLooseConstants(root: Scope): { tree: Scope; note: string[][] } {
  const others = [...root.children].filter(([, child]) => 'children' in child || child.type !== 'Const');
  const count = root.children.size - others.length;
  if (count <= MAX_LOOSE_CONSTANTS) return { tree: root, note: [] };
  const note = [[`and ${counted(count, 'constant')}, which --depth lists too`]];
  return { tree: { ...root, children: new Map(others) }, note };
}

function comfortableDepth(root: Scope): number {
  let depth = 0;
  for (let lines = treeRows(root, 0).length; ; depth++) {
    const deeper = treeRows(root, depth + 1).length;
    if (deeper === lines || (deeper > COMFORTABLE_LINES && lines > COMFORTABLE_LINES / 8)) return depth;
    lines = deeper;
  }
}

function section(title: string, rows: string[][]): string {
  const widths = [0, 1].map((i) => rows.reduce((widest, row) => Math.max(widest, row[i]?.length ?? 0), 0));
  const lines = rows.map((row) =>
    `  ${row.map((cell, i) => cell.padEnd(Math.min(widths[i] ?? 0, 60))).join('  ')}`.trimEnd(),
  );
  return [title, ...(rows.length ? lines : ['  none'])].join('\n');
}

function opsUnder(ops: Operation[], prefix: string): Operation[] {
  const inside = ops.filter((op) => `${op.name}/`.startsWith(prefix));
  if (inside.length || !prefix) return inside;
  const scopes = new Set(ops.map((op) => op.name.replace(/\/[^/]*$/, '')));
  const name = prefix.slice(0, -1);
  throw new NotFoundError(`the model has no scope '${name}'.`, { suggestions: nearest(name, scopes) });
}

const described = ({ name, dtype, shape }: GraphTensor) => ({ name, dtype, shape });

const keyed = ({ name, dtype, shape, tensorName }: ModelTensor) => ({
  name: tensorName,
  dtype,
  shape,
  ...(name !== tensorName && { key: name }),
});

const asJson = (op: Operation) => ({
  name: op.name,
  type: op.type,
  inputs: op.inputs.map((input) => input.name),
  outputs: op.outputs.map(described),
  unsupported: op.unsupported,
});

function elementsIn(ops: Operation[]): number {
  const shapes = ops.map((op) => op.outputs[0]?.shape ?? null);
  return shapes.filter(isFullyKnown).reduce((sum, shape) => sum + elementCount(shape), 0);
}

async function run(args: string[]): Promise<void> {
  const { values, model } = parse(args, {
    ...MODEL_OPTIONS,
    scope: { type: 'string' },
    depth: { type: 'string' },
    json: { type: 'boolean' },
  });
  const depth = values.depth === undefined ? undefined : wholeNumber('depth', values.depth);
  const loaded = await loadModel(model, values);
  const { graph, inputs, outputs } = loaded;
  const ops = graph.getOperations();
  const prefix = values.scope ? values.scope.replace(/\/?$/, '/') : '';
  const shown = opsUnder(ops, prefix);
  if (values.json) {
    console.log(
      JSON.stringify({
        inputs: inputs.map(keyed),
        outputs: outputs.map(keyed),
        nodes: shown.map(asJson),
      }),
    );
    return;
  }
  const tensorRow = (end: ModelTensor) => [
    end.name,
    typeText(end),
    [
      end.name !== end.tensorName && end.tensorName,
      graph.getTensorByName(end.tensorName).op.type === 'PlaceholderWithDefault' && 'has a default',
    ]
      .filter(Boolean)
      .join(', '),
  ];
  const signatures = Object.entries(loaded.signatures).map(([key, ends]) => [
    key,
    [ends.inputs, ends.outputs].map((list) => list.map(({ name }) => name).join(', ')).join(' -> '),
  ]);
  const variables = ops.filter((op) => op.type === 'VariableV2' || op.type === 'VarHandleOp');
  const unsupported = Array.from(unsupportedOf(graph), ([type, nodes]) => [
    type,
    counted(nodes.length, 'node'),
    `${nodes[0]?.name ?? ''}: ${nodes[0]?.unsupported ?? ''}`,
  ]);
  const root = scopeTree(shown, prefix);
  const { tree, note } = depth === undefined ? withoutLooseConstants(root) : { tree: root, note: [] };
  const parts = [
    `${model}: ${counted(ops.length, 'node')}, ${counted(elementsIn(ops.filter((op) => op.type === 'Const')), 'value')} in constants${variables.length ? `, ${counted(elementsIn(variables), 'value')} in variables` : ''}`,
    ...(signatures.length ? [section('Signatures', signatures)] : []),
    section('Inputs', inputs.map(tensorRow)),
    section('Outputs', outputs.map(tensorRow)),
    section(prefix ? `Scope ${prefix}` : 'Scopes', [
      ...treeRows(tree, depth ?? comfortableDepth(tree)),
      ...note,
    ]),
    section('Unsupported ops', unsupported),
  ];
  console.log(printable(parts.join('\n\n')));
}

export const inspect: Command = { help: HELP, run };
