// Variable scopes: prefixes and defaults for getVariable, and the rule for sharing variables by name.
import { runInside, type Entered } from '../base/contexts.js';
import { context } from '../runtime/context.js';
import { describe } from '../base/describe.js';
import type { DType } from '../base/dtypes.js';
import { InvalidArgumentError } from '../base/errors.js';
import { onReset } from '../base/reset.js';
import { CallSignature, labelled } from '../tensor/keywords.js';
import type { Tensor, TensorLike } from '../tensor/operand.js';
import type { Variable } from '../runtime/variable.js';
import { enterNameScope, getCurrentNameScope } from '../ops/graph-control.js';
import type { Initializer } from '../initializers/initializer.js';

/** For `reuse`: share a variable if it exists, and otherwise make it. */
export const AUTO_REUSE = 'AUTO_REUSE';

export type Reuse = boolean | typeof AUTO_REUSE;
/** An initializer, its factory, or the initial value itself. */
export type InitializerLike = Initializer | (() => Initializer) | TensorLike;
export type Regularizer = (variable: Variable) => Tensor | null;

export interface ScopeOptions {
  defaultName?: string | undefined;
  initializer?: InitializerLike | undefined;
  regularizer?: Regularizer | undefined;
  reuse?: Reuse | null | undefined;
  dtype?: DType | undefined;
  /** False leaves the name scope as it is. */
  auxiliaryNameScope?: boolean | undefined;
}

/** Pass one to `variableScope` to enter it again from anywhere. */
export class VariableScope {
  reuse: Reuse;
  readonly initializer: InitializerLike | undefined;
  readonly regularizer: Regularizer | undefined;
  readonly dtype: DType;

  /** @internal */
  constructor(
    readonly name: string,
    readonly originalNameScope: string,
    base?: VariableScope,
    options: ScopeOptions = {},
  ) {
    // Once on, reuse cannot be turned off further in.
    this.reuse = options.reuse ? options.reuse : (base?.reuse ?? false);
    this.initializer = options.initializer ?? base?.initializer;
    this.regularizer = options.regularizer ?? base?.regularizer;
    this.dtype = options.dtype ?? base?.dtype ?? 'float32';
  }

  /** From here on, getVariable in this scope gives existing variables. */
  reuseVariables(): void {
    this.reuse = true;
  }

  /** @internal */
  qualify(name: string): string {
    return this.name ? `${this.name}/${name}` : name;
  }
}

/** The scopes that have been opened, by full name, as a tree of the names' parts so that closing one is cheap. */
class OpenedScopes {
  children = new Map<string, OpenedScopes>();
  wasOpened = false;
  /** For each default name, the suffix below which all are taken. */
  nextSuffix = new Map<string, number>();

  at(name: string): OpenedScopes {
    return (name ? name.split('/') : []).reduce<OpenedScopes>((parent, part) => {
      let child = parent.children.get(part);
      if (!child) parent.children.set(part, (child = new OpenedScopes()));
      return child;
    }, this);
  }

  unusedName(base: string): string {
    for (let suffix = this.nextSuffix.get(base) ?? 0; ; suffix++) {
      const name = suffix ? `${base}_${suffix}` : base;
      this.nextSuffix.set(base, suffix);
      if (!this.at(name).wasOpened) return name;
    }
  }

  forgetInner(): void {
    this.children = new Map();
    this.nextSuffix = new Map();
  }

  /** Returns the call that undoes whatever is opened inside from now on. */
  checkpoint(): () => void {
    const { children, nextSuffix } = this;
    this.children = new Map(Array.from(children, ([part, child]) => [part, child.copy()]));
    this.nextSuffix = new Map(nextSuffix);
    return () => Object.assign(this, { children, nextSuffix });
  }

  copy(): OpenedScopes {
    const copy = Object.assign(new OpenedScopes(), this);
    copy.checkpoint();
    return copy;
  }
}

class VariableStore {
  scope = new VariableScope('', '');
  readonly opened = new OpenedScopes();
  readonly variables = new Map<string, Variable>();
}

