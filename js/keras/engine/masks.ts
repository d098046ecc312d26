// The mask that travels with a tensor from one layer to the next.
import { flattenNest, mapNest } from '../../base/nest.js';
import type { Tensor } from '../../tensor/operand.js';
import { Attachment } from '../base/attachment.js';

const masks = new Attachment();

export const maskOf = (tensor: unknown): Tensor | null => masks.of(tensor);

export const setMask = (tensor: unknown, mask: unknown): void => masks.set(tensor, mask);

/** A nest like `tensors` of masks and nulls, or null if none has a mask. */
export function masksOf(tensors: unknown): unknown {
  const found = mapNest(tensors, maskOf);
  return flattenNest(found).some(Boolean) ? found : null;
}

/** `to`, with the mask of `from`. */
export function withMaskOf<T>(from: unknown, to: T): T {
  if (to !== from) setMask(to, maskOf(from));
  return to;
}
