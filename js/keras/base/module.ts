// tf.Module, and finding what an object holds in its attributes.
import { runInside } from '../../base/contexts.js';
import { isPlainObject } from '../../base/nest.js';
import { isMap, isSet } from '../../base/realms.js';
import { enterNameScope } from '../../ops/graph-control.js';
import { Variable } from '../../runtime/variable.js';
import { withParameters, Configurable, type AnyClass } from './configurable.js';
import { snakeCase } from './names.js';
import { checked, nullable } from './parameters.js';

const byKey = ([a]: [string, unknown], [b]: [string, unknown]): number => (a < b ? -1 : 1);

/** The instances of a class among some values and in the containers among them, once each. */
export function instancesIn<T>(values: Iterable<unknown>, kind: AnyClass<T>): T[] {
  const seen = new Set<unknown>();
  const found: T[] = [];
  function visit(value: unknown): void {
    if (Object(value) !== value || seen.has(value)) return;
    seen.add(value);
    if (value instanceof kind) found.push(value);
    else if (Array.isArray(value) || isMap(value) || isSet(value)) (value as unknown[]).forEach(visit);
    else if (isPlainObject(value)) Object.values(value).forEach(visit);
  }
  for (const value of values) visit(value);
  return found;
}

/** The instances of a class that a module holds itself, in the order of its attributes. */
export const heldBy = <T>(module: Module, kind: AnyClass<T>): T[] =>
  instancesIn(
    module.trackedChildren().map(([, value]) => value),
    kind,
  );

/** In TensorFlow's order: by attribute name, and a module's own before those of its submodules. */
function reachedFrom<T>(root: Module, kind: AnyClass<T>): T[] {
  const found = new Set<T>();
  const seen = new Set<Module>();
  function visit(module: Module): void {
    if (seen.has(module)) return;
    seen.add(module);
    const values = module
      .trackedChildren()
      .sort(byKey)
      .map(([, value]) => value);
    for (const item of instancesIn(values, kind)) found.add(item);
    instancesIn(values, Module).forEach(visit);
  }
  visit(root);
  return [...found];
}

const NAME = nullable(
  checked(
    'name',
    null as never,
    "a string with no '/'",
    (name: string) => typeof name === 'string' && !name.includes('/'),
  ),
);

/** Names may hold any character, and scopes only some. */
export const scopeName = (name: string): string =>
  name.replace(/[^\w.-]/g, '_').replace(/^[_-]+/, '') || 'scope';

/**
 * A base for classes that hold variables. It finds those in its attributes, through arrays, objects, maps and other
 * modules. With a `call` method, an instance can be called.
 * @example
 * class Scale extends tf.Module {
 *   factor = tf.Variable(2.5, { name: 'factor' });
 *   call(x) {
 *     return this.factor.mul(x);
 *   }
 * }
 * const scale = new Scale();
 * [scale(2), scale.trainableVariables.length];
 */
export class Module extends withParameters(Configurable, [NAME]) {
  declare name: string;

  constructor(name?: string | null | { name?: string | null });
  /** @internal */
  constructor(...args: unknown[]);
  constructor(...args: unknown[]) {
    super(...(args as []));
    this.name ||= this.defaultName();
  }

  /** @internal */
  defaultName(): string {
    return snakeCase(this.className());
  }

  /** The attributes in which variables and modules are looked for, by name. */
  trackedChildren(): [name: string, value: unknown][] {
    return Object.entries(this);
  }

  /** Its variables, and those of its submodules. */
  get variables(): Variable[] {
    return reachedFrom(this, Variable);
  }

  get trainableVariables(): Variable[] {
    return this.variables.filter(({ trainable }) => trainable);
  }

  get nonTrainableVariables(): Variable[] {
    return this.variables.filter(({ trainable }) => !trainable);
  }

  /** The modules that it holds, at any depth. */
  get submodules(): Module[] {
    return reachedFrom(this, Module).filter((module) => module !== this);
  }

  /** Runs `body` in a name scope of the module's name. */
  nameScope<R>(body: (scope: string) => R): R {
    return runInside('nameScope', enterNameScope(scopeName(this.name)), body);
  }
}
