// Helpers of hand-written training loops.
import { api } from '../../runtime/api.js';
import { convertAlike, convertFloat } from '../../runtime/convert.js';
import { named, op } from '../../runtime/dispatch.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { castValue } from '../elementwise/cast.js';
import { reduce } from '../reduction.js';
import { sizeOf } from './sizes.js';

/**
 * The sum of the weighted losses over `globalBatchSize`, which by default is the number of examples.
 * @example
 * tf.nn.computeAverageLoss([1, 2, 6]);
 */
export const computeAverageLoss = api(
  'computeAverageLoss(perExampleLoss, sampleWeight?, globalBatchSize?)',
  (perExampleLoss: TensorLike, sampleWeight: TensorLike = 1, globalBatchSize?: TensorLike) => {
    const losses = convertFloat(perExampleLoss);
    let weights = castValue(sampleWeight, losses.dtype);
    // As in TensorFlow, the weights may lack the losses' last axis, or have one more of size 1.
    const excess = weights.ndim && losses.ndim ? weights.ndim - losses.ndim : 0;
    if (excess === 1) weights = op('Squeeze', [weights], { squeeze_dims: [-1] });
    if (excess === -1) weights = op('ExpandDims', [weights, -1]);
    const count = castValue(globalBatchSize ?? sizeOf(losses, 0), losses.dtype);
    return op('DivNoNan', [reduce('Sum', losses.mul(weights)), count]);
  },
);

/**
 * The sum of the regularization losses. TensorFlow divides it among replicas, and here there is one.
 * @example
 * tf.nn.scaleRegularizationLoss([0.5, 0.25]);
 */
export const scaleRegularizationLoss = api(
  'scaleRegularizationLoss(regularizationLoss)',
  (loss: TensorLike) => reduce('Sum', convertFloat(loss)),
);

/**
 * The negative log-likelihood of counts under Poisson distributions of mean exp(`logInput`). `computeFullLoss` adds
 * Stirling's approximation of the constant term.
 * @example
 * tf.nn.logPoissonLoss([2, 0], [0.5, -1]);
 */
export const logPoissonLoss = api(
  'logPoissonLoss(targets, logInput, computeFullLoss?, name?)',
  (targets: TensorLike, logInput: TensorLike, computeFullLoss?: boolean, name?: string) =>
    named(name, 'log_poisson_loss', () => {
      const [counts, logs] = convertAlike([targets, logInput], [], 'float32') as [Tensor, Tensor];
      const loss = op('Exp', [logs]).sub(logs.mul(counts));
      if (!computeFullLoss) return loss;
      const stirling = op('Log', [counts])
        .mul(counts.add(0.5))
        .sub(counts)
        .add(Math.log(2 * Math.PI) / 2);
      return loss.add(op('SelectV2', [op('Greater', [counts, 1]), stirling, 0]));
    }),
);
