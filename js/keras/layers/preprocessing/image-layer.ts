// The base of layers that change images.
import { expandDims, squeeze } from '../../../ops/array/shape.js';
import { castTo } from '../../../ops/elementwise/cast.js';
import type { Tensor } from '../../../tensor/operand.js';
import { withParameters } from '../../base/configurable.js';
import { dataFormat, savedIfSet, unsupported } from '../../base/parameters.js';
import { rankOf } from '../../base/sizes.js';
import { InputSpec } from '../../engine/input-spec.js';
import { Layer, type CallOptions } from '../../engine/layer.js';
import { withChannelsLast } from '../reshaping.js';

/** It takes one image or a batch. */
export abstract class ImageLayer extends withParameters(Layer, [
  dataFormat,
  savedIfSet(unsupported('boundingBoxFormat')),
]) {
  override inputSpec = InputSpec({ minNdim: 3, maxNdim: 4 });

  /** `images` are a batch of floats with the channels last. */
  protected abstract transform(images: Tensor): Tensor;

  override call(inputs: Tensor, _options?: CallOptions): Tensor {
    const x = castTo(inputs, this.computeDtype);
    const isSingle = rankOf(x) === 3;
    const batch = withChannelsLast(this.dataFormat, isSingle ? expandDims(x, 0) : x, (images) =>
      this.transform(images),
    );
    return castTo(isSingle ? squeeze(batch, [0]) : batch, this.computeDtype);
  }
}
