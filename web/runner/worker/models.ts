// The program's Keras models. Each has a drawing of its own, with the values of its latest call.
import * as tf from '../../../js/index.js';
import {
  graphBeingBuilt,
  isEagerValue,
  isModel,
  Snapshot,
  wiringOf,
  type Layer,
} from '../../../js/inspect/index.js';
import { describe } from '../../../js/inspect/portable.js';
import { read } from '../../model/value.js';
import type { Drawing, Place, Shown } from '../protocol.js';
import { MAX_PASSES } from './eager-record.js';
import type { GraphSubject } from './graph-subject.js';
import { ModelCall, type Kept } from './model-call.js';

const MAX_MODELS = 8;

const NOT_CALLED: Kept = {
  read() {
    throw new Error(
      'The model has no data yet. Call it, or use predict or fit, to see what each layer gives.',
    );
  },
};

interface Showing {
  call: ModelCall;
  /** Where its values are: in the call itself, in a graph that it was traced into, or nowhere. */
  values: 'eager' | GraphSubject | 'none';
}

function caveatOf({ call, values }: Showing): string {
  const abridged = call.isAbridged ? ` Only a layer's first ${MAX_PASSES} calls are drawn.` : '';
  if (values === 'none') return `It has not been called, so only its weights have values.${abridged}`;
  const where = values === 'eager' ? 'its latest call' : `the latest run of ${values.title}`;
  return `Outputs are from ${where}. Weights are as they are now.${abridged}`;
}

export class Models {
  /** The one that was used last comes last. */
  readonly #shown = new Map<Layer, Showing & { id: number }>();
  /** The calls that each graph repeats when it runs. */
  readonly #traced = new WeakMap<GraphSubject, Map<Layer, ModelCall>>();
  #open: ModelCall | undefined;
  #lastId = 0;

  constructor(private readonly subjectOf: (graph: tf.Graph) => GraphSubject) {}

  built(model: Layer): void {
    if (this.#open || !isModel(model)) return;
    const call = new ModelCall(model, () => NOT_CALLED);
    const { inputs, outputs, calls } = wiringOf(model);
    call.record(model, inputs, () => {
      for (const each of calls) call.record(each.layer, each.inputs, () => each.outputs);
      return outputs;
    });
    this.#show({ call, values: 'none' });
  }

  layerCall<R>(layer: Layer, inputs: unknown, run: () => R): R {
    if (this.#open) return this.#open.record(layer, inputs, run);
    if (!isModel(layer)) return run();
    const graph = graphBeingBuilt();
    const subject = graph && this.subjectOf(graph);
    const call = (this.#open = new ModelCall(layer, (tensor) => this.#keep(tensor)));
    try {
      return call.record(layer, inputs, run);
    } finally {
      this.#open = undefined;
      if (subject)
        this.#traced.set(
          subject,
          (this.#traced.get(subject) ?? new Map<Layer, ModelCall>()).set(layer, call),
        );
      this.#show({ call, values: subject ?? 'eager' });
    }
  }

  applied(inputs: readonly object[], outputs: readonly object[]): void {
    this.#open?.applied(inputs, outputs);
  }

  started(subject: GraphSubject): void {
    for (const call of this.#traced.get(subject)?.values() ?? []) this.#show({ call, values: subject });
  }

  /** The latest first. */
  drawings(): Drawing[] {
    return [...this.#shown.values()].reverse().map((showing) => {
      const { id, call, values } = showing;
      const { nodes, weights } = call.describe();
      const highlight = values === 'none' ? [...weights.keys()][0] : call.result;
      const title = `Model ${call.model.name}`;
      return {
        id,
        title,
        graph: { nodes, isOutline: true },
        feeds: [],
        highlight,
        caveat: caveatOf(showing),
      };
    });
  }

  read(drawing: number, name: string): Shown {
    const call = [...this.#shown.values()].find(({ id }) => id === drawing)?.call;
    if (!call) throw new Error('The playground keeps only the latest models, and has let this one go.');
    const weight = call.describe().weights.get(name);
    if (weight) return isEagerValue(weight) ? { value: read(weight), caveat: '' } : this.#keep(weight).read();
    const kept = call.kept(name);
    if (kept) return kept.read();
    throw new Error(`The model's latest call has no tensor named ${describe(name)}.`);
  }

  /** Where a weight is drawn, or a layer's output. */
  placeOf(value: unknown): Place | undefined {
    for (const { id, call } of [...this.#shown.values()].reverse()) {
      const name =
        call.outputOf(value) ?? [...call.describe().weights].find(([, each]) => each === value)?.[0];
      if (name) return { drawing: id, name };
    }
    return undefined;
  }

  #keep(tensor: tf.Operand): Kept {
    if (isEagerValue(tensor)) {
      const snapshot = new Snapshot(tensor);
      return {
        read: () => ({ value: read(snapshot.numpy()), caveat: '' }),
        release: () => snapshot.release(),
      };
    }
    const { graph, name } = tensor as tf.GraphTensor;
    const subject = this.subjectOf(graph);
    return {
      read() {
        if (!subject.isAlive)
          throw new Error('The graph that computed this is gone, as after compile. Call the model again.');
        const { value, provenance } = subject.read(name);
        return { value: read(value), caveat: subject.caveatFor(provenance) };
      },
    };
  }

  #show(showing: Showing): void {
    const { model } = showing.call;
    const id = this.#shown.get(model)?.id ?? --this.#lastId;
    this.#drop(model);
    this.#shown.set(model, { ...showing, id });
    const [oldest = model] = this.#shown.keys();
    if (this.#shown.size > MAX_MODELS) this.#drop(oldest);
  }

  #drop(model: Layer): void {
    this.#shown.get(model)?.call.release();
    this.#shown.delete(model);
  }
}
