// A SavedModel's functions as functions of the program: they run eagerly, under a tape, and inside tf.function.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError, OpError } from '../../base/errors.js';
import { isPlainObject } from '../../base/nest.js';
import { areCompatible } from '../../base/shape.js';
import { tracedFunction } from '../../control/function.js';
import { Spec } from '../../control/tensor-spec.js';
import { within } from '../../runtime/context.js';
import { convert } from '../../runtime/convert.js';
import { getDefaultGraph } from '../../runtime/default-graph.js';
import type { Operand, Tensor, TensorLike } from '../../tensor/operand.js';
import { libraryFunction, withTemporaries } from '../../tensor/ownership.js';
import { confinedTo } from '../folders/confined.js';
import type { Folder } from '../folders/folder.js';
import type { GraphDef } from '../graph/graph-def.js';
import { importInto } from '../graph/import-graph.js';
import { producerName } from '../graph/node-order.js';
import { inlineCalls, needed } from '../meta-graph/inline.js';
import type { FunctionSpec } from '../meta-graph/messages.js';
import { decodeStructure, filled, specsOf } from './structures.js';

/** A part of a graph that can be called. */
export interface Subgraph {
  graphDef: GraphDef;
  inputs: readonly (readonly [tensor: string, spec: Spec])[];
  outputs: readonly string[];
  /** Nodes that run for their effects. */
  targets: readonly string[];
  /** What takes the place of variables' and tables' nodes. */
  resources: ReadonlyMap<string, () => Operand>;
}

export type FlatCall = (tensors: Tensor[]) => Tensor[];

function importSubgraph(
  { graphDef, inputs, outputs, targets, resources }: Subgraph,
  tensors: Tensor[],
): Tensor[] {
  const given = new Map<string, Operand>(inputs.map(([name], i) => [name, tensors[i] as Tensor]));
  const fed = new Set([...resources.keys(), ...[...given.keys()].map(producerName)]);
  const roots = [...outputs, ...targets];
  const opened = inlineCalls({ ...graphDef, node: needed(graphDef.node ?? [], roots, fed) });
  const node = needed(opened, roots, fed).filter(({ name }) => !fed.has(name));
  for (const name of new Set([...node.flatMap((def) => def.input ?? []), ...outputs].map(producerName))) {
    const resource = resources.get(name)?.();
    if (resource) given.set(`${name}:0`, resource);
  }
  const importer = importInto(getDefaultGraph(), { ...graphDef, node }, (name) => `restored/${name}`, given);
  return outputs.map((name) => importer.tensor(name));
}

/** It is traced when it is first called. */
export function callable(describeIt: () => Subgraph, assets: Folder): FlatCall {
  const trace = () => {
    const subgraph = describeIt();
    const restored = libraryFunction((...tensors: Tensor[]) => importSubgraph(subgraph, tensors));
    return tracedFunction(restored).getConcreteFunction(
      ...subgraph.inputs.map(([, spec]) => new Spec(spec.shape, spec.dtype, null)),
    );
  };
  let concrete: ReturnType<typeof trace> | undefined;
  return (tensors) => confinedTo(assets, () => (concrete ??= within(null, trace))(...tensors));
}

/** Adds the tensors in `given` to `tensors`, and tells whether it is like what was traced. */
function fits(traced: unknown, given: unknown, tensors: Tensor[]): boolean {
  if (traced instanceof Map) {
    if (!isPlainObject(given) || Object.keys(given).length !== traced.size) return false;
    return [...traced].every(([key, item]) => fits(item, given[key as string], tensors));
  }
  if (Array.isArray(traced))
    return (
      Array.isArray(given) &&
      given.length === traced.length &&
      traced.every((item, i) => fits(item, given[i], tensors))
    );
  if (!(traced instanceof Spec)) return traced === (given ?? null);
  if (given === undefined || given === null) return false;
  try {
    const tensor = convert(given as TensorLike, { hint: traced.dtype });
    tensors.push(tensor);
    return tensor.dtype === traced.dtype && areCompatible(tensor.shape, traced.shape);
  } catch (error) {
    if (error instanceof OpError && error.name === 'InvalidArgumentError') return false;
    throw error;
  }
}

