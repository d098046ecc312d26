// The half of a layer that is called: building, masks, `training`, and symbolic calls.
import { runBody } from '../../base/contexts.js';
import type { DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { flattenNest, isPlainObject, mapNest, type Nest } from '../../base/nest.js';
import { initScope } from '../../control/body.js';
import { shape, size } from '../../ops/array/shape.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { now } from '../../memory/residency.js';
import { convert } from '../../runtime/convert.js';
import { op } from '../../runtime/dispatch.js';
import { watching } from '../../runtime/observer.js';
import type { Composite } from '../../tensor/composite.js';
import { isEager } from '../../tensor/eager-tensor.js';
import { Tensor, type TensorLike } from '../../tensor/operand.js';
import { callUser, withTemporaries } from '../../tensor/ownership.js';
import { prefixErrors } from '../../base/blame.js';
import { held } from '../base/attachment.js';
import { callMethod, INVOKE, refuseAbstract, type Config } from '../base/configurable.js';
import { camelCase, snakeCase, withKeys } from '../base/names.js';
import {
  addMasks,
  asInput,
  buildArguments,
  byKeyword,
  holdsSymbolic,
  readCall,
  shapesOf,
  withTensors,
} from './call-arguments.js';
import { checkInputs, type InputSpec } from './input-spec.js';
import { KerasTensor, Node, sortedLeaves, type Call } from './keras-tensor.js';
import { LayerState, type LayerOptions } from './layer-state.js';
import { maskOf, masksOf, setMask, withMaskOf } from './masks.js';
import { insideLayer, isInsideCall, pathOf } from './open-layers.js';
import { isFindingShapes, mapShapes, standIns, traceSymbolically } from './symbolic-call.js';

/** The last argument of `call`. */
export interface CallOptions<Mask = Tensor> {
  /** Undefined unless the caller, or a layer around this one, was told. */
  training?: boolean;
  /** False at the steps to skip. A layer with several inputs gets one for each. */
  mask?: Mask | null;
}

/** Where `call` does not say what it gives, one tensor is by far the likeliest. */
type Output<Result> = unknown extends Result ? Tensor : Tensor extends Result ? Tensor : Result;

/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging -- a class cannot declare that it is callable */
export interface Layer {
  (
    inputs: Nest<TensorLike | Composite | null>,
    ...others: (
      | Nest<TensorLike>
      | null
      | (CallOptions<Nest<TensorLike | null>> & Record<string, unknown>)
      | CallOptions<unknown>
    )[]
  ): Output<ReturnType<this['call']>>;
}

/**
 * The base of all layers and models. A subclass makes its weights in `build`, and computes in `call`.
 * @example
 * class Scale extends tf.keras.layers.Layer {
 *   build(inputShape) {
 *     this.gain = this.addWeight({ name: 'gain', shape: [inputShape.at(-1)], initializer: 'ones' });
 *   }
 *   call(x, { training }) {
 *     return x.mul(this.gain);
 *   }
 * }
 * new Scale()([[1, 2, 3]]);
 */
export class Layer extends LayerState {
  /** @internal */
  static kerasModule = 'keras.layers';
  /** Only a type, for subclasses. */
  declare static readonly keywordTypes?: LayerOptions;

  /** What its input must be like. It is checked at each call. */
  inputSpec: InputSpec | (InputSpec | null)[] | null = null;
  /** Whether its output gets a mask, from `computeMask`. It is true if that is overridden. */
  supportsMasking: boolean = this.computeMask !== Layer.prototype.computeMask;
  #path: string | null = null;
  #buildArguments: unknown[] | undefined;
  readonly #inboundNodes: Node[] = [];

  constructor(options?: LayerOptions);
  /** @internal */
  constructor(...args: unknown[]);
  constructor(...args: unknown[]) {
    super(...(args as []));
    // Whoever calls `build`, the layer is built afterwards. `super.build` still reaches the plain method.
    const build = (...shapes: unknown[]): void => {
      this.#build(shapes);
      if (this.#plainBuild === Layer.prototype.build) this.#buildInnerLayers(shapes[0]);
      watching.observer?.built?.(this);
    };
    Object.defineProperty(this, 'build', { value: build, writable: true, configurable: true });
  }

  /** Makes the weights, before the first call. It gets the shape of each positional argument of that call. */
  build(_inputShape?: unknown, ..._others: unknown[]): void {}

  /** Computes the output. After the inputs comes an object with `training`, `mask` and the caller's other keywords. */
  call(_inputs: unknown, ..._others: unknown[]): unknown {
    return refuseAbstract(this.className(), 'call(inputs)');
  }

  /**
   * The names of the parameters of a call, in order, for a layer whose arguments may go by position or by keyword.
   * `call` then gets all but the first in its object of keywords. With null, it gets them as they were given.
   */
  callParameters(): readonly string[] | null {
    return null;
  }

  /** The mask of the output, given that of the input, which may be null. */
  computeMask(_inputs: unknown, previousMask?: unknown): unknown {
    return previousMask ?? null;
  }

  /** The output's shape for an input's. It is found by tracing `call`, so override it only where that fails. */
  computeOutputShape(inputShape: unknown): unknown {
    return shapesOf(this.#trace({ args: [this.standInsFor(inputShape)], options: {} }));
  }

  /** The dtype that plain numbers get as its input. */
  get inputDtype(): DType {
    return this.computeDtype;
  }

  /** Its name after those of the layers that built it, or null until then. */
  get path(): string | null {
    return this.#path;
  }

  /** @internal Whether it stands for a function of `keras.ops`, which a model does not list among its layers. */
  get isOperation(): boolean {
    return false;
  }

  /** @internal What its latest `build` was given. */
  get buildArguments(): unknown[] | undefined {
    return this.#buildArguments;
  }

  /** @internal Its calls on symbolic tensors. */
  get inboundNodes(): Node[] {
    return this.#inboundNodes;
  }

  /** What its first call in a functional model was given. */
  get input(): KerasTensor {
    const { inputs } = this.#firstNode('input');
    return (inputs.length === 1 ? inputs[0] : inputs) as KerasTensor;
  }

  /** What its first call in a functional model gave. */
  get output(): KerasTensor {
    const { outputs } = this.#firstNode('output');
    return (outputs.length === 1 ? outputs[0] : outputs) as KerasTensor;
  }

  /** The shapes that it was built for, as Keras's JSON, or null. */
  getBuildConfig(): Config | null {
    const [first, others] = this.#buildArguments ?? [];
    if (!first) return null;
    if (!isPlainObject(others)) return { input_shape: first };
    return { shapes_dict: withKeys({ [this.#firstShapeName]: first, ...others }, snakeCase) };
  }

  /** Builds it from what `getBuildConfig` gave. */
  buildFromConfig(config: Config): void {
    if (config.input_shape) return this.build(config.input_shape);
    if (!isPlainObject(config.shapes_dict)) return;
    const shapes = withKeys(config.shapes_dict, camelCase);
    const { [this.#firstShapeName]: first, ...others } = shapes;
    if (first) this.build(first, others);
    else this.build(...Object.values(shapes));
  }

  /** @internal */
  standInsFor(inputShape: unknown): unknown {
    return standIns(inputShape, this.inputDtype);
  }

  /** @internal */
  statesOutputShape(): boolean {
    return this.computeOutputShape !== Layer.prototype.computeOutputShape;
  }

  /** @internal Turns what the caller gave into tensors. */
  prepareCall(call: Call): Call {
    const names = this.callParameters();
    return withTensors(byKeyword(call, names), names, (leaf) =>
      asInput(leaf, this.inputDtype, this.autocast),
    );
  }

  /** @internal */
  override [INVOKE](given: unknown[]): unknown {
    const call = prefixErrors(this.name, () => readCall(given, this.callParameters()));
    return holdsSymbolic(call)
      ? new Node(this, mapNest(call, held) as Call, this.#outputSpec(call)).result
      : this.#run(call);
  }

  get #firstShapeName(): string {
    return `${this.callParameters()?.[0] ?? 'input'}Shape`;
  }

  get #plainBuild(): Layer['build'] {
    return Reflect.get(Object.getPrototypeOf(this) as Layer, 'build');
  }

  #firstNode(wanted: string): Node {
    const [node] = this.#inboundNodes;
    if (node) return node;
    throw new InvalidArgumentError(
      `${this.name}: it has no ${wanted}, since it was never called on a symbolic tensor. Start the model with keras.Input`,
      { pythonClass: 'AttributeError' },
    );
  }

  #build(shapes: unknown[]): void {
    insideLayer(this, () => {
      this.#path = pathOf(this);
      // What it keeps must outlive the trace in which it happens to be built.
      initScope(() => callUser(() => runBody('build', this.#plainBuild.bind(this), ...shapes)));
    });
    this.#buildArguments = shapes;
    this.built = true;
  }

  #buildInnerLayers(inputShape: unknown): void {
    if (inputShape && [...this.flattenLayers()].some(({ built }) => !built))
      Layer.prototype.computeOutputShape.call(this, inputShape);
  }

  #trace(call: Call): unknown {
    return traceSymbolically(call, (placeholders) => this.#run(placeholders));
  }

  /** A layer that states its output's shape is believed, even if its `call` cannot be traced. */
  #outputSpec(call: Call): unknown {
    if (!this.statesOutputShape()) return this.#trace(call);
    let traced: Tensor[] = [];
    try {
      traced = sortedLeaves(this.#trace(call)) as Tensor[];
    } catch (error) {
      if (!this.built) throw error;
      prefixErrors(this.name, () => checkInputs(this.inputSpec, call.args[0]));
    }
    return mapShapes(this.computeOutputShape(shapesOf(call.args[0])), (stated) => {
      const like = traced.shift();
      return withMaskOf(
        like,
        new KerasTensor(stated, like?.dtype ?? this.computeDtype, (like as KerasTensor | undefined)?.name),
      );
    });
  }

  #run(given: Call): unknown {
    if (!isInsideCall() && !isFindingShapes()) this.clearLosses();
    const start = now();
    return withTemporaries(() =>
      insideLayer(this, (frame) => {
        const call = this.prepareCall(given);
        const { args, options } = call;
        checkInputs(this.inputSpec, args[0]);
        if (!this.built) this.#build(buildArguments(call));
        frame.isCalling = true;
        frame.training = options.training = options.training ?? frame.training;
        addMasks(call, this.callParameters());
        const compute = (): unknown => this.#compute(call, start);
        const { observer } = watching;
        const outputs = observer?.layerCall ? observer.layerCall(this, [args, options], compute) : compute();
        this.#penalizeActivity(outputs);
        if (this.supportsMasking) this.#setMasks(args[0], outputs, options.mask ?? masksOf(args[0]));
        return outputs;
      }),
    );
  }

  #compute({ args, options }: Call, start: number): unknown {
    const result = callMethod(this, 'call', ...args, options);
    if (result === undefined)
      throw new InvalidArgumentError('its call method returned nothing. Return the output');
    // An input that is passed through gets a handle of its own, as from any function of the library.
    return mapNest(result, (leaf) =>
      isEager(leaf) && leaf.madeAt <= start ? withMaskOf(leaf, leaf.alias()) : leaf,
    );
  }

  #penalizeActivity(outputs: unknown): void {
    if (!this.activityRegularizer) return;
    for (const output of flattenNest(outputs)) {
      if (!(output instanceof Tensor)) continue;
      const penalty = convert(callUser(this.activityRegularizer, output), { hint: output.dtype });
      const batchSize = output.ndim ? shape(output).at(0) : size(output);
      this.addLoss(op('DivNoNan', [penalty, castTo(batchSize, penalty.dtype)]));
    }
  }

  #setMasks(inputs: unknown, outputs: unknown, previousMask: unknown): void {
    const tensors = sortedLeaves(outputs);
    if (tensors.every(maskOf)) return;
    const masks = sortedLeaves(callMethod(this, 'computeMask', inputs, previousMask));
    tensors.forEach((tensor, i) => {
      if (!maskOf(tensor)) setMask(tensor, masks[i]);
    });
  }
}

/** A layer with no weights, which passes masks on. As in Keras, it is built from the start. */
export class WeightlessLayer extends Layer {
  override supportsMasking = true;
  override built: boolean = (Object.getPrototypeOf(this) as Layer).build === Layer.prototype.build;
}
