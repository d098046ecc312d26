// Which variable goes by which name in a file, and whether a file fits them.
import { describe, didYouMean, nearest } from '../../base/describe.js';
import type { EagerTensor } from '../../tensor/eager-tensor.js';
import { InvalidArgumentError, NotFoundError } from '../../base/errors.js';
import { isPlainObject } from '../../base/nest.js';
import { areCompatible, typeText } from '../../base/shape.js';
import { EagerVariable, Variable } from '../../runtime/variable.js';
import { refuse } from './refuse.js';
import type { Entry, Stored } from './stored.js';

/** Looking for a similar name takes time in proportion to the file's names. */
const MAX_HINTS = 20;

/**
 * In the order of flattenNest. An object's keys are joined by slashes. In a plain list variables go by their own
 * names, and in a list under a key by position, since an optimizer's need not have names that differ.
 */
export function nameVariables(nest: unknown): Map<string, Variable> {
  const named = new Map<string, Variable>();
  const visit = (item: unknown, path: string[]): void => {
    if (Array.isArray(item) || isPlainObject(item)) {
      for (const [key, child] of Object.entries(item))
        visit(child, Array.isArray(item) && !path.length ? path : [...path, key]);
      return;
    }
    if (!(item instanceof Variable)) {
      refuse(
        `${path.length ? `'${path.join('/')}'` : 'an item'} is ${describe(item)}, not a variable. For an optimizer pass its .variables; tensors go in tf.io.saveSafetensors`,
      );
    }
    const name = path.length ? path.join('/') : item.name.replace(/:0$/, '');
    if (named.has(name))
      refuse(
        `two variables go by '${name}'. Give each a name of its own, or pass an object such as { w, b }`,
      );
    named.set(name, item);
  };
  visit(nest, []);
  if (!named.size) refuse('there are no variables');
  return named;
}

export function nameEagerVariables(nest: unknown): Map<string, Variable> {
  const named = nameVariables(nest);
  for (const [name, variable] of named) {
    if (!(variable instanceof EagerVariable))
      refuse(`'${name}' is a graph's variable, whose value is in a session: use tf.compat.v1.train.Saver`);
  }
  return named;
}

/** Each variable's saved value, and the names left over. Throws a list of everything that does not fit. */
export function match(
  variables: Map<string, Variable>,
  entries: readonly Entry[],
  allowsUnused: boolean,
): { values: Stored[]; unused: string[] } {
  const saved = new Map(entries);
  const unused = [...saved.keys()].filter((name) => !variables.has(name));
  const [missing, unlike, values]: [string[], string[], Stored[]] = [[], [], []];
  for (const [name, variable] of variables) {
    const value = saved.get(name);
    if (!value)
      missing.push(
        `'${name}' is not in the file.${missing.length < MAX_HINTS ? didYouMean(nearest(name, unused)) : ''}`,
      );
    else if (value.dtype !== variable.dtype || !areCompatible(variable.shape, value.shape))
      unlike.push(`'${name}' is ${typeText(variable)}, but the file has ${typeText(value)}.`);
    else values.push(value);
  }
  const lines = [...missing, ...unlike];
  if (!lines.length && (allowsUnused || !unused.length)) return { values, unused };
  if (!allowsUnused && unused.length) {
    lines.push(
      ...unused.map((name) => `'${name}' is in the file, but no variable takes it.`),
      "To leave those out, pass { partial: true }. If they are an optimizer's, call its build(variables) first.",
    );
  }
  throw new (missing.length && !unlike.length ? NotFoundError : InvalidArgumentError)(
    ['the file does not fit, so nothing was changed:', ...lines].join('\n  '),
  );
}

/** Assigns all or, should one fail because it was disposed or memory ran out, none. */
export function assignAll(variables: readonly Variable[], values: readonly EagerTensor[]): void {
  const before = variables.map((variable) => variable.readValue());
  let done = 0;
  try {
    for (const variable of variables) {
      variable.assign(values[done] as EagerTensor);
      done++;
    }
  } catch (error) {
    before.slice(0, done).forEach((value, i) => variables[i]?.assign(value));
    throw error;
  }
}
