// What the graph of a function, a branch or a loop's body has that a plain graph has not.
import { Body } from '../control/body.js';
import { engine, readList, u32, type Pointer } from '../engine/engine.js';
import { CAPTURE, FUNCTION, GRAPH, TENSOR } from '../engine/layout.js';
import { withPinned } from '../memory/pin.js';
import type { Graph } from '../runtime/graph.js';
import type { GraphTensor, Operation } from '../runtime/operation.js';
import { EagerTensor } from '../tensor/eager-tensor.js';
import { hasElements, Held } from './held.js';

/** Whether the graph was built inside another. */
export const isNested = (graph: Graph): boolean => graph instanceof Body && graph.outer !== null;

/** A function's ops demand a real variable for such a placeholder. */
export const holdsVariable = ({ pointer }: GraphTensor): boolean => Boolean(u32(pointer + TENSOR.isVariable));

/** Whether it is the output of a graph's node, and not a value. */
export const isSymbolic = (tensor: Pointer): boolean => Boolean(u32(tensor + TENSOR.producer));

/** The eager arguments of the call that is being traced. */
export function tracedArguments(graph: Graph): [GraphTensor, EagerTensor][] {
  if (!(graph instanceof Body)) return [];
  return graph.givens.flatMap((given, i): [GraphTensor, EagerTensor][] =>
    given instanceof EagerTensor && !given.isDisposed ? [[graph.parameters[i] as GraphTensor, given]] : [],
  );
}

/** The tensors and variables that a function uses from outside, by their placeholders. */
export function capturesOf(graph: Graph): Map<GraphTensor, Pointer> {
  return new Map(
    readList(graph.pointer + GRAPH.captures, CAPTURE.size, (at) => [
      graph.tensorAt(u32(at + CAPTURE.inside)),
      u32(at + CAPTURE.outside),
    ]),
  );
}

/** What a captured eager tensor or variable holds now. */
export function holdCaptured(placeholder: GraphTensor): Held | undefined {
  const { graph } = placeholder;
  const outside = capturesOf(graph).get(placeholder);
  if (!outside || isSymbolic(outside)) return undefined;
  for (const variable of graph instanceof Body ? graph.variables : []) {
    try {
      const held = withPinned(variable, (pointer) => (pointer === outside ? Held.at(outside) : undefined));
      if (held) return held;
    } catch {
      // It was disposed of.
    }
  }
  return hasElements(outside) ? Held.at(outside) : undefined;
}

/** The graphs of an If's branches or a While's condition and body, by attribute. */
export function bodiesOf(op: Operation): [role: string, graph: Pointer][] {
  return [...op.spec.attrs]
    .filter(([role, { kind }]) => kind === 'func' && role !== 'f')
    .map(([role]) => [role, u32((op.getAttr(role) as { pointer: Pointer }).pointer + FUNCTION.graph)]);
}

/** The program's own object for a branch or a loop's body is disposed of once its op is built. This one lasts. */
export const reopen = (graph: Pointer): Graph => new Body(null, engine.retain(graph));
