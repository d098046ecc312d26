// `x.at(...)`: Python's subscripts.
import { api } from '../../runtime/api.js';
import { convert } from '../../runtime/convert.js';
import { describe } from '../../base/describe.js';
import { named, op } from '../../runtime/dispatch.js';
import { isInteger } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { defineOperator, Operand, type Tensor } from '../../tensor/operand.js';
import { shapeText } from '../../base/shape.js';
import { booleanMask } from './mask.js';

/** Subscripts as Python writes them, an index, or null for a new axis. */
export type Subscript = string | number | bigint | Operand | null;

declare module '../../tensor/operand.js' {
  interface Operand {
    /**
     * Python's `x[...]`. Text holds indices, `start:stop:step`, `...` and `None`; numbers and scalar tensors are
     * indices. A lone tensor of bools is a mask.
     * @example
     * tf.reshape(tf.range(6), [2, 3]).at(1, '::-1');
     */
    at(...subscripts: Subscript[]): Tensor;
  }
}

type Mask = 'begin_mask' | 'end_mask' | 'ellipsis_mask' | 'new_axis_mask' | 'shrink_axis_mask';

/** One entry of a StridedSlice, and the masks that have its bit. */
interface Entry {
  begin?: number | Operand;
  end?: number | Operand;
  stride?: number;
  masks: Mask[];
}

/** Anything this far out acts as any other number would, and a double holds it exactly. */
const bounded = (value: string | number | bigint): number =>
  Math.max(-(2 ** 52), Math.min(Number(value), 2 ** 52));

const indexEntry = (index: number): Entry => ({ begin: index, end: index + 1, masks: ['shrink_axis_mask'] });

function parseEntry(text: string): Entry {
  if (/^(\.\.\.|Ellipsis)$/.test(text)) return { masks: ['ellipsis_mask'] };
  if (/^(None|null|((tf|np)\.)?newaxis)$/.test(text)) return { masks: ['new_axis_mask'] };
  const parts = text.split(':').map((part) => part.trim().replace(/^None$/, ''));
  if (!text || parts.length > 3 || !parts.every((part) => /^([+-]?\d+)?$/.test(part))) {
    throw new InvalidArgumentError(
      `at: cannot read ${describe(text)}. Write a whole number, start:stop:step, ... or None. Pass a JavaScript variable as an argument, x.at(i, '1:'), or in a template, x.at(\`\${i}:\`)`,
    );
  }
  const [begin = '', end = '', stride = ''] = parts;
  if (parts.length === 1) return indexEntry(bounded(begin));
  const masks: Mask[] = [];
  if (!begin) masks.push('begin_mask');
  if (!end) masks.push('end_mask');
  return { begin: bounded(begin), end: bounded(end), stride: bounded(stride || 1), masks };
}

function entriesOf(subscript: Subscript): Entry | Entry[] {
  if (subscript === null) return { masks: ['new_axis_mask'] };
  if (typeof subscript === 'string') {
    const pieces = subscript.split(',').map((piece) => piece.trim());
    // Python allows a comma at the end.
    if (pieces.length > 1 && !pieces.at(-1)) pieces.pop();
    return pieces.map(parseEntry);
  }
  const isTensor = subscript instanceof Operand;
  if (isTensor && isInteger(subscript.dtype) && !subscript.ndim) {
    return { begin: subscript, end: subscript, masks: ['shrink_axis_mask'] };
  }
  if (!isTensor && (typeof subscript === 'bigint' || Number.isInteger(subscript)))
    return indexEntry(bounded(subscript));
  const given = isTensor
    ? `a ${subscript.dtype} tensor of shape ${shapeText(subscript.shape)}`
    : describe(subscript);
  throw new InvalidArgumentError(
    `at: an index is a whole number or a scalar tensor of integers, not ${given}. To pick several, use tf.gather`,
    { reason: 'wrong-type' },
  );
}

/** The inputs begin, end and strides of a StridedSlice, and its attributes. */
export function sliceArguments(subscripts: readonly Subscript[]): [Tensor[], Partial<Record<Mask, number>>] {
  const entries = subscripts.flatMap(entriesOf);
  const columns = [
    entries.map(({ begin = 0 }) => begin),
    entries.map(({ end = 0 }) => end),
    entries.map(({ stride = 1 }) => stride),
  ];
  const isWide = (value: number | Operand): boolean =>
    typeof value === 'number' ? (value | 0) !== value : value.dtype !== 'int32';
  const dtype = columns.some((column) => column.some(isWide)) ? 'int64' : 'int32';
  const widened = (value: number | Operand): number | Operand =>
    typeof value === 'number' || value.dtype === dtype ? value : op('Cast', [value], { DstT: dtype });
  const masks: Partial<Record<Mask, number>> = {};
  entries.forEach((entry, i) => {
    for (const mask of entry.masks) masks[mask] = (masks[mask] ?? 0) + 2 ** i;
  });
  const vectors = columns.map((column) => convert(column.map(widened), { dtype, name: 'stack' }));
  return [vectors, masks];
}

const at = api('at(tensor, subscripts)', (x: Operand, subscripts: readonly Subscript[]) => {
  const [first] = subscripts;
  if (subscripts.length === 1 && first instanceof Operand && first.dtype === 'bool')
    return booleanMask(x, first);
  return named(undefined, 'strided_slice', (scope) => {
    const [vectors, masks] = sliceArguments(subscripts);
    return op('StridedSlice', [x, ...vectors], masks, scope);
  });
});

defineOperator('at', (self, ...subscripts: Subscript[]) => at(self, subscripts));
