// The signatures of traces, as TensorFlow prints them.
import { isPlainObject, mapNest } from '../../base/nest.js';
import { INSPECT } from '../../tensor/ndarray.js';
import { Operand } from '../../tensor/operand.js';
import { extensions } from '../function.js';
import { Spec } from '../tensor-spec.js';
import type { Trace } from '../trace.js';

/* eslint-disable @typescript-eslint/no-unused-vars -- merged interfaces must repeat their type parameters */
declare module '../function.js' {
  interface ConcreteFunction<A extends unknown[], R> {
    /** The arguments with a TensorSpec for each tensor, and then the keywords, of which there are none. */
    readonly structuredInputSignature: [unknown[], object];
    /** Its parameters, its result and the variables that it uses. */
    prettyPrintedSignature(): string;
  }
  interface TracedFunction<A extends unknown[], R> {
    /** The signature of each trace. */
    prettyPrintedConcreteSignatures(): string;
    /** The function that is traced. */
    readonly pythonFunction: (...args: A) => R;
  }
}
/* eslint-enable @typescript-eslint/no-unused-vars */

/** What both kinds of function carry, for exporting them. */
export interface Traces {
  traces: { values(): Iterable<Trace> };
  pythonFunction: object;
  inputSignature?: unknown;
}

/** From a `signature` such as the library's functions have, or else from source that lists plain names. */
export function parameterNames(func: { signature?: string; toString(): string }): string[] {
  const [, listed, lone] =
    /^[\w$ ]*\(([\w$?,\s]*)\)|^([\w$]+)\s*=>/.exec(func.signature ?? func.toString()) ?? [];
  return (listed ?? lone)?.match(/[\w$]+/g) ?? [];
}

function typeText(value: unknown): string {
  if (value instanceof Operand) return new Spec(value.shape, value.dtype, null).toString();
  if (Array.isArray(value)) return `Tuple[${value.map(typeText).join(', ')}]`;
  if (isPlainObject(value))
    return `Dict[${Object.entries(value)
      .map(([key, item]) => `['${key}', ${typeText(item)}]`)
      .join(', ')}]`;
  if (value === null || value === undefined) return 'None';
  if (typeof value === 'boolean') return `Literal[${value ? 'True' : 'False'}]`;
  if (typeof value === 'string') return `Literal['${value}']`;
  return typeof value === 'number' || typeof value === 'bigint'
    ? `Literal[${value}]`
    : `<${value.constructor.name}>`;
}

function signatureText(trace: Trace, func: object): string {
  const names = parameterNames(func);
  const section = (title: string, lines: string[]): string =>
    [title, ...(lines.length ? lines : ['None'])].join('\n  ');
  return [
    section(
      'Input Parameters:',
      trace.signature.map((arg, i) => `${names[i] ?? `args_${i}`} (POSITIONAL_OR_KEYWORD): ${typeText(arg)}`),
    ),
    section('Output Type:', [typeText(trace.outputs)]),
    section(
      'Captures:',
      [...trace.body.variables].map((variable) => `${variable.name}: ${typeText(variable)}`),
    ),
  ].join('\n');
}

extensions.concrete = (trace, func) => {
  const names = parameterNames(func);
  const toString = (): string => `ConcreteFunction ${signatureText(trace, func)}`;
  const specs = trace.signature.map((arg, i) =>
    mapNest(arg, (leaf) =>
      leaf instanceof Operand ? new Spec(leaf.shape, leaf.dtype, names[i] ?? null) : leaf,
    ),
  );
  return {
    traces: [trace],
    pythonFunction: func,
    structuredInputSignature: [specs, {}],
    prettyPrintedSignature: () => signatureText(trace, func),
    toString,
    [INSPECT]: toString,
  };
};

extensions.traced = (traces, func, inputSignature) => ({
  traces,
  inputSignature,
  pythonFunction: func,
  prettyPrintedConcreteSignatures: () =>
    [...traces.values()].map((trace) => signatureText(trace, func)).join('\n\n'),
});
