// Saving and restoring the variables that objects hold, in TensorFlow's files.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { isPlainObject } from '../../base/nest.js';
import { convert } from '../../runtime/convert.js';
import { EagerVariable, Variable } from '../../runtime/variable.js';
import { CallSignature, keywordMethods } from '../../tensor/keywords.js';
import type { TensorLike } from '../../tensor/operand.js';
import { eagerly, snapshot } from '../common/snapshot.js';
import { readBytes, statOf } from '../files/files.js';
import type { ModelSource } from '../folders/locate.js';
import { childrenOf, isTrackable, objectsFrom, trackableOf, type Child } from '../objects/object-graph.js';
import type { RestoreStatus } from '../objects/restore-objects.js';
import type { Listing } from './files.js';
import { andThen, whenReady } from '../common/pending.js';
import { withCores } from './lazy.js';

const MANAGER = new CallSignature('CheckpointManager(checkpoint, directory, maxToKeep, checkpointName?)');

const numberOf = (value: TensorLike): string =>
  String(eagerly(() => convert(value).numpy().item<number | bigint>()));

/**
 * Saves and restores the variables of modules, models and optimizers, by the attributes that lead to them. A variable
 * that is made after `restore`, as in a layer's first call, gets its value then.
 * @example
 * const step = tf.Variable(7);
 * const checkpoint = new tf.train.Checkpoint({ step });
 * const path = await checkpoint.save('example/ckpt');
 * step.assign(0);
 * (await checkpoint.restore(path)).assertConsumed();
 */
export class Checkpoint {
  [name: string]: unknown;
  readonly #root: object | undefined;
  #counter: Variable | undefined;

  /** Takes objects by name, which become its attributes. One that is given alone, or as `root`, needs no name. */
  constructor(objects: object = {}) {
    const { root, ...named } = isPlainObject(objects) ? objects : { root: objects };
    for (const [name, value] of Object.entries({ ...named, root: root ?? {} })) {
      if (!isTrackable(value))
        throw new InvalidArgumentError(
          `Checkpoint: '${name}' must be a variable, or hold some, but is ${describe(value)}`,
        );
    }
    this.#root = root as object | undefined;
    Object.assign(this, named);
  }