const stores = new WeakMap<object, VariableStore>();

onReset(() => stores.delete(context));

/** Each graph has its own. */
export function variableStore(): VariableStore {
  const owner = context.graph?.outermost ?? context;
  let store = stores.get(owner);
  if (!store) stores.set(owner, (store = new VariableStore()));
  return store;
}

/** The variable scope that is open now. */
export const getVariableScope = (): VariableScope => variableStore().scope;

/** Makes `scope` the open one. `names` is the name scope that goes with it, and is left with it. */
function enter(scope: VariableScope, isReentry: boolean, names?: Entered<string>): Entered<VariableScope> {
  const store = variableStore();
  const outer = store.scope;
  const opened = store.opened.at(scope.name);
  opened.wasOpened = true;
  const restore = isReentry ? opened.checkpoint() : undefined;
  store.scope = scope;
  return {
    value: scope,
    undo() {
      store.scope = outer;
      // Default names start afresh next time, which is what lets reused layers find their variables.
      if (restore) restore();
      else if (scope.name) opened.forgetInner();
      names?.undo();
    },
  };
}

function openScope(given: string | VariableScope | undefined, options: ScopeOptions): Entered<VariableScope> {
  const { defaultName, reuse = false, auxiliaryNameScope = true } = options;
  const label =
    given instanceof VariableScope
      ? given.name.slice(given.name.lastIndexOf('/') + 1)
      : (given ?? defaultName);
  if (typeof label !== 'string') {
    throw new InvalidArgumentError(
      `variableScope: pass a name, a scope or { defaultName }, not ${describe(given ?? null)}`,
    );
  }
  if (reuse !== true && reuse !== false && (reuse as unknown) !== AUTO_REUSE) {
    throw new InvalidArgumentError(
      `variableScope: reuse must be true, false or AUTO_REUSE, not ${describe(reuse)}`,
    );
  }
  if (reuse && given === undefined)
    throw new InvalidArgumentError('variableScope: to reuse variables, give the name of their scope');
  const names = auxiliaryNameScope && label ? enterNameScope(label) : undefined;
  if (given instanceof VariableScope)
    return enter(new VariableScope(given.name, given.originalNameScope, given, options), true, names);
  const current = auxiliaryNameScope ? '' : getCurrentNameScope();
  const originalNameScope = names?.value ?? (current && `${current}/`);
  const { scope: outer, opened } = variableStore();
  const name = outer.qualify(given ?? opened.at(outer.name).unusedName(label));
  return enter(new VariableScope(name, originalNameScope, outer, options), false, names);
}

export const VARIABLE_SCOPE = new CallSignature(
  'variableScope(nameOrScope?, defaultName?, values?, initializer?, regularizer?, reuse?, dtype?, auxiliaryNameScope?)',
);

export type ScopeArguments = [
  nameOrScope: string | VariableScope | null,
  ...rest: (string | null | ScopeOptions)[],
];

export function enterVariableScope(args: unknown[]): Entered<VariableScope> {
  const [given, defaultName, , initializer, regularizer, reuse, dtype, auxiliaryNameScope] =
    VARIABLE_SCOPE.bind(args);
  const options = { defaultName, initializer, regularizer, reuse, dtype, auxiliaryNameScope } as ScopeOptions;
  return openScope(given as string | VariableScope | undefined, options);
}

/**
 * Runs `body` with a prefix for getVariable's names, and a name scope to match.
 * @example
 * new tf.Graph().asDefault(() => {
 *   const make = () => tf.compat.v1.getVariable('w', [2]);
 *   return tf.compat.v1.variableScope('a', make) === tf.compat.v1.variableScope('a', { reuse: true }, make); // true
 * });
 */
export const variableScope = labelled(
  <R>(...args: [...ScopeArguments, body: (scope: VariableScope) => R]): R => {
    const body = args.pop() as (scope: VariableScope) => R;
    return runInside('variableScope', enterVariableScope(args), body);
  },
  VARIABLE_SCOPE.text,
);
