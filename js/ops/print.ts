import { whenRun } from '../runtime/host.js';
import { NDArray } from '../tensor/ndarray.js';
import { flattenNest, isPlainObject, mapNest } from '../base/nest.js';
import { watching } from '../runtime/observer.js';
import { Operand } from '../tensor/operand.js';
import type { Operation } from '../runtime/operation.js';
import { textAt } from '../engine/transfer.js';
import { writeToConsole } from '../base/console.js';
import { takePrintOptions, type PrintOptions } from './print-options.js';
import { withPinned } from '../memory/pin.js';

function textOf(value: unknown, summarize: number, isNested: boolean): string {
  if (value instanceof Operand) return withPinned(value, (tensor) => textAt(tensor, 'tf.print', summarize));
  if (Array.isArray(value)) return `[${value.map((item) => textOf(item, summarize, true)).join(', ')}]`;
  if (isPlainObject(value)) {
    return `{${Object.entries(value)
      .map(([key, item]) => `'${key}': ${textOf(item, summarize, true)}`)
      .join(', ')}}`;
  }
  if (value instanceof NDArray) return value.text('repr');
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  const text = String(value);
  if (value === null) return 'None';
  return typeof value === 'string' && isNested ? `'${text}'` : text;
}

/**
 * Writes tensors and other values through `console.log`, showing only the ends of long axes. In a function
 * it writes at each call; in a graph it gives the op that does so. Its keywords are `summarize`, `sep`, `end`,
 * `outputStream` and, beside one of those, `name`; any other object is printed.
 * @example
 * tf.print('x is', tf.range(100), { summarize: 2 });
 */
export function print(...inputs: unknown[]): Operation | null {
  const options = takePrintOptions(inputs);
  // A copy, since the caller's arrays may change before the op runs.
  const template = mapNest(inputs, (leaf) => leaf);
  const operands = flattenNest(template).filter((leaf) => leaf instanceof Operand);
  const writeWith = (values: Operand[]): void => {
    write(
      mapNest(template, (leaf) => (leaf instanceof Operand ? values.shift() : leaf)) as unknown[],
      options,
    );
  };
  return whenRun(operands, writeWith, options.name ?? 'PrintV2');
}

function write(inputs: unknown[], options: PrintOptions): void {
  const { summarize, sep, end, outputStream } = options;
  const [only] = inputs;
  const isLoneString =
    inputs.length === 1 && only instanceof Operand && only.dtype === 'string' && only.ndim === 0;
  const parts = isLoneString
    ? [only.numpy().item()]
    : inputs.map((input) => textOf(input, summarize ?? 3, false));
  const text = parts.join(sep ?? ' ') + (end ?? '\n');
  if (outputStream && typeof outputStream === 'object') return void outputStream.write(text);
  if (text.endsWith('\n')) watching.observer?.printing(inputs);
  writeToConsole(outputStream ?? 'stdout', text);
}