  /** How many times `save` has been called. It is saved too. */
  get saveCounter(): Variable {
    return (this.#counter ??= eagerly(
      () => new EagerVariable(convert(0, { dtype: 'int64' }), 'save_counter:0', false),
    ));
  }

  /** @internal */
  trackedChildren(): Child[] {
    return [
      ...(this.#root ? childrenOf(this.#root) : []),
      ...Object.entries(this),
      ['save_counter', this.#counter],
    ];
  }

  /** @internal It copies the values before it waits, so that training can go on meanwhile. */
  writeListed(path: string, listing: Listing): Promise<string> {
    if (typeof path !== 'string' || !/[^/\\]$/.test(path))
      throw new InvalidArgumentError(
        `Checkpoint: pass a prefix such as 'folder/ckpt', not ${describe(path)}`,
      );
    const tracked = objectsFrom(this);
    const tensors = tracked.flatMap(({ value, key }) =>
      value instanceof Variable ? [[key, snapshot(value)] as const] : [],
    );
    return withCores((cores) => cores.writeObjects(path, tracked.map(trackableOf), tensors, listing));
  }

  /** @internal */
  saveListed(prefix: string, listing: Listing, number?: TensorLike): Promise<string> {
    this.saveCounter.assignAdd(1);
    return this.writeListed(
      typeof prefix === 'string' ? `${prefix}-${numberOf(number ?? this.saveCounter)}` : prefix,
      listing,
    );
  }

  /** Writes `filePrefix-1`, then `filePrefix-2` and so on, notes it for `latestCheckpoint`, and gives that prefix. */
  save(filePrefix: string): Promise<string> {
    return whenReady(() => this.saveListed(filePrefix, 'alone'));
  }

  /** Writes under exactly this prefix, and counts nothing. */
  write(filePrefix: string): Promise<string> {
    return whenReady(() => this.writeListed(filePrefix, 'unlisted'));
  }

  /** Null restores nothing, so that what `latestCheckpoint` gives can be passed as it is. */
  restore(savePath: ModelSource | null): Promise<RestoreStatus> {
    void this.saveCounter;
    return this.read(savePath);
  }

  /** As `restore`, for what `write` wrote. */
  read(savePath: ModelSource | null): Promise<RestoreStatus> {
    return withCores((cores) =>
      savePath
        ? cores.readFrom(
            'Checkpoint.restore',
            savePath,
            (place) => new cores.RestoreStatus(this, cores.openBundle(place)),
          )
        : new cores.RestoreStatus(this, undefined),
    );
  }
}

/**
 * Numbers a folder's checkpoints, and deletes all but the newest `maxToKeep`. Null keeps all.
 * @example
 * const checkpoint = new tf.train.Checkpoint({ step: tf.Variable(0) });
 * const manager = new tf.train.CheckpointManager(checkpoint, 'example/run', { maxToKeep: 3 });
 * await checkpoint.restore(manager.latestCheckpoint);
 * await manager.save();
 * manager.checkpoints.length <= 3; // true
 */
export class CheckpointManager {
  readonly checkpoint: Checkpoint;
  readonly directory: string;
  readonly #maxToKeep: number;
  readonly #name: string;

  constructor(
    checkpoint: Checkpoint,
    directory: string | { directory: string; maxToKeep: number | null; checkpointName?: string },
    maxToKeep?: number | null | { maxToKeep: number | null; checkpointName?: string },
    checkpointName?: string,
  );
  constructor(...args: unknown[]) {
    const [checkpoint, directory, maxToKeep = Infinity, name = 'ckpt'] = MANAGER.bind(args) as [
      Checkpoint,
      string,
      number?,
      string?,
    ];
    if (!(checkpoint instanceof Checkpoint) || typeof directory !== 'string' || !(maxToKeep >= 1))
      throw new InvalidArgumentError(
        `CheckpointManager: pass a Checkpoint, a folder and a maxToKeep of at least 1, not ${describe(args)}`,
      );
    this.checkpoint = checkpoint;
    this.directory = directory.replace(/(?<=.)[/\\]$/, '') || '.';
    this.#maxToKeep = maxToKeep;
    this.#name = name;
  }

  /** The prefixes of those that are kept, oldest first. */
  get checkpoints(): string[] {
    const list = `${this.directory}/checkpoint`;
    // A getter cannot wait for the reader of protobuf's text format.
    const text = statOf(list) ? new TextDecoder().decode(readBytes(list)) : '';
    const namesAfter = (field: string): string[] =>
      Array.from(text.matchAll(new RegExp(`^${field}: *"(.+)"`, 'gm')), ([, path = '']) =>
        path.replace(/.*[/\\]/, ''),
      );
    // A list that was edited by hand may name only the latest, or an earlier one as the latest.
    const latest = namesAfter('model_checkpoint_path');
    const earlier = namesAfter('all_model_checkpoint_paths').filter((name) => !latest.includes(name));
    return [...earlier, ...latest]
      .map((name) => `${this.directory}/${name}`)
      .filter((prefix) => statOf(`${prefix}.index`));
  }

  get latestCheckpoint(): string | null {
    return this.checkpoints.at(-1) ?? null;
  }

  /** Gives the new prefix. Its number is the checkpoint's `saveCounter` unless one is given. */
  save(checkpointNumber?: TensorLike | { checkpointNumber: TensorLike }): Promise<string> {
    return whenReady(() =>
      this.checkpoint.saveListed(
        `${this.directory}/${this.#name}`,
        this.#maxToKeep,
        checkpointNumber as TensorLike,
      ),
    );
  }

  /** Restores the latest checkpoint if there is one, and gives its prefix or null. */
  restoreOrInitialize(): Promise<string | null> {
    const path = this.latestCheckpoint;
    return andThen(this.checkpoint.restore(path), () => path);
  }
}

keywordMethods(Checkpoint, 'save(filePrefix)', 'write(filePrefix)');
keywordMethods(CheckpointManager, 'save(checkpointNumber?)');
