// Restores a checkpoint into objects, by following the same attributes in both. What does not exist yet is restored
// when it is made.
import { describe } from '../../base/describe.js';
import { FailedPreconditionError, InvalidArgumentError } from '../../base/errors.js';
import { areCompatible, typeText } from '../../base/shape.js';
import { camelCase, snakeCase } from '../../keras/base/names.js';
import { EagerVariable, Variable } from '../../runtime/variable.js';
import type { Bundle } from '../bundles/bundle.js';
import { VARIABLE_VALUE, type TrackableObject } from '../bundles/messages.js';
import { assignAll } from '../tensors/checkpoint.js';
import { withTensors, type Stored } from '../tensors/stored.js';
import { childrenOf, isTrackable, objectsFrom } from './object-graph.js';

const plainName = (name: string): string => snakeCase(name.replace(/^_/, ''));

/** Calls `made` when the attribute is next given an object, as a layer's `build` does with its weights. */
function whenAssigned(owner: object, name: string, made: () => void): void {
  const { value: old, enumerable = false } = (Object.getOwnPropertyDescriptor(owner, name) ?? {}) as {
    value?: unknown;
    enumerable?: boolean;
  };
  if (name in Object(Object.getPrototypeOf(owner)) || (old ?? null) !== null) return;
  const set = (value: unknown): void => {
    Object.defineProperty(owner, name, { value, writable: true, enumerable: true, configurable: true });
    if (isTrackable(value)) made();
    else whenAssigned(owner, name, made);
  };
  Reflect.defineProperty(owner, name, { get: () => old, set, enumerable, configurable: true });
}

/** Calls `made` after each `build`, where an optimizer makes its slots. */
function whenBuilt(optimizer: { build: (...args: unknown[]) => void }, made: () => void): void {
  const build = optimizer.build.bind(optimizer);
  const value = (...args: unknown[]): void => {
    build(...args);
    made();
  };
  Object.defineProperty(optimizer, 'build', { value, writable: true, configurable: true });
}

/** The latest restoration of each object. An earlier one must not assign what is made later. */
const latest = new WeakMap<object, RestoreStatus>();

/** What `restore` gives, to check how well the checkpoint and the objects matched. */
export class RestoreStatus {
  readonly #saved: TrackableObject[];
  /** The values that no variable has taken yet, by their keys. */
  readonly #waiting = new Map<string, Stored>();
  readonly #restored = new Set<Variable>();

  /** @internal With no bundle, nothing is restored. */
  constructor(
    private readonly root: object,
    bundle: Bundle | undefined,
  ) {
    this.#saved = bundle?.objects() ?? [];
    if (!bundle) return;
    for (const key of this.#saved.map((_, id) => this.#keyOf(id)))
      if (key) this.#waiting.set(key, bundle.read(key));
    if (this.#saved.length) this.#restore(root, 0);
    else this.#restoreByName(bundle);
  }

  #keyOf(id: number): string | undefined {
    return this.#saved[id]?.attributes?.find(({ name }) => name === VARIABLE_VALUE)?.checkpointKey;
  }

  /** A Saver's checkpoint has no objects. */
  #restoreByName(bundle: Bundle): void {
    for (const key of bundle.names) this.#waiting.set(key, bundle.read(key));
    const variables = objectsFrom(this.root).flatMap(({ value }) =>
      value instanceof Variable ? [value] : [],
    );
    this.#assign(new Map(variables.map((variable) => [variable, variable.name.replace(/:0$/, '')])));
  }

  #restore(start: object, startId: number): void {
    const found = new Map<Variable, string>();
    const pairs: [object, number][] = [[start, startId]];
    const visited = new Set<number>([startId]);
    const watches: (() => void)[] = [];
    for (const [value, id] of pairs) {
      const key = this.#keyOf(id);
      if (value instanceof Variable && key) found.set(value, key);
      const children = new Map(childrenOf(value));
      const alike = new Map([...children].map(([name, child]) => [plainName(name), child]));
      const lacking: string[] = [];
      for (const { localName = '', nodeId = 0 } of this.#saved[id]?.children ?? []) {
        const child = children.get(localName) ?? alike.get(plainName(localName));
        if (!child) lacking.push(localName);
        else if (!visited.has(nodeId)) pairs.push([child, nodeId]);
        if (child) visited.add(nodeId);
      }
      watches.push(() => this.#watch(value, id, lacking));
    }
    this.#assign(found);
    for (const watch of watches) watch();
  }

  #watch(owner: object, id: number, lacking: string[]): void {
    const isWatched = latest.get(owner) === this;
    latest.set(owner, this);
    if (isWatched || !this.#waiting.size || Array.isArray(owner) || owner instanceof Variable) return;
    const resume = (): void => {
      if (latest.get(owner) === this) this.#restore(owner, id);
    };
    if ('applyGradients' in owner && 'build' in owner) whenBuilt(owner as never, resume);
    else
      for (const name of lacking)
        for (const spelled of new Set([name, camelCase(plainName(name))]))
          whenAssigned(owner, spelled, resume);
  }

  /** All or none. */
  #assign(found: Map<Variable, string>): void {
    const pairs = [...found].flatMap(([variable, key]) => {
      const value = this.#waiting.get(key);
      if (!value) return [];
      if (!(variable instanceof EagerVariable))
        throw new InvalidArgumentError(
          `'${variable.name}' is a graph's variable: use tf.compat.v1.train.Saver`,
        );
      if (value.dtype === variable.dtype && areCompatible(variable.shape, value.shape))
        return [[variable, value] as const];
      throw new InvalidArgumentError(
        `the checkpoint's '${key}' is ${typeText(value)}, but the variable '${variable.name}' is ${typeText(variable)}`,
      );
    });
    const variables = pairs.map(([variable]) => variable);
    withTensors(
      pairs.map(([, value]) => value),
      (tensors) => assignAll(variables, tensors),
    );
    for (const variable of variables) this.#restored.add(variable);
    for (const key of found.values()) this.#waiting.delete(key);
  }

  #require(holds: boolean, complaint: string): this {
    if (holds) return this;
    throw new FailedPreconditionError(complaint, { pythonClass: 'AssertionError' });
  }

  /** Throws unless every variable that exists by now was restored. */
  assertExistingObjectsMatched(): this {
    const isLeft = (value: object): boolean =>
      value instanceof Variable &&
      !this.#restored.has(value) &&
      !/^(save_counter|seed_generator_state)/.test(value.name);
    const left = objectsFrom(this.root).flatMap(({ value, key }) =>
      isLeft(value) ? key.replace(/\/\.ATTRIBUTES.*/, '') : [],
    );
    return this.#require(!left.length, `the checkpoint has no values for ${describe(left)}`);
  }

  /** Throws unless, besides, every value in the checkpoint has been used. */
  assertConsumed(): this {
    const unused = [...this.#waiting.keys()].map((key) => key.replace(/\/\.ATTRIBUTES.*/, ''));
    return this.assertExistingObjectsMatched().#require(
      !unused.length,
      `no variable has taken the checkpoint's ${describe(unused)}`,
    );
  }

  /** Throws if nothing but the save counter was restored. */
  assertNontrivialMatch(): this {
    return this.#require(
      [...this.#restored].some(({ name }) => !name.startsWith('save_counter')),
      'nothing in the checkpoint matched',
    );
  }

  /** For TensorFlow's programs: unused values never cause a warning here. */
  expectPartial(): this {
    return this;
  }
}
