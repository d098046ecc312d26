// One of a program's graphs: what its runs computed, and values on demand for the rest.
import { InvalidArgumentError } from '../base/errors.js';
import { areCompatible, shapeText, type Shape } from '../base/shape.js';
import type { Pointer } from '../engine/engine.js';
import { eagerly } from '../io/common/snapshot.js';
import { withPinned } from '../memory/pin.js';
import { holdsGradientRows } from '../models/ends.js';
import { convert } from '../runtime/convert.js';
import type { Graph } from '../runtime/graph.js';
import type { GraphTensor, Operation } from '../runtime/operation.js';
import { Session } from '../runtime/session.js';
import type { NDArray } from '../tensor/ndarray.js';
import type { TensorLike } from '../tensor/operand.js';
import {
  bodiesOf,
  capturesOf,
  holdCaptured,
  holdsVariable,
  isNested,
  isSymbolic,
  reopen,
  tracedArguments,
} from './functions.js';
import { Held } from './held.js';
import { isAssignment, isRandom, look, needsOf, type Needs } from './look.js';
import { isConstant, isPlaceholder, isUnrepeatable, standsForVariable } from './op-kinds.js';
import { RunLog } from './run-log.js';

/** Where a value came from. */
export type Provenance =
  /** The latest run computed or fed it, or it is a constant, or what a variable holds. */
  | { kind: 'program' }
  /** The latest run did not need it, and this earlier one did. */
  | { kind: 'earlier'; run: number }
  /** It was given to `editFeed`. */
  | { kind: 'edited' }
  /** It was computed just now, for the question. It may rest on a draw or assignment that the program never made. */
  | { kind: 'anew'; isEdited: boolean; isDrawn: boolean; isAssigned: boolean };

export interface Inspected {
  value: NDArray;
  provenance: Provenance;
}

/** An If or a While. Its two graphs share this. */
interface Owner {
  graph: WatchedGraph;
  node: string;
  /** Of a loop, from 1. */
  iteration: number;
}

const byAddress = new Map<Pointer, WatchedGraph>();

/** Make one as soon as the program starts to build the graph, and release it to let its values go. */
export class WatchedGraph {
  readonly isNested: boolean;
  /** For a branch or a loop's condition or body: the op that runs it. */
  owner: Owner | undefined;
  /** Which of its owner's attributes it is, such as `then_branch`. */
  role = '';
  /** @internal */
  readonly log = new RunLog();
  #graph: Graph;
  readonly #address: Pointer;
  /** The one that ran last or, once that has closed, a fork of it. */
  #session: Session | undefined;
  readonly #edits = new Map<GraphTensor, Held>();
  /** Each random op that the program has not run is drawn once, so that the values around it agree. */
  readonly #draws = new Map<GraphTensor, NDArray>();

  /** @internal */
  static at(address: Pointer): WatchedGraph | undefined {
    const watched = byAddress.get(address);
    return watched?.isAlive ? watched : undefined;
  }

