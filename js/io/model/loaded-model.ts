// What `tf.io.loadModel` gives, whatever the format.
import { describe, nearest } from '../../base/describe.js';
import type { DType } from '../../base/dtypes.js';
import { InvalidArgumentError, NotFoundError } from '../../base/errors.js';
import { isPlainObject } from '../../base/nest.js';
import { isMap } from '../../base/realms.js';
import { shapeText, type PartialShape } from '../../base/shape.js';
import type { Model } from '../../keras/models/model.js';
import type { Graph } from '../../runtime/graph.js';
import { unobserved, watching } from '../../runtime/observer.js';
import type { GraphTensor } from '../../runtime/operation.js';
import type { Session } from '../../runtime/session.js';
import { INSPECT, type NDArray } from '../../tensor/ndarray.js';
import type { TensorLike } from '../../tensor/operand.js';

export type ModelFormat =
  'graph' | 'tfjs-graph' | 'saved-model' | 'checkpoint' | 'keras' | 'h5' | 'tfjs-layers';

export interface LoadOptions {
  /** Which of a SavedModel's signatures gives the inputs and outputs. */
  signature?: string | undefined;
  /** Which of a SavedModel's graphs to open, if it has several. */
  tags?: string | readonly string[] | undefined;
  /** The classes and functions that a Keras file names and that are not built in. */
  customObjects?: Readonly<Record<string, unknown>> | undefined;
  /** False leaves out a Keras file's loss, metrics and optimizer. */
  compile?: boolean | undefined;
  /** Told the bytes fetched so far, and the bytes known to be needed. */
  onProgress?: ((loaded: number, total: number) => void) | undefined;
}

/** One of a model's inputs or outputs. */
export interface ModelTensor {
  /** A signature's key, a layer's name, or else the tensor's. */
  name: string;
  dtype: DType;
  shape: PartialShape;
  /** The tensor's name in the model's graph. */
  tensorName: string;
}

export interface Signature {
  inputs: ModelTensor[];
  outputs: ModelTensor[];
}

/** What a format's reader provides. */
export interface ModelParts extends Signature {
  format: ModelFormat;
  /** Called when first needed. The session's variables have their values. */
  makeSession(): Session;
  /** Whether the weights have changed since then, so that another session is needed. */
  isOutdated?(): boolean;
  /** Tensors' names by other names, such as layers'. Called after `makeSession`. */
  aliases?(): ReadonlyMap<string, string>;
  signatures?: Readonly<Record<string, Signature>>;
  keras?: Model;
}

export type Feeds = Readonly<Record<string, TensorLike>> | ReadonlyMap<string | GraphTensor, TensorLike>;

export const modelTensor = (
  { name: tensorName, dtype, shape }: GraphTensor,
  name = tensorName,
): ModelTensor => ({
  name,
  dtype,
  shape,
  tensorName,
});

/** A model from a file, ready to run. */
export class LoadedModel {
  readonly format: ModelFormat;
  readonly inputs: ModelTensor[];
  readonly outputs: ModelTensor[];
  /** All of a SavedModel's signatures, by name. */
  readonly signatures: Readonly<Record<string, Signature>>;
  /** The `tf.keras` model, if the file holds one. */
  readonly keras: Model | undefined;
  readonly #parts: ModelParts;
  #session: Session | undefined;

  /** @internal */
  constructor(parts: ModelParts) {
    this.#parts = parts;
    ({ format: this.format, inputs: this.inputs, outputs: this.outputs, keras: this.keras } = parts);
    this.signatures = parts.signatures ?? {};
  }

