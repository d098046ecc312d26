// Turns whatever a user passes into tensors, in the current mode.
import { context } from './context.js';

import { named, op } from './dispatch.js';
import { asDType, isFloat, type DType } from '../base/dtypes.js';
import { EagerTensor } from '../tensor/eager-tensor.js';
import { u32, type Pointer } from '../engine/engine.js';
import { InvalidArgumentError } from '../base/errors.js';
import { TENSOR } from '../engine/layout.js';
import { NDArray } from '../tensor/ndarray.js';
import { Operand, type Tensor, type TensorLike } from '../tensor/operand.js';
import { withPinned } from '../memory/pin.js';
import { MAX_RANK } from '../base/shape.js';
import { borrow, dtypeAt } from '../engine/transfer.js';
import {
  commonDType,
  readLiteral,
  refuseNesting,
  shapeOfFirst,
  uploadLiteral,
  type Literal,
} from '../tensor/values.js';

export interface Conversion {
  /** The dtype that the result must have. */
  dtype?: DType | undefined;
  /** The dtype for plain numbers. Tensors and typed arrays keep their own. */
  hint?: DType | undefined;
  /** For the constant, if one is added to a graph. */
  name?: string | undefined;
}

/** An eager tensor, or a constant in the graph, that takes over a reference to elements made from `source`. */
export function adopt(elements: Pointer, name?: string, source?: unknown): Tensor {
  if (!context.graph) return new EagerTensor(elements);
  return borrow(graphConstants.share?.(source, elements) ?? elements, (pointer) =>
    op('Const', [], { value: { pointer }, dtype: dtypeAt(pointer) }, name),
  );
}

/** The full entry's `share` exchanges a reference to an array's elements for one to an earlier, equal copy. */
export const graphConstants: { share?: (value: unknown, elements: Pointer) => Pointer } = {};

/** The first tensor or variable in nested arrays. */
export function firstOperand(value: unknown, depth = 0): Operand | undefined {
  if (!Array.isArray(value)) return value instanceof Operand ? value : undefined;
  if (depth > MAX_RANK) refuseNesting();
  // Refuses too many elements before the search visits them all.
  if (!depth) shapeOfFirst(value);
  for (const item of value) {
    const found = typeof item === 'object' ? firstOperand(item, depth + 1) : undefined;
    if (found) return found;
  }
  return undefined;
}

function convertRead(
  value: TensorLike,
  literal: Literal | undefined,
  { dtype, hint, name }: Conversion,
): Tensor {
  if (literal) {
    const chosen = dtype ?? (literal.isTyped ? undefined : hint) ?? literal.dtype ?? 'float32';
    return adopt(uploadLiteral(literal, asDType(chosen)), name, value);
  }
  if (Array.isArray(value)) {
    const each = { dtype: dtype ?? firstOperand(value)?.dtype };
    return named(name, 'packed', (scope) => {
      const parts = (value as TensorLike[]).map((item, i) => convert(item, { ...each, name: String(i) }));
      return op('Pack', [parts], undefined, scope);
    });
  }
  const operand = value as Operand;
  if (!dtype || operand.dtype === dtype) return operand.asTensor();
  const reason = operand.dtype === 'int32' && isFloat(asDType(dtype)) ? 'int-for-float' : 'needs-cast';
  throw new InvalidArgumentError(
    `a tensor of dtype ${asDType(dtype)} is needed, but this one is ${operand.dtype}`,
    { reason, pythonClass: 'ValueError' },
  );
}

const literalOf = (value: unknown): Literal | undefined =>
  firstOperand(value) ? undefined : readLiteral(value);

export function convert(value: TensorLike, conversion?: Conversion): Tensor {
  if (value instanceof Operand && !conversion?.dtype) return value.asTensor();
  return convertRead(value, literalOf(value), conversion ?? {});
}

/** For a function that takes only floats, so that `tf.sqrt(4)` works. */
export const convertFloat = (value: TensorLike, name?: string): Tensor =>
  convert(value, { hint: 'float32', name });

/**
 * Converts values that should share a dtype: plain numbers take that of a tensor or typed array among them, else
 * `hint`, else the one that holds them all. `fallback` is for when they are all empty.
 */
export function convertAlike(
  values: readonly TensorLike[],
  names: readonly string[] = [],
  hint?: DType,
  fallback?: DType,
): Tensor[] {
  const literals = values.map(literalOf);
  const ofTensor = firstOperand(values)?.dtype;
  let shared = ofTensor ?? literals.find((literal) => literal?.isTyped)?.dtype ?? hint;
  if (!shared) {
    for (const literal of literals) {
      if (literal?.dtype) shared = commonDType(shared ?? literal.dtype, literal.dtype) ?? shared;
    }
  }
  return values.map((value, i) => {
    const dtype = value instanceof NDArray && value.adaptsToTensors ? ofTensor : undefined;
    return convertRead(value, literals[i], { dtype, hint: shared ?? fallback, name: names[i] });
  });
}

/** The elements, if they are known without a session: those of any eager value, or a graph's small constants. */
export function staticValue(value: TensorLike): NDArray | null {
  if (value instanceof Operand)
    return withPinned(value, (tensor) => (u32(tensor + TENSOR.data) ? NDArray.from(tensor) : null));
  const literal = literalOf(value);
  return literal
    ? borrow(uploadLiteral(literal, literal.dtype ?? 'int32'), (tensor) => NDArray.from(tensor))
    : null;
}