  constructor(graph: Graph) {
    this.#graph = graph;
    this.isNested = isNested(graph);
    byAddress.set((this.#address = graph.pointer), this);
  }

  get graph(): Graph {
    return this.#graph;
  }

  /** False once the program has disposed of the graph. */
  get isAlive(): boolean {
    try {
      return this.#graph.pointer !== 0 && (this.owner?.graph.isAlive ?? true);
    } catch {
      return false;
    }
  }

  get runs(): number {
    return this.log.runs;
  }

  get hasEdits(): boolean {
    return this.#edits.size > 0;
  }

  /** Call it for each op that the program adds. */
  added(op: Operation): void {
    // Until a function is called, its parameters have the values that it is traced for.
    for (const [{ pointer }, argument] of tracedArguments(this.#graph))
      if (!this.log.get(pointer)) withPinned(argument, (value) => this.log.fed(pointer, value));
    const owner = { graph: this, node: op.name, iteration: 0 };
    for (const [role, address] of bodiesOf(op)) {
      const body = WatchedGraph.at(address);
      if (!body || body.owner) continue;
      body.owner = owner;
      body.role = role;
      body.#graph = reopen(address);
    }
  }

  /** Call it when the program runs the graph in a session. */
  runsIn(session: Session): void {
    this.#session = session;
  }

  /** Call it before the program closes a session. */
  closing(session: Session): void {
    if (session === this.#session && this.isAlive) this.#session = session.fork();
  }

  /** @internal A loop's condition that runs right after its body starts another iteration. */
  countRun(previous: WatchedGraph | undefined): void {
    const { owner } = this;
    if (owner && this.role === 'cond') owner.iteration = previous?.owner === owner ? owner.iteration + 1 : 1;
    this.log.runs++;
    if (this.#draws.size) this.#draws.clear();
  }

  release(): void {
    if (byAddress.get(this.#address) === this) byAddress.delete(this.#address);
    this.log.clear();
    for (const edit of this.#edits.values()) edit.release();
    this.#edits.clear();
  }

  /** The placeholders for what a function takes from outside. A tensor is one of the graph around it. */
  captures(): Map<Operation, 'variable' | 'constant' | 'tensor'> {
    const kindOf = (inside: GraphTensor, outside: Pointer) =>
      holdsVariable(inside) ? 'variable' : isSymbolic(outside) ? 'tensor' : 'constant';
    return new Map(
      Array.from(capturesOf(this.#graph), ([inside, outside]) => [inside.op, kindOf(inside, outside)]),
    );
  }

  protected inputs(): GraphTensor[] {
    return this.#graph
      .getOperations()
      .flatMap((op) => (isPlaceholder(op) && !holdsGradientRows(op) ? op.outputs : []));
  }

  /** The inputs, but for those of captured eager values, and what the program fed them last. */
  feeds(): { tensor: GraphTensor; value: Pick<Held, 'shape' | 'numpy'> | undefined }[] {
    const captures = capturesOf(this.#graph);
    return this.inputs()
      .filter((tensor) => !captures.has(tensor) || isSymbolic(captures.get(tensor) as Pointer))
      .map((tensor) => {
        const entry = this.log.get(tensor.pointer);
        return { tensor, value: entry?.isFed ? entry.value : undefined };
      });
  }

  /** Null goes back to what the program fed. A value that does not fit changes nothing. */
  editFeed(name: string, value: TensorLike | null): void {
    const placeholder = this.#graph.getTensorByName(name);
    const edit = value === null ? null : eagerly(() => Held.of(convert(value, { dtype: placeholder.dtype })));
    if (edit && !areCompatible(placeholder.shape, edit.shape)) {
      const shape = shapeText(edit.shape);
      edit.release();
      throw new InvalidArgumentError(
        `This value has shape ${shape}, but '${name}' takes ${shapeText(placeholder.shape)}.`,
      );
    }
    this.#edits.get(placeholder)?.release();
    if (edit) this.#edits.set(placeholder, edit);
    else this.#edits.delete(placeholder);
    // A new feed may change the shape of a draw.
    this.#draws.clear();
  }

  /** The shape of what the tensor is fed now, by the program or by an edit. */
  fedShape(tensor: GraphTensor): Shape | undefined {
    return this.feedOf(tensor)?.shape as Shape | undefined;
  }

  /** @internal A placeholder keeps its last feed, but any other tensor goes back to being computed. */
  feedOf(tensor: GraphTensor): Held | undefined {
    const entry = this.log.get(tensor.pointer);
    const isKept = entry?.isFed && (entry.run === this.runs || isPlaceholder(tensor.op));
    return this.#edits.get(tensor) ?? (isKept ? entry.value : undefined);
  }

  /** Whether the tensors depend on a feed that passes the test, also by way of one of the `effects`. */
  #restOn(
    tensors: readonly GraphTensor[],
    test: (fed: GraphTensor) => boolean,
    effects: Operation[] = [],
  ): boolean {
    const reached = new Set(tensors);
    for (const tensor of reached) {
      const isFed = this.feedOf(tensor);
      if (isFed && test(tensor)) return true;
      const writers = effects.filter((op) => holdsVariable(tensor) && op.inputs.includes(tensor));
      for (const op of isFed ? writers : [tensor.op, ...writers])
        for (const input of op.inputs) reached.add(input);
    }
    return false;
  }

  #isEdited(tensors: readonly GraphTensor[], last: Operation): boolean {
    return this.hasEdits && this.#restOn(tensors, (fed) => this.#edits.has(fed), this.#effectsUpTo(last));
  }

  /** The program's own draw or assignment, unless what that was made from has been fed anew. */
  #outcomeOf(tensor: GraphTensor): Held | undefined {
    const entry = isUnrepeatable(tensor.op) ? this.log.get(tensor.pointer) : undefined;
    if (!entry || entry.isFed) return undefined;
    const isNewer = (fed: GraphTensor): boolean =>
      this.#edits.has(fed) || (this.log.get(fed.pointer)?.run ?? 0) > entry.run;
    return this.#restOn([tensor], isNewer) ? undefined : entry.value;
  }

  /** @internal Lends out the program's session, and what computing the tensors needs. The session is to be forked. */
  withNeeds<R>(
    tensors: readonly GraphTensor[],
    standIn: (tensor: GraphTensor) => Held | NDArray | undefined,
    use: (session: Session, needs: Needs) => R,
  ): R {
    const lent: Held[] = [];
    const lend = (held: Held | undefined): Held | undefined => (held && lent.push(held), held);
    try {
      const needs = needsOf(tensors, (tensor) => {
        const value =
          this.feedOf(tensor) ?? (isPlaceholder(tensor.op) ? lend(holdCaptured(tensor)) : standIn(tensor));
        return value instanceof Held && holdsVariable(tensor)
          ? lend(Held.variableLike(value.pointer))
          : value;
      });
      return use((this.#session ??= new Session({ graph: this.#graph })), needs);
    } finally {
      for (const held of lent) held.release();
    }
  }

  /** In a function, the ops that change variables run in order whether or not a result needs them. */
  #effectsUpTo(last: Operation): Operation[] {
    if (!this.#graph.buildingFunction) return isAssignment(last) && !last.outputs.length ? [last] : [];
    const operations = this.#graph.getOperations();
    return operations
      .slice(0, operations.indexOf(last) + 1)
      .filter((op) => isUnrepeatable(op) && op.inputs.some(holdsVariable));
  }

  /**
   * @internal What a run as far as the op `last` would give now, with the program's draws and assignments where
   * those still apply.
   */
  computeAnew(
    tensors: readonly GraphTensor[],
    last: Operation | null = (tensors.at(-1) as GraphTensor).op,
  ): { values: NDArray[]; needs: Needs } {
    const effects = last ? this.#effectsUpTo(last) : [];
    const standIn = (tensor: GraphTensor) => this.#outcomeOf(tensor) ?? this.#draws.get(tensor);
    return this.withNeeds([...tensors, ...effects.flatMap((op) => op.inputs)], standIn, (session, needs) => {
      for (const effect of effects) needs.ops.add(effect);
      const draws = [...needs.ops].filter(isRandom).flatMap((op) => op.outputs);
      const values = look(session, [...tensors, ...draws], needs.feeds, effects);
      values.splice(tensors.length).forEach((value, i) => this.#draws.set(draws[i] as GraphTensor, value));
      return { values, needs };
    });
  }

  #silentAssignment(name: string): Operation | undefined {
    return this.#graph
      .getOperations()
      .find((op) => `${op.name}:0` === name && isAssignment(op) && !op.outputs.length);
  }

  #logged(key: Pointer): Inspected | undefined {
    const entry = this.log.get(key);
    if (!entry) return undefined;
    const { run, value } = entry;
    return {
      value: value.numpy(),
      provenance: run === this.runs ? { kind: 'program' } : { kind: 'earlier', run },
    };
  }

  /** It throws as `sess.run` does if the value needs a placeholder or a variable that has none. */
  read(name: string): Inspected {
    const assignment = this.#silentAssignment(name);
    // A fetched variable is read when the run is over, and so shows what an assignment left in it.
    const tensor = assignment?.inputs[0] ?? this.#graph.getTensorByName(name);
    const op = assignment ?? tensor.op;
    const edit = assignment ? undefined : this.#edits.get(tensor);
    if (edit) return { value: edit.numpy(), provenance: { kind: 'edited' } };
    const isEdited = this.#isEdited(assignment ? assignment.inputs : [tensor], op);
    const isStored = (standsForVariable(op) || isConstant(op)) && !this.feedOf(tensor);
    const logged = isEdited || isStored ? undefined : this.#logged((assignment ?? tensor).pointer);
    if (logged) return logged;
    const { values, needs } = this.computeAnew([tensor], isStored || isPlaceholder(op) ? null : op);
    const value = values[0] as NDArray;
    if (!isEdited && (isStored || (isPlaceholder(op) && needs.feeds.has(tensor))))
      return { value, provenance: { kind: 'program' } };
    const ops = [...needs.ops];
    const isDrawn = ops.some(isRandom) || [...needs.feeds.keys()].some((fed) => this.#draws.has(fed));
    return { value, provenance: { kind: 'anew', isEdited, isDrawn, isAssigned: ops.some(isAssignment) } };
  }
}