  /** It holds the model's variables. */
  get session(): Session {
    if (this.#session && !this.#parts.isOutdated?.()) return this.#session;
    const session = (this.#session = unobserved(() => this.#parts.makeSession()));
    watching.observer?.opened?.(this, session);
    return session;
  }

  get graph(): Graph {
    return this.session.graph;
  }

  /** @internal The names of layers' outputs, by the layers' names and paths. */
  get aliases(): ReadonlyMap<string, string> {
    return this.#parts.aliases?.() ?? new Map();
  }

  /** The tensor of an input's or output's name, a layer's, or its own. If an input and an output share one, `use` decides. */
  tensor(name: string, use: 'feed' | 'fetch' = 'fetch'): GraphTensor {
    const { graph, inputs, outputs } = this;
    const ends = use === 'feed' ? [...outputs, ...inputs] : [...inputs, ...outputs];
    const known = new Map(this.aliases);
    for (const end of ends) known.set(end.name, end.tensorName);
    try {
      return graph.getTensorByName(known.get(name) ?? (/:/.test(name) ? name : `${name}:0`));
    } catch (error) {
      const suggestions = nearest(name, known.keys());
      if (!(error instanceof NotFoundError) || !suggestions.length) throw error;
      throw new NotFoundError(`the model has no tensor named ${describe(name)}.`, {
        reason: 'unknown-name',
        pythonClass: 'KeyError',
        suggestions: [...new Set([...suggestions, ...error.suggestions])].slice(0, 3),
      });
    }
  }

  /** Computes one tensor, a list of them, or by default all the outputs by name. Any tensor can be fed. */
  run(feeds?: Feeds): Record<string, NDArray>;
  run(feeds: Feeds, fetches: string): NDArray;
  run(feeds: Feeds, fetches: readonly string[]): NDArray[];
  run(feeds: Feeds = {}, fetches?: string | readonly string[]): unknown {
    if (!isMap(feeds) && !isPlainObject(feeds))
      throw new InvalidArgumentError(
        `run: the feeds are an object of values by name, not ${describe(feeds)}`,
      );
    const entries = (isMap(feeds) ? [...feeds] : Object.entries(feeds)) as [string | GraphTensor, unknown][];
    const fed = entries.map(
      ([key, x]) => [typeof key === 'string' ? this.tensor(key, 'feed') : key, x] as const,
    );
    if (typeof fetches === 'string') return this.session.run(this.tensor(fetches), fed);
    const tensors =
      fetches?.map((name) => this.tensor(name)) ??
      Object.fromEntries(this.outputs.map(({ name }) => [name, this.tensor(name)]));
    return this.session.run(tensors, fed);
  }

  /** The output for a batch, or an object of outputs if there are several. Several inputs go in a list or an object. */
  predict(x: TensorLike | readonly TensorLike[] | Feeds): NDArray | Record<string, NDArray> {
    const [only, second] = this.outputs;
    const feeds = isMap(x) || isPlainObject(x) ? (x as Feeds) : this.#feedsInOrder(x);
    return only && !second ? this.run(feeds, only.name) : this.run(feeds);
  }

  #feedsInOrder(x: unknown): Feeds {
    const names = this.inputs.map(({ name }) => name);
    const required = names.filter((name) => this.tensor(name, 'feed').op.type !== 'PlaceholderWithDefault');
    const wanted = required.length ? required : names;
    const values = wanted.length === 1 ? [x] : x;
    if (Array.isArray(values) && values.length === wanted.length)
      return new Map(wanted.map((name, i) => [name, values[i] as TensorLike]));
    throw new InvalidArgumentError(
      `predict: the model's inputs are ${describe(wanted)}. Pass an object with a value for each name`,
    );
  }

  [INSPECT](): string {
    const line = (role: string) => (end: ModelTensor) =>
      `  ${role} ${end.name}: ${end.dtype} ${shapeText(end.shape)}`;
    const keys = Object.keys(this.signatures);
    return [
      `<LoadedModel (${this.format})>`,
      ...this.inputs.map(line('input')),
      ...this.outputs.map(line('output')),
      ...(keys.length > 1 ? [`  signatures: ${keys.join(', ')}`] : []),
    ].join('\n');
  }

  /** Frees its graph and session now. This is never required. */
  dispose(): void {
    this.#session?.close();
    this.#session?.graph.dispose();
  }
}
