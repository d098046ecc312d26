// Python's calling convention: any argument can go by keyword in one trailing plain object, and null means None.
import { nearest } from '../base/describe.js';
import { blamed } from '../base/blame.js';
import { findDType, type DType, type DTypeAlias } from '../base/dtypes.js';
import { InvalidArgumentError } from '../base/errors.js';
import { isPlainObject } from '../base/nest.js';

type Bare<S extends string> = S extends `${infer Name}${'?' | '*'}` ? Bare<Name> : S;
type Split<S extends string> = S extends `${infer First}, ${infer Rest}`
  ? [Bare<First>, ...Split<Rest>]
  : S extends ''
    ? []
    : [Bare<S>];
type Names<S extends string> = S extends `${string}(${infer List})` ? Split<List> : never;
type Given<T> = DType extends T ? T | DTypeAlias : T;
type Positional<A extends unknown[]> = { [I in keyof A]: Given<undefined extends A[I] ? A[I] | null : A[I]> };
type Leading<A extends unknown[]> = A extends [...infer Init, unknown] ? Init | Leading<Init> : never;
type Keywords<N extends string[], A extends unknown[]> = {
  [I in keyof N & keyof A & `${number}` as N[I] & string]?: Given<A[I]> | null | undefined;
};

/** A function whose parameters, named in `S`, can also be passed by keyword. */
export interface Api<S extends string, A extends unknown[], R> {
  (...args: Positional<A>): R;
  (...args: [...Leading<Required<Positional<A>>>, Keywords<Names<S>, Required<A>>]): R;
}

/** The names that TensorFlow gives to parameters that take a dtype. */
const DTYPE_PARAMETER = /^dtype|Dtype$|^(out|output|index|result)Type$|^outIdx$/;

/**
 * A parsed `name(required, optional?)`. A `*` after a name says that the parameter may itself be a plain object:
 * one in its place is then read as keywords only if its keys all name parameters, or one looks meant to.
 */
export class CallSignature {
  readonly name: string;
  readonly #words: string[];
  readonly #names: string[];
  readonly #required: number;
  readonly #dtypePositions: number[];

  constructor(readonly text: string) {
    [this.name = '', ...this.#words] = text.split(/[(), ]+/).filter(Boolean);
    this.#names = this.#words.map((word) => word.replace(/[*?]+/, ''));
    this.#required = this.#words.findLastIndex((word) => !word.endsWith('?')) + 1;
    this.#dtypePositions = this.#names.flatMap((name, i) => (DTYPE_PARAMETER.test(name) ? i : []));
  }

  #refuse(complaint: string, suggestions: string[] = []): never {
    const advice = (spell: (name: string) => string): string => {
      const listed = this.#names.map((name, i) => spell(name) + (this.#words[i]?.endsWith('?') ? '?' : ''));
      return `The parameters are (${listed.join(', ')}).`;
    };
    throw blamed(this.name, new InvalidArgumentError(complaint, { reason: 'bad-call', suggestions, advice }));
  }

  #isKeywords(value: Record<string, unknown>, position: number): boolean {
    const word = this.#words[position];
    if (!word?.includes('*')) return true;
    const own = this.#names[position] ?? '';
    const isOptional = word.endsWith('?');
    if (!isOptional && !(own in value)) return false;
    const keys = Object.keys(value);
    if (keys.every((key) => this.#names.includes(key))) return true;
    // A misspelt keyword must be refused, and not taken for data. A tensor's name is never one.
    const remaining = this.#names.slice(isOptional ? position : position + 1);
    return keys.some((key) => !key.includes(':') && nearest(key, remaining).length);
  }

  #spread(args: unknown[], given: Record<string, unknown>): void {
    const positional = --args.length;
    for (const [key, value] of Object.entries(given)) {
      const position = this.#names.indexOf(key);
      if (position < 0)
        this.#refuse(`there is no parameter '${key}'.`, nearest(key, this.#names).slice(0, 1));
      if (position < positional && (args[position] ?? null) !== null)
        this.#refuse(`'${key}' was given twice.`);
      args[position] = value;
    }
  }

