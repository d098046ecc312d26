import { runInside, type Entered } from '../base/contexts.js';
import { context } from '../runtime/context.js';
import {
  differentiate,
  operandsOf,
  sparseGradients,
  type GradientRequest,
  type Unconnected,
} from './differentiate.js';
import { checked, engine, readList, u32, type Pointer } from '../engine/engine.js';
import { FailedPreconditionError } from '../base/errors.js';
import type { Graph } from '../runtime/graph.js';
import { DISPOSE } from '../base/dispose.js';
import { ParkingHandle } from '../memory/handle.js';
import { tapeCallbacks, type Callback } from '../runtime/host.js';
import { jacobians } from './jacobian.js';
import { CallSignature } from '../tensor/keywords.js';
import { LIST, TAPE } from '../engine/layout.js';
import { packNest, type Mapped, type Nest } from '../base/nest.js';
import { op } from '../runtime/dispatch.js';
import { Operand, Tensor, type TensorLike } from '../tensor/operand.js';
import { withTemporaries } from '../tensor/ownership.js';
import { onVariableRead } from '../runtime/variable-reads.js';
import type { Variable } from '../runtime/variable.js';
import { isRetainedByCore } from '../memory/parked.js';
import { withPinned } from '../memory/pin.js';

export const recording = new Set<GradientTape>();

onVariableRead((variable) => {
  if (recording.size) for (const tape of recording) tape.noteRead(variable);
});

/** Gives the tapes that are recording the callback of an eager custom gradient. */
export function keepWithTapes(id: number, callback: Callback): void {
  for (const tape of recording) tape.callbacks.set(id, callback);
}

/** Leaves out what a function has captured, which happens when `gradient` is called while tracing. */
const keptTensors = (tape: Pointer): Pointer[] =>
  readList(tape + TAPE.kept, 4, u32).filter((tensor) => !isRetainedByCore(tensor));

const CONSTRUCTOR = new CallSignature('GradientTape(persistent?, watchAccessedVariables?)');
const GRADIENT = new CallSignature('gradient(target*, sources*, outputGradients*?, unconnectedGradients?)');
const JACOBIAN = new CallSignature(
  'jacobian(target, sources*, unconnectedGradients?, parallelIterations?, experimentalUsePfor?)',
);
const BATCH_JACOBIAN = new CallSignature(
  'batchJacobian(target, source, unconnectedGradients?, parallelIterations?, experimentalUsePfor?)',
);

export interface TapeOptions {
  persistent?: boolean;
  watchAccessedVariables?: boolean;
}

export interface GradientOptions {
  outputGradients?: Nest<TensorLike | null>;
  unconnectedGradients?: Unconnected;
}

export type JacobianOptions = Pick<GradientOptions, 'unconnectedGradients'>;

/**
 * Records ops, to differentiate them afterwards. It watches trainable variables automatically, and other tensors after
 * `watch`.
 * @example
 * const x = tf.Variable(3, { dtype: tf.float32 });
 * const tape = new tf.GradientTape();
 * const y = tape.record(() => x.mul(x));
 * tape.gradient(y, x); // 6
 */
export class GradientTape {
  /** Whether `gradient` may be called more than once. */
  readonly persistent: boolean;
  /** @internal */
  readonly callbacks = new Map<number, Callback>();
  readonly #watchesVariables: boolean;
  readonly #variables = new Set<Variable>();
  readonly #handle: ParkingHandle;
  /** Where it recorded, which must live as long as the tape. */
  #graph: Graph | null = null;
  /** How many tensors it kept when they were last weighed. */
  #weighed = 0;

  constructor(persistent?: boolean | TapeOptions | null, watchAccessedVariables?: boolean | TapeOptions);
  constructor(...args: unknown[]) {
    const [persistent = false, watchesVariables = true] = CONSTRUCTOR.bind(args);
    this.persistent = Boolean(persistent);
    this.#watchesVariables = Boolean(watchesVariables);
    const whenGone = this.persistent
      ? 'this tape was disposed. Dispose of it later, or not at all'
      : 'this tape has given its gradients and was freed. To ask more than once, make it with { persistent: true }';
    this.#handle = new ParkingHandle(engine.makeTape(), whenGone, keptTensors);
  }

  #start(): void {
    const graph = this.#graph?.pointer ?? 0;
    engine.startTape(this.#handle.pin(), graph);
    recording.add(this);
  }

  #stop(): void {
    if (!recording.delete(this)) return;
    engine.stopTape(this.#handle.pointer);
    this.#handle.unpin();
  }

