// Ragged tensors of numbers print each element as a scalar. The core entry has only ragged strings.
import { NDArray } from '../../tensor/ndarray.js';
import { RaggedTensorValue } from '../composite/ragged-tensor.js';
import { raggedText } from '../composite/ragged-text.js';
import { arrayTypeOf } from '../../base/dtypes.js';

RaggedTensorValue.prototype.text = function (): string {
  let { values } = this;
  while (values instanceof RaggedTensorValue) ({ values } = values);
  const { dtype } = values;
  if (dtype === 'string') return raggedText(this.toList());
  const Elements = arrayTypeOf(dtype) as unknown as new (items: unknown[]) => Float32Array;
  return raggedText(this.toList(), (element) =>
    /int/.test(dtype) ? String(element) : new NDArray(dtype, [], new Elements([element])).text('repr'),
  );
};