  /**
   * Rewrites `args` as positional ones, with undefined for null so that JavaScript's defaults apply, and with
   * dtypes under their own names.
   */
  bind(args: unknown[]): unknown[] {
    const last = args[args.length - 1];
    if (isPlainObject(last) && this.#isKeywords(last, args.length - 1)) this.#spread(args, last);
    if (args.length > this.#names.length) this.#refuse(`${args.length} arguments are too many.`);
    for (let i = 0; i < args.length || i < this.#required; i++) {
      if (args[i] === null) args[i] = undefined;
      else if (args[i] === undefined && !this.#words[i]?.endsWith('?'))
        this.#refuse(`'${this.#names[i] ?? ''}' is missing.`);
    }
    for (const position of this.#dtypePositions) {
      if (args[position] !== undefined) args[position] = findDType(args[position]) ?? args[position];
    }
    return args;
  }

  /**
   * Like `bind`, for code that checks its own arguments: a call without keywords passes untouched, and null stays.
   * The keywords of a context come before its callback, `body`. A parameter with a `*` keeps any object in its place.
   */
  bindKeywords(args: unknown[]): unknown[] {
    const hasBody = typeof args[args.length - 1] === 'function' && this.#names.at(-1) === 'body';
    const position = args.length - (hasBody ? 2 : 1);
    const given = args[position];
    if (!isPlainObject(given) || this.#words[position]?.includes('*')) return args;
    const all = hasBody ? { ...given, body: args.at(-1) } : given;
    return this.bind([...args.slice(0, position), all]).map((arg) => arg ?? null);
  }
}

/** The value of a parameter that also goes by an older name. */
export function renamed<T>(
  name: string,
  value: T | undefined,
  oldName: string,
  oldValue: T | undefined,
): T | undefined {
  if (value === undefined || oldValue === undefined) return value ?? oldValue;
  throw new InvalidArgumentError(`'${oldName}' is an older name for '${name}': give only one of them`);
}

/** Gives a function its name, and the `signature` text that the playground's completion shows. */
export function labelled<F extends object>(wrapper: F, signature: string): F {
  const name = signature.slice(0, signature.indexOf('('));
  return Object.defineProperties(wrapper, {
    name: { value: name },
    signature: { value: signature.replaceAll('*', '') },
  });
}

/** Lets `run` take keywords. Use `api` instead for a function that computes tensors. */
export function keywords<S extends string, A extends unknown[], R>(
  signature: S,
  run: (this: never, ...args: A) => R,
): Api<S, A, R> {
  let parsed: CallSignature | undefined;
  return labelled(function (this: never, ...args: unknown[]): R {
    return run.apply(this, (parsed ??= new CallSignature(signature)).bind(args) as A);
  }, signature);
}

/**
 * Lets methods of a class take keywords, given a signature for each. Declare the keywords' types as an overload.
 */
export function keywordMethods({ prototype }: { prototype: object }, ...signatures: string[]): void {
  for (const text of signatures) {
    const signature = new CallSignature(text);
    const method = Reflect.get(prototype, signature.name) as (...args: unknown[]) => unknown;
    function withKeywords(this: unknown, ...args: unknown[]): unknown {
      return method.apply(this, signature.bindKeywords(args));
    }
    Reflect.set(prototype, signature.name, labelled(withKeywords, text));
  }
}

/** Makes a factory stand for a class: it works with or without `new`, and on the right of `instanceof`. */
export function constructible<S extends string, A extends unknown[], R>(
  factory: Api<S, A, R>,
  { prototype }: { prototype: object },
): Api<S, A, R> & {
  new (...args: Positional<A>): R;
  new (...args: [...Leading<Required<Positional<A>>>, Keywords<Names<S>, Required<A>>]): R;
} {
  return Object.assign(factory, { prototype }) as never;
}
