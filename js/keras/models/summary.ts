// What `model.summary()` prints.
import { writeToConsole } from '../../base/console.js';
import { describe } from '../../base/describe.js';
import { dtypeSize } from '../../base/dtypes.js';
import { InvalidArgumentError, OpError } from '../../base/errors.js';
import type { PartialShape } from '../../base/shape.js';
import type { Variable } from '../../runtime/variable.js';
import { callUser } from '../../tensor/ownership.js';
import type { KerasTensor } from '../engine/keras-tensor.js';
import { countElements } from '../engine/layer-state.js';
import type { Layer } from '../engine/layer.js';
import { mapShapes } from '../engine/symbolic-call.js';
import type { BaseModel } from './model.js';
import type { Network } from './network.js';
import { drawTable, textWidths, type Column } from './text-table.js';

export const SUMMARY =
  'summary(lineLength?, positions?, printFn?, expandNested?, showTrainable?, layerRange?)';

export interface SummaryOptions {
  lineLength?: number;
  /** Where each column ends, as a fraction of the line. */
  positions?: readonly number[];
  /** Gets the whole text, in place of the console. */
  printFn?: (text: string) => void;
  /** Also lists the layers of nested models. */
  expandNested?: boolean;
  showTrainable?: boolean;
  /** Patterns for the names of the first and the last layer to list. */
  layerRange?: readonly [string, string];
}

const COLUMNS = [
  ['Layer (type)', 'left'],
  ['Output Shape', 'left'],
  ['Param #', 'right'],
] as const;

const grouped = (count: number): string => count.toLocaleString('en-US');

function totalLine(label: string, variables: readonly Variable[]): string {
  const bytes = variables.reduce(
    (total, variable) => total + countElements([variable]) * dtypeSize(variable.dtype),
    0,
  );
  const power = [1, 2, 3].filter((exponent) => bytes >= 1024 ** exponent).length;
  // Python sends an exact half to the even digit.
  const style = {
    minimumFractionDigits: 2,
    maximumFractionDigits: 2,
    useGrouping: false,
    roundingMode: 'halfEven',
  } as const;
  const size = (bytes / 1024 ** power).toLocaleString('en-US', style);
  return ` ${label} params: ${grouped(countElements(variables))} (${size} ${['B', 'KB', 'MB', 'GB'][power]})`;
}

function outputShapes(layer: Layer): PartialShape[] {
  const node = layer.inboundNodes.at(-1);
  if (node) return node.outputs.map(({ shape }) => shape);
  const [inputShape] = layer.buildArguments ?? [];
  const shapes: PartialShape[] = [];
  try {
    if (inputShape) mapShapes(layer.computeOutputShape(inputShape), (shape) => shapes.push(shape));
  } catch (error) {
    // One input's shape may not be enough to trace it.
    if (!(error instanceof OpError || error instanceof TypeError)) throw error;
  }
  return shapes;
}

function shapeField(layer: Layer): string {
  const texts = outputShapes(layer).map((shape) =>
    shape ? `(${shape.map((size) => size ?? 'None').join(', ')})` : '?',
  );
  return texts.length > 1 ? `[${texts.join(', ')}]` : (texts[0] ?? '?');
}

function connections(layer: Layer, network: Network): string {
  function source(tensor: KerasTensor): string {
    const node = network.sourceOf(tensor);
    return `${node.layer.name}[${node.layer.inboundNodes.indexOf(node)}][${Math.max(0, node.outputs.indexOf(tensor))}]`;
  }
  const nodes = layer.inboundNodes.filter((node) => network.depths.has(node));
  return nodes.flatMap(({ inputs }) => inputs.map(source)).join(', ') || '-';
}

/** Whether each layer is called once, on the output of the one before. */
const isChain = ({ nodes, depths, operations }: Network): boolean =>
  new Set(depths.values()).size === nodes.length &&
  operations.length === nodes.length &&
  nodes.every(({ inputs }) => inputs.length < 2);

function inRange(layers: Layer[], range: SummaryOptions['layerRange'] | null): Layer[] {
  if (!range) return layers;
  const matches = range.map((pattern) =>
    layers.flatMap(({ name }, i) => (new RegExp(`^(?:${pattern})`).test(name) ? i : [])),
  );
  if (matches.length === 2 && matches.every(({ length }) => length))
    return layers.slice(Math.min(...matches.flat()), Math.max(...matches.flat()) + 1);
  throw new InvalidArgumentError(
    `summary: layerRange must be the names of two layers, but is ${describe(range)}`,
  );
}

function terminalWidth(): number {
  return (globalThis as { process?: { stdout?: { columns?: number } } }).process?.stdout?.columns || 80;
}

export function printSummary(
  model: BaseModel,
  lineLength?: number | null,
  positions?: readonly number[] | null,
  printFn?: SummaryOptions['printFn'] | null,
  expandNested?: boolean | null,
  showTrainable?: boolean | null,
  layerRange?: SummaryOptions['layerRange'] | null,
): void {
  // A Sequential lists neither its input nor its wiring.
  const network = 'pop' in model ? undefined : model.network;
  const wiring = network && !isChain(network) ? network : undefined;
  const ends = positions ?? (wiring ? [0.3, 0.56, 0.74, 1] : [0.45, 0.8, 1]);
  const columns = [...COLUMNS, ...(wiring ? ([['Connected to', 'left']] as const) : [])].map(
    ([title, align], i): Column => ({ title, align, end: (ends[i] ?? 1) * (showTrainable ? 0.9 : 1) }),
  );
  if (showTrainable) columns.push({ title: 'Trainable', align: 'center', end: 1 });
  const widths = textWidths(
    columns,
    lineLength ?? Math.min((wiring ? 108 : 88) + (showTrainable ? 12 : 0), Math.max(terminalWidth(), 60) - 4),
  );
  if (!widths.every((width) => width > 0 && width < 1000))
    throw new InvalidArgumentError(
      `summary: its columns would be ${describe(widths)} wide. Change lineLength or positions`,
    );

  function rowsOf(layer: Layer, depth: number): string[][] {
    const row = [
      `${depth ? `${'   '.repeat(depth)}└ ` : ''}${layer.name} (${layer.className()})`,
      shapeField(layer),
      layer.built ? grouped(layer.countParams()) : '0 (unbuilt)',
    ];
    if (wiring) row.push(connections(layer, wiring));
    if (showTrainable) row.push(layer.weights.length ? (layer.trainable ? 'Y' : 'N') : '-');
    const nested = (expandNested && (layer as Layer & { layers?: Layer[] }).layers) || [];
    return [row, ...nested.flatMap((inner) => rowsOf(inner, depth + 1))];
  }

  const rows = inRange(network?.operations ?? model.layers, layerRange).flatMap((layer) => rowsOf(layer, 0));
  const { optimizer } = model as { optimizer?: { built?: boolean; variables?: Variable[] } | null };
  const slots = optimizer?.built ? (optimizer.variables ?? []) : [];
  const lines = [
    `Model: "${model.name}"`,
    ...drawTable(columns, widths, rows),
    totalLine('Total', [...model.weights, ...slots]),
    totalLine('Trainable', model.trainableWeights),
    totalLine('Non-trainable', model.nonTrainableWeights),
    ...(slots.length ? [totalLine('Optimizer', slots)] : []),
  ];
  const text = `${lines.join('\n')}\n`;
  if (printFn) callUser(printFn, text);
  else writeToConsole('stdout', text);
}
