// The base of losses, which weighs and reduces what `call` gives.
import { prefixErrors } from '../../base/blame.js';
import type { DType } from '../../base/dtypes.js';
import type { Nest } from '../../base/nest.js';
import { logicalAnd } from '../../ops/elementwise/logic.js';
import { nameScope } from '../../ops/graph-control.js';
import { CallSignature } from '../../tensor/keywords.js';
import { Tensor, type TensorLike } from '../../tensor/operand.js';
import { callUser, withTemporaries } from '../../tensor/ownership.js';
import {
  callMethod,
  Configurable,
  INVOKE,
  markAsLibrary,
  refuseAbstract,
  withParameters,
} from '../base/configurable.js';
import { scopeName } from '../base/module.js';
import { autoName } from '../base/names.js';
import { choice, nullable, text, unsaved, type Parameter } from '../base/parameters.js';
import { family } from '../base/serialization.js';
import { mapInputs } from '../engine/call-arguments.js';
import { DTYPE } from '../engine/dtype-policy.js';
import { maskOf } from '../engine/masks.js';
import { compare, LOSSES, type Comparison } from './definition.js';
import {
  optionalTensor,
  reduceLosses,
  REDUCTIONS,
  tensorOf,
  withSameRank,
  type Reduction,
} from './weighting.js';

export const REDUCTION = nullable(choice('reduction', 'sum_over_batch_size', REDUCTIONS));

const CALL = new CallSignature('loss(yTrue*, yPred*, sampleWeight?)');

/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging -- a class cannot declare that it is callable */
export interface Loss {
  (
    yTrue: Nest<TensorLike>,
    yPred: Nest<TensorLike>,
    sampleWeight?: TensorLike | null | { sampleWeight?: TensorLike | null },
  ): Tensor;
}

/**
 * The base of losses. A subclass has `call(yTrue, yPred)`, which gives a value for each sample. Calling the instance
 * applies sample weights, the predictions' mask and the reduction.
 * @example
 * class Cubic extends tf.keras.losses.Loss {
 *   call(yTrue, yPred) {
 *     return tf.abs(yPred.sub(yTrue)).pow(3);
 *   }
 * }
 * new Cubic()([0, 0], [1, 2]); // 4.5
 */
export class Loss extends withParameters(Configurable, [nullable(text('name')), REDUCTION, unsaved(DTYPE)]) {
  /** @internal */
  static kerasModule = LOSSES;
  declare name: string;

  constructor(options?: { name?: string | null; reduction?: Reduction | null; dtype?: DType | null });
  /** @internal */
  constructor(...args: unknown[]);
  constructor(...args: unknown[]) {
    super(...(args as []));
    this.name ||= autoName(this.className());
  }

  /** The loss of each sample. */
  call(_yTrue: Tensor, _yPred: Tensor): TensorLike {
    return refuseAbstract(this.className(), 'call(yTrue, yPred)');
  }

  /** @internal */
  override [INVOKE](args: unknown[]): unknown {
    const [yTrue, yPred, sampleWeight] = CALL.bind(args);
    const { dtype, name } = this;
    const asTensors = (nest: unknown): unknown => mapInputs(nest, (leaf) => optionalTensor(leaf, dtype));
    return withTemporaries(() =>
      prefixErrors(name, () =>
        nameScope(scopeName(name), () => {
          const losses = tensorOf(callMethod(this, 'call', asTensors(yTrue), asTensors(yPred)), dtype);
          const [inner, outer] = [maskOf(losses), maskOf(yPred)];
          const mask = inner && outer ? logicalAnd(inner, outer) : (inner ?? outer);
          return reduceLosses(losses, optionalTensor(sampleWeight, dtype), mask, this.reduction);
        }),
      ),
    );
  }
}

export const losses = family<Loss | Comparison, Loss | Comparison>(LOSSES, 'loss');

/** A class of losses that calls `comparison` with the values of `settings`. */
export function lossCalling(comparison: unknown, settings: readonly Parameter[] = []): typeof Loss {
  class Calling extends Loss {
    override call(yTrue: Tensor, yPred: Tensor): TensorLike {
      const pair =
        yTrue instanceof Tensor && yPred instanceof Tensor
          ? withSameRank(yTrue, yPred)
          : ([yTrue, yPred] as const);
      if (settings.length) return compare(comparison, ...pair, this, settings) as Tensor;
      return callUser(comparison as Comparison, ...pair);
    }
  }
  markAsLibrary(Calling.prototype);
  return Calling;
}