function textOf(value: unknown): string {
  if (value instanceof Map || isPlainObject(value)) {
    const entries = value instanceof Map ? [...(value as Map<string, unknown>)] : Object.entries(value);
    return `{${entries.map(([key, item]) => `${key}: ${textOf(item)}`).join(', ')}}`;
  }
  if (Array.isArray(value) && value.some((item) => item instanceof Spec))
    return `[${value.map(textOf).join(', ')}]`;
  const { dtype, shape } = Object(value) as Partial<Spec>;
  return dtype ? String(new Spec(shape ?? null, dtype, null)) : describe(value);
}

export interface Parameters {
  names: string[];
  defaults: Map<string, unknown>;
}

export function parametersOf({ fullargspec, isMethod }: FunctionSpec = {}): Parameters {
  const spec = decodeStructure(fullargspec);
  const field = (name: string): unknown => (spec instanceof Map ? spec.get(name) : undefined);
  const [all, values] = ['args', 'defaults'].map((name) => [field(name) ?? []].flat()) as [
    string[],
    unknown[],
  ];
  const keywordOnly = field('kwonlydefaults');
  const defaults = new Map(keywordOnly instanceof Map ? (keywordOnly as Map<string, unknown>) : []);
  values.forEach((value, i) => defaults.set(all[all.length - values.length + i] ?? '', value));
  return { names: all.slice(isMethod ? 1 : 0), defaults };
}

export interface RestoredTrace {
  /** By name, or by position where they have none, in the order in which their tensors are passed. */
  parameters: Map<string, unknown>;
  results: unknown;
  call: FlatCall;
}

export const byName = (values: readonly unknown[], names: readonly string[]): [string, unknown][] =>
  values.map((value, i) => [names[i] ?? `#${i}`, value]);

export type RestoredFunction = (...args: unknown[]) => unknown;

/** Each call goes to the first trace that its arguments fit. A last argument that is an object may hold keywords. */
export function restoredFunction(
  label: string,
  traces: readonly RestoredTrace[],
  { names, defaults }: Parameters,
): RestoredFunction {
  const known = new Set([
    ...names,
    ...defaults.keys(),
    ...traces.flatMap(({ parameters }) => [...parameters.keys()]),
  ]);
  function dispatch(args: unknown[]): unknown {
    const last = args.at(-1);
    const hasKeywords = isPlainObject(last) && Object.keys(last).every((key) => known.has(key));
    const given = new Map(
      hasKeywords ? [...byName(args.slice(0, -1), names), ...Object.entries(last)] : byName(args, names),
    );
    for (const { parameters, results, call } of traces) {
      const tensors: Tensor[] = [];
      const isMatch = [...new Set([...parameters.keys(), ...given.keys()])].every((name) => {
        const traced = parameters.has(name) ? parameters.get(name) : defaults.get(name);
        const value = given.get(name) ?? defaults.get(name);
        // Keras saves `training: null` as false.
        return fits(traced, traced === false ? (value ?? false) : value, tensors);
      });
      if (isMatch) return filled(results, [...call(tensors)]);
    }
    const options = traces.map(({ parameters }) => `\n  ${textOf(parameters)}`);
    throw new InvalidArgumentError(
      `${label}: it was not saved for the arguments ${textOf(given)}, but for:${options.join('') || ' none'}`,
    );
  }
  return (...args) => withTemporaries(() => dispatch(args));
}

/** A signature: it takes tensors by their keys, and gives an object of them. */
export interface RestoredSignature {
  (...args: unknown[]): Record<string, Tensor>;
  /** No positional arguments, and a TensorSpec for each key. */
  structuredInputSignature: [[], Record<string, Spec>];
  structuredOutputs: Record<string, Spec>;
}

export const restoredSignature = (label: string, trace: RestoredTrace): RestoredSignature =>
  Object.assign(
    restoredFunction(label, [trace], { names: [...trace.parameters.keys()], defaults: new Map() }),
    {
      structuredInputSignature: [[], Object.fromEntries(trace.parameters)],
      structuredOutputs: filled(trace.results, specsOf(trace.results)),
    },
  ) as RestoredSignature;
