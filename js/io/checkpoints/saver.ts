// Version 1's Saver as the full entry has it, which also knows TensorFlow's files, and importing their graphs.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { flattenNest } from '../../base/nest.js';
import { isBuffer } from '../../base/realms.js';
import { getDefaultGraph } from '../../runtime/default-graph.js';
import { Session } from '../../runtime/session.js';
import type { GraphVariable } from '../../runtime/variable.js';
import { CallSignature, keywords } from '../../tensor/keywords.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { globalVariables } from '../../v1/collections.js';
import { Saver as CoreSaver, type VarList } from '../../v1/saver.js';
import type { FileBytes } from '../common/file-types.js';
import { snapshot } from '../common/snapshot.js';
import type { ModelSource } from '../folders/locate.js';
import type { InputMap } from '../graph/import-graph.js';
import { andThen, whenReady } from '../common/pending.js';
import type { OwnCheckpoints } from './files.js';
import { withCores } from './lazy.js';
import type { SavedVariables } from './sessions.js';

const CONSTRUCTOR = new CallSignature('Saver(varList*?, maxToKeep?, writeVersion?)');
const SAVE = new CallSignature('save(sess, savePath?, globalStep?)');
const RESTORE = new CallSignature('restore(sess, savePath*)');

interface SaverOptions {
  varList?: VarList | null;
  maxToKeep?: number | null;
  writeVersion?: 2;
}
type Step = TensorLike | null;

/** Where the graphs that were imported have their variables in a checkpoint. */
const imported = new WeakMap<Saver, SavedVariables>();

/**
 * Saves and restores a graph's variables by name: by default all that exist when it is made. It restores TensorFlow's
 * checkpoints and its own files. It saves one safetensors file, or with `writeVersion: 2` a checkpoint and its graph as
 * TensorFlow does, of which it keeps the newest `maxToKeep`.
 * @example
 * const v1 = tf.compat.v1;
 * const graph = new tf.Graph();
 * const [w, saver] = graph.asDefault(() => [v1.Variable([1, 2], { name: 'w' }), new v1.train.Saver()]);
 * const [first, second] = [new v1.Session({ graph }), new v1.Session({ graph })];
 * first.run(w.initializer);
 * await saver.restore(second, await saver.save(first));
 */
export class Saver extends CoreSaver {
  readonly #varList: unknown;
  /** Undefined unless it writes TensorFlow's files. */
  readonly #own: OwnCheckpoints | undefined;

  constructor(varList?: VarList | SaverOptions | null, options?: SaverOptions);
  constructor(...args: unknown[]) {
    const [varList, maxToKeep, writeVersion] = CONSTRUCTOR.bind(args) as [VarList?, number?, unknown?];
    if (writeVersion !== undefined && writeVersion !== 2)
      throw new InvalidArgumentError(`Saver: writeVersion can only be 2, not ${describe(writeVersion)}`);
    super({ varList });
    this.#varList = varList ?? globalVariables();
    // Null, which binding has made undefined, and 0 both keep all.
    const keepsAll = maxToKeep === 0 || (maxToKeep === undefined && 1 in args);
    this.#own = writeVersion && { maxToKeep: keepsAll ? Infinity : (maxToKeep ?? 5), kept: [] };
  }

  override save(sess: Session): Promise<FileBytes>;
  override save(sess: Session, savePath: string, globalStep?: Step | { globalStep?: Step }): Promise<string>;
  override save(sess: Session, options: { savePath: string; globalStep?: Step }): Promise<string>;
  override save(...args: unknown[]): Promise<string | FileBytes> {
    return whenReady(() => this.#save(args));
  }

  #save(args: unknown[]): Promise<string | FileBytes> {
    const [sess, savePath, step] = SAVE.bind(args) as [Session, string, (number | Tensor)?];
    const own = this.#own;
    if (!own || !savePath || !(sess instanceof Session)) return super.save(sess, savePath, step);
    const values = sess.run(flattenNest(this.#varList) as GraphVariable[]).map(snapshot);
    const number = typeof step === 'object' && 'graph' in step ? sess.run(step) : step;
    const path = number === undefined ? savePath : `${savePath}-${String(number)}`;
    return withCores((cores) => cores.saveSession(sess.graph, path, this.#varList, values, own));
  }

  override restore(sess: Session, savePath: ModelSource | { savePath: ModelSource }): Promise<string[]>;
  override restore(...args: unknown[]): Promise<string[]> {
    return whenReady(() => this.#restore(args));
  }

  #restore(args: unknown[]): Promise<string[]> {
    const [sess, source] = RESTORE.bind(args) as [Session, string];
    const isOneFile = !source || ArrayBuffer.isView(source) || isBuffer(source) || !(sess instanceof Session);
    if (isOneFile) return super.restore(sess, source);
    const fromBundle = withCores((cores) =>
      cores.readFrom('Saver.restore', source, (place) =>
        cores.isBundle(place)
          ? cores.restoreSession(sess, place, this.#varList, imported.get(this))
          : undefined,
      ),
    );
    return andThen(fromBundle, (unused) => unused ?? super.restore(sess, source));
  }
}

/**
 * Adds the graph in a checkpoint's `.meta` file to the default graph, with its collections. It gives a Saver for the
 * variables, or null if there are none. An op that is not supported fails only if a run needs it.
 * @example
 * const v1 = tf.compat.v1;
 * v1.disableV2Behavior();
 * const sess = new v1.Session();
 * sess.run(v1.Variable([1, 2], { name: 'w' }).initializer);
 * const path = await new v1.train.Saver({ writeVersion: 2 }).save(sess, 'example/model');
 * v1.resetDefaultGraph();
 * const saver = await v1.train.importMetaGraph(`${path}.meta`);
 * await saver.restore(new v1.Session(), path);
 */
export const importMetaGraph = keywords(
  'importMetaGraph(metaGraphOrFile*, clearDevices?, importScope?, inputMap*?)',
  (
    source: ModelSource,
    _clearDevices?: boolean,
    scope: string = '',
    inputMap: InputMap = {},
  ): Promise<Saver | null> => {
    const graph = getDefaultGraph();
    const importing = withCores((cores) =>
      cores.readFrom('importMetaGraph', source, (place) =>
        cores.importMetaGraph(graph, place, scope, inputMap),
      ),
    );
    return andThen(importing, (variables) => {
      if (!variables.length) return null;
      const varList = Object.fromEntries(
        variables.map(([variable, { key, slice }]) => [slice ? variable.op.name : key, variable]),
      );
      const saver = new Saver({ varList, writeVersion: 2 });
      imported.set(saver, variables);
      return saver;
    });
  },
);
