import { loadLazily } from '../base/lazy.js';
import { within } from '../runtime/context.js';
import { describe } from '../base/describe.js';
import { InvalidArgumentError } from '../base/errors.js';
import { CallSignature } from '../tensor/keywords.js';
import { flattenNest } from '../base/nest.js';
import type { Operand, Tensor, TensorLike } from '../tensor/operand.js';
import type { GraphTensor, Operation } from '../runtime/operation.js';
import { Session } from '../runtime/session.js';
import { GraphVariable } from '../runtime/variable.js';
import { snapshot } from '../io/common/snapshot.js';
import type { FileBytes, FileSource } from '../io/tensor-files.js';
import { placeholder } from '../ops/array/source.js';
import { globalVariables } from './collections.js';

export type VarList = readonly Operand[] | Readonly<Record<string, Operand>>;
type Step = TensorLike | null;

const CONSTRUCTOR = new CallSignature('Saver(varList*?)');
const SAVE = new CallSignature('save(sess, savePath?, globalStep?)');
const RESTORE = new CallSignature('restore(sess, savePath)');

function asSession(value: unknown): Session {
  if (value instanceof Session) return value;
  throw new InvalidArgumentError(`Saver: the session comes first, not ${describe(value)}`);
}

/**
 * Saves and restores a graph's variables by name, as safetensors: by default all that exist when it is made.
 * @example
 * const v1 = tf.compat.v1;
 * const graph = new tf.Graph();
 * const [w, saver] = graph.asDefault(() => [v1.Variable([1, 2], { name: 'w' }), new v1.train.Saver()]);
 * const [first, second] = [new v1.Session({ graph }), new v1.Session({ graph })];
 * first.run(w.initializer);
 * await saver.restore(second, await saver.save(first));
 */
export class Saver {
  readonly #varList: unknown;
  readonly #isChosen: boolean;
  readonly #variables: GraphVariable[];
  /** Made now, so that restoring adds nothing to the graph. */
  readonly #inputs: Tensor[] = [];
  readonly #assignments: Operation[];

  constructor(varList?: VarList | { varList?: VarList } | null);
  constructor(...args: unknown[]) {
    const [varList] = CONSTRUCTOR.bind(args);
    this.#isChosen = !!varList;
    this.#varList = varList ?? globalVariables();
    const leaves = flattenNest(this.#varList);
    const stray = leaves.findIndex((leaf) => !(leaf instanceof GraphVariable));
    if (stray >= 0 || !leaves.length) {
      throw new InvalidArgumentError(
        `Saver: it needs a graph's variables, but got ${stray < 0 ? 'none' : describe(leaves[stray])}. Make it after them; for eager ones use tf.io.saveVariables`,
      );
    }
    this.#variables = leaves as GraphVariable[];
    const { graph } = leaves[0] as GraphVariable;
    const assignAll = () =>
      this.#variables.map((variable, i) => {
        const input = (this.#inputs[i] = placeholder(variable.dtype, variable.shape));
        return (variable.assign(input) as GraphTensor).op;
      });
    this.#assignments = within(graph, () =>
      graph.controlDependencies(null, () => graph.nameScope('save', assignAll)),
    );
  }

  /** Writes the file `savePath`, or `savePath-globalStep`, and gives that path. With no path it gives the bytes. */
  save(sess: Session): Promise<FileBytes>;
  save(sess: Session, savePath: string, globalStep?: Step | { globalStep?: Step }): Promise<string>;
  save(sess: Session, options: { savePath: string; globalStep?: Step }): Promise<string>;
  async save(...args: unknown[]): Promise<string | FileBytes> {
    const [sess, savePath, step] = SAVE.bind(args) as [Session, string?, (number | Tensor)?];
    const values = asSession(sess).run(this.#variables).map(snapshot);
    const number = typeof step === 'object' && 'graph' in step ? sess.run(step) : step;
    const path = savePath && number !== undefined ? `${savePath}-${String(number)}` : savePath;
    const bytes = await (
      await loadLazily(() => import('../io/tensors/files.js'))
    ).saveSession(this.#varList, values, path);
    return path ?? bytes;
  }

  /**
   * Restores the variables: all of them, or none if there is an error. Returns the names in the file that it did not
   * use.
   */
  restore(sess: Session, savePath: FileSource | { savePath: FileSource }): Promise<string[]>;
  async restore(...args: unknown[]): Promise<string[]> {
    const [sess, source] = RESTORE.bind(args) as [Session, FileSource];
    asSession(sess);
    return (await loadLazily(() => import('../io/tensors/files.js'))).restoreSession(
      this.#varList,
      source,
      this.#isChosen,
      (values) =>
        sess.run(
          this.#assignments,
          this.#inputs.map((input, i) => [input, values[i]] as const),
        ),
    );
  }
}
