import { OpenContext, runInside, type Entered } from '../../base/contexts.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { flattenNest, mapNest, type Mapped, type Nest } from '../../base/nest.js';
import { areCompatible, shapeText } from '../../base/shape.js';
import { convert } from '../../runtime/convert.js';
import { op } from '../../runtime/dispatch.js';
import { CallSignature, keywordMethods, keywords } from '../../tensor/keywords.js';
import { Operand, type Tensor, type TensorLike } from '../../tensor/operand.js';
import { withTemporaries } from '../../tensor/ownership.js';
import { operandsOf, type Unconnected } from '../differentiate.js';
import { GradientTape } from '../tape.js';

const CONSTRUCTOR = new CallSignature('ForwardAccumulator(primals*, tangents*)');

/**
 * Jacobian-vector products: how results change as `primals` move along `tangents`. It records on a tape, and takes two
 * backward passes for each product.
 * @example
 * const x = tf.constant([1, 2], tf.float32);
 * const accumulator = new tf.autodiff.ForwardAccumulator(x, [1, 0]);
 * accumulator.jvp(accumulator.record(() => x.mul(x)));
 */
export class ForwardAccumulator {
  readonly #tape = new GradientTape({ persistent: true, watchAccessedVariables: false });
  readonly #primals: Operand[];
  readonly #tangents: Tensor[];

  constructor(primals: Nest<Operand>, tangents: Nest<TensorLike>);
  constructor(keywords: { primals: Nest<Operand>; tangents: Nest<TensorLike> });
  constructor(...args: unknown[]) {
    const [primals, given] = CONSTRUCTOR.bind(args);
    this.#primals = operandsOf('ForwardAccumulator', 'the primals', primals);
    const tangents =
      primals instanceof Operand
        ? [given]
        : Array.isArray(given) && given.length === this.#primals.length
          ? given
          : flattenNest(given);
    if (tangents.length !== this.#primals.length)
      throw new InvalidArgumentError(
        `ForwardAccumulator: ${this.#primals.length} primal(s) need as many tangents, not ${tangents.length}`,
      );
    this.#tangents = this.#primals.map(({ dtype, shape }, i) => {
      const tangent = convert(tangents[i] as TensorLike, { dtype });
      if (areCompatible(shape, tangent.shape)) return tangent;
      throw new InvalidArgumentError(
        `ForwardAccumulator: a primal of shape ${shapeText(shape)} has a tangent of shape ${shapeText(tangent.shape)}`,
      );
    });
    this.#tape.watch(this.#primals);
  }

  /** Follows the ops that `body` runs, and gives its result. It replaces Python's `with accumulator:`. */
  record<R>(body: (accumulator: this) => R): R {
    return runInside('record', this.enterRecording(), body);
  }

  /** @internal */
  enterRecording(): Entered<this> {
    return { ...this.#tape.enterRecording(), value: this };
  }

  /** A gradient is linear in its seed, so the gradient for the seed, along the tangents, is the product. */
  #product(target: Operand, unconnected: Unconnected): Tensor | null {
    const seed = op('OnesLike', [target]);
    const outer = new GradientTape({ watchAccessedVariables: false });
    const gradients = outer.record(() => {
      outer.watch(seed);
      return this.#tape.gradient(target, this.#primals, seed, 'zero') as Tensor[];
    });
    return outer.gradient(gradients, seed, this.#tangents, unconnected);
  }

  /** The product for each of these results; null where one does not depend on the primals. */
  jvp<S extends Nest<Operand>>(
    primals: S,
    unconnectedGradients?: Unconnected | { unconnectedGradients?: Unconnected },
  ): Mapped<S, Operand, Tensor | null>;
  jvp(targets: unknown, unconnected?: unknown): unknown {
    operandsOf('jvp', 'the results', targets);
    return withTemporaries(() =>
      mapNest(targets, (target) => this.#product(target as Operand, (unconnected ?? 'none') as Unconnected)),
    );
  }
}

keywordMethods(ForwardAccumulator, 'jvp(primals*, unconnectedGradients?)');

/**
 * `accumulator.record` without its callback.
 * @example
 * tf.enter.accumulator(new tf.autodiff.ForwardAccumulator(tf.ones([2]), [1, 0])).leave();
 */
export const openAccumulator = keywords(
  'accumulator(accumulator)',
  (accumulator: ForwardAccumulator) => new OpenContext('accumulator', accumulator.enterRecording()),
);
