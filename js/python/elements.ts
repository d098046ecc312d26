// Tensors' elements as Python wants them, where the library's own forms would lose something.
import { readRaw, textAt } from '../engine/transfer.js';
import { tensorOf } from '../io/common/host-call.js';
import { maskOf } from '../keras/engine/masks.js';
import { withPinned } from '../memory/pin.js';
import type { Operand, Tensor } from '../tensor/operand.js';
import { fromLatin1, toLatin1 } from './additions/latin1.js';

/** JavaScript's strings cannot hold bytes that are not UTF-8, so these go straight into a tensor. */
export const tensorOfBytes = (shape: number[], items: string[]): Tensor =>
  tensorOf({ dtype: 'string', shape, raw: items.map(fromLatin1) });

export const elements = {
  bytesOf: (tensor: Operand) => (withPinned(tensor, readRaw) as Uint8Array[]).map(toLatin1),
  maskOf,
  itemOf: (tensor: Operand) => tensor.numpy().item(),
  /** As NumPy's `str` or `repr` gives them, without the cost of importing it. */
  textOf: (tensor: Operand, style: 'str' | 'repr') => withPinned(tensor, (pointer) => textAt(pointer, style)),
};
