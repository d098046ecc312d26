// A table of vectors, looked up by index.
import { gather } from '../../ops/array/gather.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { notEqual } from '../../ops/elementwise/logic.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { argumentsOf, withParameters } from '../base/configurable.js';
import { anything, count, flag, transient } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { isLiteral } from '../engine/call-arguments.js';
import { Layer } from '../engine/layer.js';
import type { Weight } from '../engine/weight.js';
import { constraints } from '../parts/constraints.js';
import { initializers } from '../parts/initializers.js';
import { regularizers } from '../parts/regularizers.js';
import { COMPRESSION } from './dense.js';
import { weightOptions } from './kernel-parameters.js';

const Base = withParameters(Layer, [
  count('inputDim'),
  count('outputDim'),
  initializers.parameter('embeddingsInitializer', 'uniform'),
  regularizers.parameter('embeddingsRegularizer'),
  constraints.parameter('embeddingsConstraint'),
  flag('maskZero', false),
  transient(anything('weights', null as TensorLike | null)),
  ...COMPRESSION,
  transient(anything('inputLength', null as number | null)),
]);

class EmbeddingLayer extends Base {
  declare embeddings: Weight;
  override supportsMasking = this.maskZero;
  override autocast = false;

  constructor(...args: ConstructorParameters<typeof Base>) {
    super(...args);
    const table = argumentsOf(this).weights as TensorLike | null;
    if (!table) return;
    this.build();
    const isList =
      Array.isArray(table) &&
      table.length === 1 &&
      (!isLiteral(table) || Array.isArray((table as unknown[][])[0]?.[0]));
    this.setWeights(isList ? (table as TensorLike[]) : [table]);
  }

  override build(): void {
    this.embeddings ??= this.addWeight([this.inputDim, this.outputDim], weightOptions(this, 'embeddings'));
  }

  override call(inputs: Tensor): Tensor {
    return gather(this.embeddings, inputs.dtype === 'int64' ? inputs : castTo(inputs, 'int32'));
  }

  override computeMask(inputs: Tensor): Tensor | null {
    return this.maskZero ? notEqual(inputs, 0) : null;
  }
}

/**
 * Gives a learned vector for each index from 0 to `inputDim` - 1. With `maskZero`, index 0 is padding, which later
 * layers skip. `inputLength` is accepted and ignored.
 * @example
 * tf.keras.layers.Embedding(1000, 8)([[4, 20, 0]]).shape; // [1, 3, 8]
 */
export const Embedding = publish('Embedding', EmbeddingLayer);
export type Embedding = EmbeddingLayer;