  /** Lets a tape that is not recording be parked. That weighs all that it keeps, so it waits until this has doubled. */
  #rest(): void {
    if (recording.has(this) || this.#handle.isReleased) return;
    const count = u32(this.#handle.pointer + TAPE.kept + LIST.count);
    if (count < 2 * this.#weighed) return;
    this.#weighed = count;
    this.#handle.admit();
  }

  /** Records the ops that `body` runs, and gives its result. It replaces Python's `with tape:`. */
  record<R>(body: (tape: this) => R): R {
    return runInside('record', this.enterRecording(), body);
  }

  /** @internal */
  enterRecording(): Entered<this> {
    if (recording.has(this))
      throw new FailedPreconditionError('record: this tape is already recording. To nest, make another tape');
    this.#graph = context.graph;
    this.#start();
    return {
      value: this,
      undo: () => {
        this.#stop();
        this.#rest();
      },
    };
  }

  /** Inside `record`, runs `body` without recording it. */
  stopRecording<R>(body: () => R): R {
    return runInside('stopRecording', this.enterPause(), body);
  }

  /** @internal */
  enterPause(): Entered {
    if (!recording.has(this))
      throw new FailedPreconditionError(
        'stopRecording: the tape is not recording. Call this inside tape.record',
      );
    this.#stop();
    return {
      value: undefined,
      undo: () => {
        if (!this.#handle.isReleased) this.#start();
      },
    };
  }

  /** Follows these tensors from now on. */
  watch(tensors: Nest<Operand>): void {
    for (const tensor of operandsOf('watch', 'the things to watch', tensors)) {
      withPinned(tensor, (pointer) => checked(engine.watch(this.#handle.pointer, pointer)));
      if ('trainable' in tensor) this.#variables.add(tensor as Variable);
    }
  }

  /** @internal */
  noteRead(variable: Variable): void {
    if (this.#watchesVariables && !this.#variables.has(variable)) this.watch(variable);
  }

  /** The variables that it watches, in order of first use. */
  watchedVariables(): Variable[] {
    return [...this.#variables];
  }

  /** Forgets what was recorded and watched. */
  reset(): void {
    withPinned(this.#handle, engine.resetTape);
    this.#weighed = 0;
    this.#variables.clear();
    this.callbacks.clear();
  }

  /** The gradient of the sum of `target` for each source, nested as `sources` is; null where there is no gradient. */
  gradient<S extends Nest<Operand>>(
    target: Nest<Operand>,
    sources: S,
    outputGradients?: Nest<TensorLike | null> | GradientOptions,
    unconnectedGradients?: Unconnected | GradientOptions,
  ): Mapped<S, Operand, Tensor | null>;
  gradient(...args: unknown[]): unknown {
    const [given, sources, seeds, unconnected] = GRADIENT.bind(args);
    // A target that is itself a variable is read on the tape, so that its gradient by itself is 1.
    const read = (): unknown => op('Identity', [given as Operand]);
    const isVariable = given instanceof Operand && !(given instanceof Tensor);
    const targets = !isVariable ? given : recording.has(this) ? read() : this.record(read);
    const request = { owner: 'gradient', targets, sources, seeds, unconnected: unconnected as Unconnected };
    // IndexedSlices become dense only when used, which may be too late for a tape that records this gradient.
    const isRecorded = recording.size > Number(!this.persistent && recording.has(this));
    return this.#answer(request, isRecorded ? differentiate : sparseGradients.differentiate);
  }

  /**
   * The Jacobian: the derivative of each element of `target` with respect to each element of each source. The target's
   * axes come first.
   */
  jacobian<S extends Nest<Operand>>(
    target: Operand,
    sources: S,
    unconnectedGradients?: Unconnected | JacobianOptions,
  ): Mapped<S, Operand, Tensor | null>;
  jacobian(...args: unknown[]): unknown {
    return this.#jacobian(JACOBIAN, args, 0);
  }

  /** A Jacobian for each example along the first axis. The examples must not depend on one another. */
  batchJacobian(
    target: Operand,
    source: Operand,
    unconnectedGradients?: Unconnected | JacobianOptions,
  ): Tensor | null;
  batchJacobian(...args: unknown[]): unknown {
    return this.#jacobian(BATCH_JACOBIAN, args, 1);
  }

  #jacobian(signature: CallSignature, args: unknown[], batchAxes: 0 | 1): unknown {
    const [targets, sources, unconnected] = signature.bind(args);
    const request = { owner: signature.name, targets, sources, unconnected: unconnected as Unconnected };
    return this.#answer(request, (tape) => jacobians(tape, request, batchAxes));
  }

  #answer(request: GradientRequest, compute: typeof differentiate): unknown {
    if (!this.persistent) this.#stop();
    const tape = this.#handle.pin();
    const outer = tapeCallbacks.current;
    tapeCallbacks.current = this.callbacks;
    // A custom gradient may dispose of the tape.
    engine.retain(tape);
    try {
      const gradients = withTemporaries(() => compute(tape, request));
      if (!this.persistent) this.dispose();
      return packNest(request.sources, gradients);
    } finally {
      engine.release(tape);
      this.#handle.unpin();
      tapeCallbacks.current = outer;
      this.#rest();
    }
  }

  /** Frees the recorded ops immediately. This is never required. */
  dispose(): void {
    this.#stop();
    this.#handle.release();
    this.callbacks.clear();
  }

  [DISPOSE](): void {
    this.dispose();
  }
}
