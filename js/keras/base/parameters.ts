// The kinds of parameter that a Keras class can declare. One declaration gives the constructor's signature, the
// default, the check, the attribute and the entry in the config.
import { describe, nearest } from '../../base/describe.js';
import { InvalidArgumentError, UnimplementedError } from '../../base/errors.js';

/** In place of a default. */
export const REQUIRED = Symbol('required');

export interface Parameter<Name extends string = string, Given = never, Value = unknown> {
  readonly name: Name;
  /** Stands in for an argument that is left out. An explicit null is not replaced. */
  readonly fallback: unknown;
  /** Checks what was given, or what a config holds, and gives the attribute's value. */
  read(given: Given): Value;
  /** What the config holds for the attribute, if not the attribute itself. Undefined leaves it out. */
  write?(value: Value): unknown;
  /** It makes no attribute and no entry in the config: the constructor reads it from `argumentsOf`. */
  readonly isTransient?: boolean;
}

type Fallback<T> = T | typeof REQUIRED;

export function refuseArgument(name: string, wanted: string, given: unknown, suggestions?: string[]): never {
  throw new InvalidArgumentError(`${name} must be ${wanted}, but is ${describe(given)}`, { suggestions });
}

/** The general form. */
export const parameter = <Name extends string, Given, Value>(
  name: Name,
  fallback: Fallback<NoInfer<Given>>,
  read: (given: Given) => Value,
  write?: (value: Value) => unknown,
): Parameter<Name, Given, Value> => ({ name, fallback, read, write });

/** Takes any value. Give the type through the default: `anything('axis', null as number | null)`. */
export const anything = <Name extends string, T>(name: Name, fallback: Fallback<T>): Parameter<Name, T, T> =>
  parameter(name, fallback, (given: T) => given);

/** Takes the values that pass a test. `wanted` completes "it must be ...". */
export const checked = <Name extends string, T>(
  name: Name,
  fallback: Fallback<NoInfer<T>>,
  wanted: string,
  isValid: (given: T) => boolean,
): Parameter<Name, T, T> =>
  parameter(name, fallback, (given: T) => (isValid(given) ? given : refuseArgument(name, wanted, given)));

export const flag = <Name extends string>(name: Name, fallback: boolean): Parameter<Name, boolean, boolean> =>
  parameter(name, fallback, (given: unknown) =>
    [true, false, 0, 1, null].includes(given as boolean)
      ? !!given
      : refuseArgument(name, 'true or false', given),
  );

function rangeText(least: number, most: number): string {
  if (least === -Infinity) return '';
  return most === Infinity ? ` from ${least} up` : ` from ${least} to ${most}`;
}

export const real = <Name extends string>(
  name: Name,
  fallback: Fallback<number | null> = REQUIRED,
  least = -Infinity,
  most = Infinity,
) =>
  checked(
    name,
    fallback as number,
    `a number${rangeText(least, most)}`,
    (given: number) => typeof given === 'number' && given >= least && given <= most,
  );

export const integer = <Name extends string>(
  name: Name,
  fallback: Fallback<number | null> = REQUIRED,
  least = -Infinity,
) =>
  checked(
    name,
    fallback as number,
    `a whole number${rangeText(least, Infinity)}`,
    (given: number) => Number.isInteger(given) && given >= least,
  );

/** A whole number from 1 up. */
export const count = <Name extends string>(name: Name, fallback: Fallback<number | null> = REQUIRED) =>
  integer(name, fallback, 1);

export const text = <Name extends string>(name: Name, fallback: Fallback<string | null> = REQUIRED) =>
  checked(name, fallback as string, 'a string', (given: string) => typeof given === 'string');

/** One of some strings, in any letter case. Null gives the default. */
export const choice = <Name extends string, const Choice extends string>(
  name: Name,
  fallback: Fallback<NoInfer<Choice> | null>,
  choices: readonly Choice[],
): Parameter<Name, Choice, Choice> =>
  parameter(name, fallback as Choice, (given: Choice) => {
    const lowered = String(given ?? fallback).toLowerCase();
    const wanted = `one of ${choices.map(describe).join(', ')}`;
    return (
      choices.find((item) => item === lowered) ?? refuseArgument(name, wanted, given, nearest(given, choices))
    );
  });

/** An array of whole numbers. With a `length`, one number stands for that many of it. */
export const integers = <Name extends string>(
  name: Name,
  fallback: Fallback<number | readonly number[] | null> = REQUIRED,
  { length, least = -Infinity }: { length?: number; least?: number } = {},
): Parameter<Name, number | readonly number[], number[]> =>
  parameter(name, fallback as number, (given: number | readonly number[]) => {
    const items = typeof given === 'number' ? Array<number>(length ?? 1).fill(given) : given;
    const isValid = (item: number): boolean => Number.isInteger(item) && item >= least;
    if (Array.isArray(items) && items.length === (length ?? items.length) && items.every(isValid))
      return [...(items as number[])];
    return refuseArgument(
      name,
      `a whole number${rangeText(least, Infinity)}, or an array of ${length ?? 'them'}`,
      given,
    );
  });

/** Also takes null, which is the default if the parameter had none. */
export const nullable = <Name extends string, Given, Value>(
  inner: Parameter<Name, Given, Value>,
): Parameter<Name, Given | null, Value | null> => ({
  ...inner,
  fallback: inner.fallback === REQUIRED ? null : inner.fallback,
  read: (given) => (given === null ? null : inner.read(given)),
  write: inner.write && ((value) => (value === null ? null : inner.write?.(value))),
});

/** An attribute that Keras leaves out of the config. */
export const unsaved = <P extends Parameter>(inner: P): P => ({ ...inner, write: () => undefined });

/** An attribute that Keras leaves out of the config while it is null. */
export const savedIfSet = <P extends Parameter>(inner: P): P => ({
  ...inner,
  write: (value) => (value === null ? undefined : (inner.write?.(value) ?? value)),
});

export const transient = <Name extends string, Given>(
  inner: Parameter<Name, Given>,
): Parameter<Name, Given, never> => ({ ...inner, isTransient: true }) as Parameter<Name, Given, never>;

/** One of Keras's that is supported only at its default. */
export const unsupported = <Name extends string>(name: Name, fallback: unknown = null) =>
  parameter(name, fallback, (given: unknown) => {
    if (given === null || given === fallback) return fallback;
    throw new UnimplementedError(`${name} is not supported, but is ${describe(given)}. Leave it out`);
  });

export const dataFormat = choice('dataFormat', 'channels_last', ['channels_last', 'channels_first']);
export const seed = nullable(integer('seed'));
