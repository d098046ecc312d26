// How ragged tensors print in the full entry. Those of the core hold only text.
import { arrayTypeOf } from '../../base/dtypes.js';
import { textAt } from '../../engine/transfer.js';
import { withPinned } from '../../memory/pin.js';
import { op } from '../../runtime/dispatch.js';
import { isEager } from '../../tensor/eager-tensor.js';
import { NDArray } from '../../tensor/ndarray.js';
import { RaggedTensor, RaggedTensorValue } from '../composite/ragged-tensor.js';
import { raggedText } from '../composite/ragged-text.js';
import { mapFlat, sizesOf, upTo } from './rows.js';
import { within } from '../../runtime/context.js';
import { withTemporaries } from '../../tensor/ownership.js';

RaggedTensorValue.prototype.text = function (): string {
  let { values } = this;
  while (values instanceof RaggedTensorValue) ({ values } = values);
  const { dtype } = values;
  if (dtype === 'string') return raggedText(this.toList());
  const Elements = arrayTypeOf(dtype) as unknown as new (items: unknown[]) => Float32Array;
  return raggedText(this.toList(), (element) =>
    dtype.includes('int') ? String(element) : new NDArray(dtype, [], new Elements([element])).text('repr'),
  );
};

/** Prints from the engine's bytes, since those that are not UTF-8 do not survive the way to JavaScript. */
function bytesText(x: RaggedTensor): string {
  const strings = op('Reshape', [x.flatValues, [-1, 1]]);
  const places = mapFlat(x, (values) => op('Reshape', [upTo(sizesOf(strings).at(0)), sizesOf(values)]));
  return raggedText((places as RaggedTensor).toList(), (place) =>
    withPinned(strings.at(place as number), (pointer) => textAt(pointer, 'str')).slice(1, -1),
  );
}

const usualText = Reflect.get(RaggedTensor.prototype, 'toString');

RaggedTensor.prototype.toString = function (): string {
  const { flatValues } = this;
  const isText = isEager(flatValues) && this.dtype === 'string';
  if (!isText || !(flatValues.numpy().data as string[]).some((text) => text.includes('\ufffd')))
    return usualText.call(this);
  return `<tf.RaggedTensor ${within(null, () => withTemporaries(() => bytesText(this)))}>`;
};
