// Tensors' elements as Python wants them, where the library's own forms would lose something.
import { readRaw, textAt, uploadRaw } from '../engine/transfer.js';
import { withPinned } from '../memory/pin.js';
import { adopt } from '../runtime/convert.js';
import type { Operand, Tensor } from '../tensor/operand.js';

/** Bytes cross inside JSON as Latin-1, a character for each. */
const toLatin1 = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
const fromLatin1 = (text: string): Uint8Array =>
  Uint8Array.from(text, (character) => character.charCodeAt(0));

/** JavaScript's strings cannot hold bytes that are not UTF-8, so these go straight into a tensor. */
export const tensorOfBytes = (shape: number[], items: string[]): Tensor =>
  adopt(uploadRaw('string', shape, items.map(fromLatin1)));

export const elements = {
  bytesOf: (tensor: Operand) => (withPinned(tensor, readRaw) as Uint8Array[]).map(toLatin1),
  itemOf: (tensor: Operand) => tensor.numpy().item(),
  /** As NumPy's `str` or `repr` gives them, without the cost of importing it. */
  textOf: (tensor: Operand, style: 'str' | 'repr') => withPinned(tensor, (pointer) => textAt(pointer, style)),
};
