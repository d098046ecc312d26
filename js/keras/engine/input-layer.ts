// Where a functional model starts.
import { asDType, type DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { asPartialShape, type PartialShape } from '../../base/shape.js';
import { keywords } from '../../tensor/keywords.js';
import { argumentsOf, withParameters, type Config } from '../base/configurable.js';
import { count, flag, nullable, parameter, transient, unsupported } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { DTYPE } from './dtype-policy.js';
import { KerasTensor, Node, type LayerShape } from './keras-tensor.js';
import { Layer } from './layer.js';

const shapeParameter = <Name extends string>(name: Name) =>
  transient(parameter(name, null, (given: PartialShape) => asPartialShape(given)));

/** The shape, with the batch axis, that a layer was told through `inputShape` or the like. */
export function statedBatchShape(layer: Layer): PartialShape {
  const { shape, inputShape, inputDim, batchShape, batchInputShape, batchSize } = argumentsOf(layer);
  const sample = asPartialShape(shape ?? inputShape ?? inputDim);
  return asPartialShape(batchShape ?? batchInputShape ?? (sample && [batchSize ?? null, ...sample]));
}

class Entry extends withParameters(Layer, [
  shapeParameter('shape'),
  transient(nullable(count('batchSize'))),
  DTYPE,
  unsupported('sparse', false),
  unsupported('ragged', false),
  shapeParameter('batchShape'),
  flag('optional', false),
]) {
  readonly batchShape: LayerShape;

  constructor(...args: unknown[]) {
    super(...(args as []));
    const { shape, batchShape } = argumentsOf(this);
    const stated = statedBatchShape(this);
    if (!stated || (shape && batchShape))
      throw new InvalidArgumentError(
        'Input: give either shape, which leaves out the batch axis, or batchShape',
      );
    this.batchShape = stated;
    this.built = true;
    new Node(this, { args: [], options: {} }, new KerasTensor(stated, this.dtype, this.name));
  }

  override call(inputs: unknown): unknown {
    return inputs;
  }

  override getConfig(): Config {
    const { batchShape, dtype, sparse, ragged, name, optional } = this;
    return { batch_shape: batchShape, dtype, sparse, ragged, name, optional };
  }
}

/** The layer behind `keras.Input`. As the first layer of a `Sequential`, it says what the model takes. */
export const InputLayer = publish('InputLayer', Entry);
export type InputLayer = Entry;

/**
 * A symbolic tensor that stands for a model's input. `shape` leaves out the batch axis, and null is any size.
 * @example
 * tf.keras.Input([28, 28], { name: 'image' });
 */
export const Input = keywords(
  'Input(shape?, batchSize?, dtype?, sparse?, ragged?, batchShape?, name?, optional?)',
  (
    shape?: LayerShape,
    batchSize?: number,
    dtype?: DType,
    sparse?: boolean,
    ragged?: boolean,
    batchShape?: LayerShape,
    name?: string,
    optional?: boolean,
  ): KerasTensor =>
    InputLayer({
      shape,
      batchSize,
      dtype: dtype && asDType(dtype),
      sparse,
      ragged,
      batchShape,
      name,
      optional,
    }).output,
);
