// The half of a layer that holds things: weights, inner layers and losses.
import { prefixErrors } from '../../base/blame.js';
import { describe } from '../../base/describe.js';
import { isFloat, type DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { flattenNest } from '../../base/nest.js';
import { areCompatible, asShape, elementCount, type PartialShape } from '../../base/shape.js';
import { context } from '../../runtime/context.js';
import { convert } from '../../runtime/convert.js';
import { Variable } from '../../runtime/variable.js';
import { isEager } from '../../tensor/eager-tensor.js';
import { CallSignature, keywordMethods, labelled } from '../../tensor/keywords.js';
import type { NDArray } from '../../tensor/ndarray.js';
import { Operand, type Tensor, type TensorLike } from '../../tensor/operand.js';
import { callUser, withTemporaries } from '../../tensor/ownership.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { argumentsOf, withParameters, type Config, type Keywords } from '../base/configurable.js';
import { heldBy, Module } from '../base/module.js';
import { autoName } from '../base/names.js';
import { anything, flag, nullable, savedIfSet, transient, unsaved, count } from '../base/parameters.js';
import { SeedGenerator } from '../base/random.js';
import { constraints, type ConstraintLike } from '../parts/constraints.js';
import { initializers, type InitializerFunction, type InitializerLike } from '../parts/initializers.js';
import { regularizers, type RegularizerLike } from '../parts/regularizers.js';
import { DTYPE } from './dtype-policy.js';
import { isSymbolic, tupleText } from './keras-tensor.js';
import { held } from '../base/attachment.js';
import { pathOf } from './open-layers.js';
import { isFindingShapes } from './symbolic-call.js';
import { weightMaker, type Weight } from './weight.js';

const COMMON = [
  transient(flag('trainable', true)),
  DTYPE,
  savedIfSet(regularizers.parameter('activityRegularizer')),
  unsaved(flag('autocast', true)),
  transient(anything('inputShape', null as PartialShape)),
  transient(nullable(count('inputDim'))),
  transient(anything('batchInputShape', null as PartialShape)),
] as const;

/** The keywords that every layer takes. */
export type LayerOptions = Keywords<typeof COMMON> & { name?: string | null };

export interface WeightOptions {
  shape?: PartialShape | readonly (number | null | undefined)[];
  initializer?: InitializerLike | null;
  dtype?: DType | null;
  trainable?: boolean;
  regularizer?: RegularizerLike | null;
  constraint?: ConstraintLike | null;
  name?: string | null;
}

const ADD_WEIGHT = new CallSignature(
  'addWeight(shape?, initializer?, dtype?, trainable?, autocast?, regularizer?, constraint?, aggregation?, name?)',
);

export class LayerState extends withParameters(Module, COMMON) {
  /** Whether it has made its weights. */
  built = false;
  #trainable = argumentsOf(this).trainable as boolean;
  readonly #added: Weight[] = [];
  /** Those that were made untrainable, which `trainable` leaves alone. */
  readonly #statistics = new Set<Variable>();
  #losses: Tensor[] = [];

  /** @internal */
  override defaultName(): string {
    return autoName(this.className() || 'Layer');
  }

  /** The dtype in which it computes, and to which it casts inputs that are floats. */
  get computeDtype(): DType {
    return this.dtype;
  }

  get variableDtype(): DType {
    return this.dtype;
  }

  /** Whether training changes its weights. Setting it sets that of the layers inside it too. */
  get trainable(): boolean {
    return this.#trainable;
  }

  set trainable(value: boolean) {
    for (const layer of this.flattenLayers()) {
      layer.#trainable = Boolean(value);
      for (const weight of layer.#added)
        if (!layer.#statistics.has(weight)) weight.trainable = Boolean(value);
    }
  }

  /** @internal The layers that it holds itself. */
  innerLayers(): LayerState[] {
    return heldBy(this, LayerState);
  }

  /** @internal Itself and the layers inside it at any depth, once each. */
  flattenLayers(found = new Set<LayerState>()): Set<LayerState> {
    if (!found.has(this)) {
      found.add(this);
      for (const layer of this.innerLayers()) layer.flattenLayers(found);
    }
    return found;
  }

  /**
   * Makes a weight of this layer. By default a float one starts as `'glorot_uniform'`, and any other as zeros.
   * `autocast` and `aggregation` are accepted and ignored.
   */
  addWeight(options?: WeightOptions): Weight;
  addWeight(shape: WeightOptions['shape'], options?: WeightOptions): Weight;
  addWeight(shape: WeightOptions['shape'], initializer: InitializerLike, options?: WeightOptions): Weight;
  addWeight(...args: unknown[]): Weight {
    const [
      shape = [],
      initializer,
      given = this.variableDtype,
      trainable = true,
      ,
      regularizer,
      constraint,
      ,
      name,
    ] = ADD_WEIGHT.bind(args);
    const dtype = given as DType;
    const path = `${pathOf(this)}/${(name as string | undefined) ?? autoName('Variable')}`;
    const sizes = prefixErrors(`the weight '${path}'`, () => asShape(shape));
    const first = initializers.get(
      (initializer as InitializerLike | undefined) ?? (isFloat(dtype) ? 'glorot_uniform' : 'zeros'),
    );
    const weight = weightMaker.make(
      path,
      sizes,
      dtype,
      first as InitializerFunction,
      Boolean(trainable) && this.trainable,
    );
    weight.regularizer = regularizers.get(regularizer as RegularizerLike);
    weight.constraint = constraints.get(constraint as ConstraintLike);
    if (!trainable) this.#statistics.add(weight);
    this.#added.push(weight);
    return weight;
  }

  /** @internal Without those of inner layers: first the ones that were made trainable. */
  ownWeights(): Weight[] {
    const modules = heldBy(this, Module).filter((module) => !(module instanceof LayerState));
    const attributes = [
      ...heldBy(this, Variable),
      ...modules.flatMap(({ variables }) => variables),
    ] as Weight[];
    const all = [...new Set([...this.#added, ...attributes])];
    const isStatistic = (weight: Weight): number =>
      Number(this.#added.includes(weight) ? this.#statistics.has(weight) : !weight.trainable);
    return all.sort((a, b) => isStatistic(a) - isStatistic(b));
  }

  /** Its weights, and then those of the layers inside it. */
  get weights(): Weight[] {
    return [...new Set([...this.flattenLayers()].flatMap((layer) => layer.ownWeights()))];
  }

  get trainableWeights(): Weight[] {
    if (!this.trainable) return [];
    // A plain variable in a frozen layer keeps its own flag.
    const frozen = [...this.flattenLayers()].flatMap((layer) => (layer.trainable ? [] : layer.ownWeights()));
    const plain = new Set(frozen.filter((weight) => !weight.path));
    return this.weights.filter((weight) => weight.trainable && !plain.has(weight));
  }

  get nonTrainableWeights(): Weight[] {
    const trainable = new Set(this.trainableWeights);
    return this.weights.filter((weight) => !trainable.has(weight));
  }

  /** Its weights, and the states of its random number generators. */
  override get variables(): Weight[] {
    const own = (layer: LayerState): Weight[] => [
      ...layer.ownWeights(),
      ...heldBy(layer, SeedGenerator).map(({ state }) => state as Weight),
    ];
    return [...new Set([...this.flattenLayers()].flatMap(own))];
  }

  override get trainableVariables(): Weight[] {
    return this.trainableWeights;
  }

  /** A copy of each of `weights`. */
  getWeights(): NDArray[] {
    return this.weights.map((weight) => weight.numpy());
  }

  /** Assigns `weights` from a list like that of `getWeights`. If one does not fit, none is changed. */
  setWeights(weights: readonly TensorLike[]): void {
    const own = this.weights;
    if (!Array.isArray(weights) || weights.length !== own.length) {
      const given = Array.isArray(weights) ? weights.length : describe(weights);
      throw new InvalidArgumentError(
        `${this.name}: setWeights needs an array of ${own.length} weights, but was given ${given}${this.built ? '' : '. Build it first, by calling it on an input'}`,
      );
    }
    withTemporaries(() => {
      const values = own.map(({ dtype, shape, path, name }, i) => {
        const value = convert(weights[i] as TensorLike, { hint: dtype });
        if (areCompatible(shape, value.shape)) return castTo(value, dtype);
        throw new InvalidArgumentError(
          `${this.name}: weight ${i}, '${path ?? name}', has shape ${tupleText(shape)}, but was given shape ${tupleText(value.shape)}`,
        );
      });
      own.forEach((weight, i) => weight.assign(values[i] as Tensor));
    });
  }

  /** The number of elements in its weights. */
  countParams(): number {
    if (this.built) return countElements(this.weights);
    throw new InvalidArgumentError(
      `${this.name}: it is not built, so it has no weights to count. Call it on an input, or call build(inputShape)`,
    );
  }

  /** Inside `call`, adds a term to `losses`, which training minimizes too. */
  addLoss(loss: Tensor | readonly Tensor[]): void {
    for (const term of flattenNest(loss)) {
      if (!(term instanceof Operand) || isSymbolic(term))
        throw new InvalidArgumentError(
          `addLoss takes a tensor, inside a layer's call, but was given ${describe(term)}`,
        );
      if (!isFindingShapes()) this.#losses.push(held(term.asTensor()));
    }
  }

  /** What the latest call passed to `addLoss`, in this layer and those inside it, and then the weights' penalties. */
  get losses(): Tensor[] {
    // The terms of a traced call, as in `fit`, have no value once the trace is over.
    const added = [...this.flattenLayers()]
      .flatMap((layer) => layer.#losses)
      .filter((term) => context.graph ?? isEager(term));
    const penalties = this.trainableWeights.flatMap((weight) =>
      weight.regularizer ? convert(callUser(weight.regularizer, weight), { hint: weight.dtype }) : [],
    );
    return [...added.map((term) => (isEager(term) ? term.alias() : term)), ...penalties];
  }

  /** @internal */
  clearLosses(): void {
    for (const layer of this.flattenLayers()) {
      for (const term of layer.#losses) if (isEager(term)) term.dispose();
      layer.#losses = [];
    }
  }

  /** The arguments that make another like it, as Keras's JSON. A subclass adds its own. */
  override getConfig(): Config {
    return { name: this.name, trainable: this.trainable, ...super.getConfig() };
  }

  override toString(): string {
    return `<${this.className()} name=${this.name}, built=${this.built ? 'True' : 'False'}>`;
  }
}

export const countElements = (variables: readonly Variable[]): number =>
  variables.reduce((total, { shape }) => total + elementCount(asShape(shape)), 0);

labelled(Reflect.get(LayerState.prototype, 'addWeight'), ADD_WEIGHT.text);
keywordMethods(LayerState, 'setWeights(weights)', 'addLoss(loss)');
