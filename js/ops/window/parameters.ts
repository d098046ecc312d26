// The parameters that convolution and pooling share, and how they become attributes.
import type { Attrs } from '../../tensor/attrs.js';
import { describe } from '../../base/describe.js';
import { op } from '../../runtime/dispatch.js';
import { InvalidArgumentError } from '../../base/errors.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';

/** One value for every spatial axis, one for each, or one for each axis of the input. */
export type PerAxis = number | readonly number[];
/** An array has a pair, before and after, for each axis of the input. */
export type Padding = 'SAME' | 'VALID' | readonly (readonly number[])[];
export type DataFormat = 'NHWC' | 'NCHW' | 'NWC' | 'NCW';

const isChannelsFirst = (format: DataFormat | undefined): boolean => format === 'NCHW' || format === 'NCW';

/** The attributes of a 2-D op. A 1-D window, `spatial` = 1, slides over an image of one row. */
export function windowAttrs(
  caller: string,
  spatial: number,
  padding: Padding | undefined,
  format: DataFormat | undefined,
  lists: Record<string, PerAxis | undefined>,
): Attrs {
  const first = isChannelsFirst(format) ? 2 : 1;
  const isExplicit =
    Array.isArray(padding) && spatial === 2 && padding.every((pair?: number[]) => pair?.length === 2);
  const attrs: Record<string, unknown> = {
    padding: isExplicit ? 'EXPLICIT' : padding,
    explicit_paddings: isExplicit ? padding.flat() : undefined,
    data_format: spatial === 1 && (format === 'NWC' || format === 'NCW') ? format.replace('W', 'HW') : format,
  };
  for (const [name, value = 1] of Object.entries(lists)) {
    const given = [value].flat();
    const list = given.length === 1 ? Array.from({ length: spatial }, () => given[0]) : given;
    if (list.length === spatial) {
      list.splice(first === 2 ? 0 : spatial, 0, 1);
      list.unshift(1);
    }
    if (list.length !== spatial + 2) {
      throw new InvalidArgumentError(
        `${caller}: ${name} is ${describe(value)}, but needs 1, ${spatial} or ${spatial + 2} values`,
      );
    }
    if (spatial === 1) list.splice(first, 0, 1);
    attrs[name] = list;
  }
  return attrs;
}

/** Applies `apply` to a batch of sequences as to images of one row. */
export function asOneRow(
  input: TensorLike,
  format: DataFormat | undefined,
  apply: (images: Tensor) => Tensor,
): Tensor {
  const axis = isChannelsFirst(format) ? -2 : -3;
  return op('Squeeze', [apply(op('ExpandDims', [input, axis]))], { squeeze_dims: [axis] });
}
