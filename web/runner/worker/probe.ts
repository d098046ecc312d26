// Reads values out of a program's graph while leaving its session as it was. The variables are copied into a scratch
// session, which does the computing, so no assignment and no random stream of the program's moves.
import type { Graph } from '../../../js/runtime/graph.js';
import type { NDArray } from '../../../js/tensor/ndarray.js';
import type { GraphTensor, Operation } from '../../../js/runtime/operation.js';
import { Session } from '../../../js/runtime/session.js';
import { isAssignment, isPlaceholder, isRandom, isStateful, isVariable } from './op-kinds.js';
import { withVariables, type Feeds } from './traced.js';

/** Why a tensor has no value yet: something that it depends on has none. */
export class Lacking extends Error {
  constructor(readonly op: Operation) {
    super(
      isVariable(op)
        ? `The variable '${op.name}' has no value yet. Run its initializer first: sess.run(v1.globalVariablesInitializer()).`
        : `The placeholder '${op.name}' has not been fed. Give it a value under Feeds, or in sess.run's feedDict.`,
    );
  }
}

/** What the program has given its graph. */
export interface ProgramState {
  /** Any tensor may have been fed. */
  feed(tensor: GraphTensor): NDArray | undefined;
  variable(variable: Operation): NDArray | undefined;
}

type Rehearsal<R> = (scratch: Session, feeds: Feeds) => R;

export class Probe {
  /** Each random op is drawn once, so that the values around it agree with each other. */
  readonly #draws = new Map<GraphTensor, NDArray>();

  constructor(
    private readonly graph: Graph,
    private readonly state: ProgramState,
  ) {}

  /** A new feed may change the shape of a draw. */
  forgetDraws(): void {
    this.#draws.clear();
  }

  /** The value that stands in for an op's output, if the op is not to be run. Throws a Lacking if it needs one. */
  #given(tensor: GraphTensor): NDArray | undefined {
    let { op } = tensor;
    const fed = this.state.feed(tensor);
    if (fed) return fed;
    if (op.unsupported)
      throw new Error(
        `'${op.name}' cannot run: ${op.unsupported}. To go round it, feed '${tensor.name}' or a later tensor in sess.run's feedDict.`,
      );
    if (isPlaceholder(op) && !op.inputs.length) throw new Lacking(op);
    if (!isAssignment(op) && !isVariable(op)) return this.#draws.get(tensor);
    while (isAssignment(op)) op = (op.inputs[0] as GraphTensor).op;
    const value = this.state.variable(op);
    if (value) return value;
    throw new Lacking(op);
  }

  /** Walks back from the tensors as far as the given values. */
  #needs(tensors: readonly GraphTensor[]): { given: Map<GraphTensor, NDArray>; ops: Set<Operation> } {
    const given = new Map<GraphTensor, NDArray>();
    const ops = new Set<Operation>();
    const need = (tensor: GraphTensor): void => {
      if (given.has(tensor)) return;
      const value = this.#given(tensor);
      if (value) given.set(tensor, value);
      else ops.add(tensor.op);
    };
    tensors.forEach(need);
    for (const op of ops) {
      op.inputs.forEach(need);
      for (const control of op.controlInputs) {
        if (isPlaceholder(control)) control.outputs.forEach(need);
        else ops.add(control);
      }
    }
    return { given, ops };
  }

  /** Variables are set and not fed, because an assignment that is a control input needs a real one. */
  #copyVariables(given: Map<GraphTensor, NDArray>, scratch: Session): void {
    const setters = new Map<Operation, [GraphTensor, NDArray]>();
    for (const op of this.graph.getOperations()) {
      const [variable, source] = op.type === 'Assign' ? op.inputs : [];
      const value = variable && isVariable(variable.op) && given.get(variable);
      if (!value || !source) continue;
      setters.set(op, [source, value]);
      given.delete(variable);
    }
    // One at a time, since two variables may share an initial value.
    for (const [op, feed] of setters) scratch.run(op, [feed]);
  }

  #inScratch<R>(given: Map<GraphTensor, NDArray>, mayAssign: boolean, use: Rehearsal<R>): R {
    const scratch = new Session({ graph: this.graph });
    try {
      if (mayAssign) this.#copyVariables(given, scratch);
      return withVariables(given, (feeds) => use(scratch, feeds));
    } finally {
      scratch.close();
    }
  }

  /** Lends out a scratch session that holds the variables, and the feeds with which it computes `tensors`. */
  rehearse<R>(tensors: readonly GraphTensor[], use: Rehearsal<R>): R {
    return this.#inScratch(this.#needs(tensors).given, true, use);
  }

  values(tensors: readonly GraphTensor[]): NDArray[] {
    const { given, ops } = this.#needs(tensors);
    const wanted = tensors.filter((tensor) => !given.has(tensor));
    const known = new Map(given);
    if (wanted.length) {
      const draws = [...ops].filter(isRandom).flatMap((op) => op.outputs);
      const fetches = [...wanted, ...draws];
      const mayAssign = [...ops].some((op) => isStateful(op) && !isRandom(op));
      const values = this.#inScratch(given, mayAssign, (scratch, feeds) => scratch.run(fetches, feeds));
      values.forEach((value, i) => known.set(fetches[i] as GraphTensor, value));
      for (const draw of draws) this.#draws.set(draw, known.get(draw) as NDArray);
    }
    return tensors.map((tensor) => known.get(tensor) as NDArray);
  }
}
