// What the placeholders of a traced function's graph stand for.
import { Body } from '../../../js/control/body.js';
import { within } from '../../../js/runtime/context.js';
import { convert } from '../../../js/runtime/convert.js';
import { EagerTensor } from '../../../js/tensor/eager-tensor.js';
import { engine, readArray, u32 } from '../../../js/engine/engine.js';
import type { Graph } from '../../../js/runtime/graph.js';
import { Borrowed } from '../../../js/runtime/host.js';
import { GRAPH, TENSOR } from '../../../js/engine/layout.js';
import { NDArray } from '../../../js/tensor/ndarray.js';
import type { GraphTensor } from '../../../js/runtime/operation.js';
import { tidy } from '../../../js/tensor/tidy.js';
import { EagerVariable } from '../../../js/runtime/variable.js';
import { withPinned } from '../../../js/memory/pin.js';

export type Feeds = Map<GraphTensor, NDArray | Borrowed>;

const holdsVariable = ({ pointer }: GraphTensor): boolean =>
  Boolean(engine.HEAPU8[pointer + TENSOR.isVariable]);

export interface Capture {
  isVariable: boolean;
  value(): NDArray;
}

/** The eager arguments of the call that is being traced. */
export function tracedArguments(graph: Graph): [GraphTensor, EagerTensor][] {
  if (!(graph instanceof Body)) return [];
  return graph.givens.flatMap((given, i): [GraphTensor, EagerTensor][] =>
    given instanceof EagerTensor && !given.isDisposed ? [[graph.parameters[i] as GraphTensor, given]] : [],
  );
}

/** The eager tensors and variables that a function uses from outside, by their placeholders. */
export function capturesOf(graph: Graph): Map<GraphTensor, Capture> {
  const captures = new Map<GraphTensor, Capture>();
  if (!(graph instanceof Body)) return captures;
  for (const variable of graph.variables) {
    try {
      // Brings a parked variable's elements back.
      withPinned(variable, () => null);
    } catch {
      // It was disposed of.
    }
  }
  const list = graph.pointer + GRAPH.captures;
  readArray(u32(list), u32(list + 4), 8, (at) => {
    const outside = u32(at);
    if (!u32(outside + TENSOR.data)) return;
    const capture = {
      isVariable: holdsVariable(graph.tensorAt(u32(at + 4))),
      value: () => NDArray.from(outside),
    };
    captures.set(graph.tensorAt(u32(at + 4)), capture);
  });
  return captures;
}

/** A function's ops demand a real variable where it captured one, so each is lent a copy. */
export function withVariables<R>(given: Map<GraphTensor, NDArray>, use: (feeds: Feeds) => R): R {
  const feeds: Feeds = new Map(given);
  const copies: EagerVariable[] = [];
  try {
    for (const [tensor, value] of given) {
      if (!tensor.graph.buildingFunction || !holdsVariable(tensor)) continue;
      within(null, () => {
        tidy(() => void copies.push(new EagerVariable(convert(value), tensor.name, false)));
        feeds.set(tensor, new Borrowed((copies.at(-1) as EagerVariable).pin()));
      });
    }
    return use(feeds);
  } finally {
    for (const copy of copies) copy.dispose();
  }
}

/** For the menu of graphs. Branches and loops' bodies are functions too. */
export function kindOfGraph(graph: Graph): string {
  if (!(graph instanceof Body)) return 'Graph';
  return graph.outer ? 'Inner function' : 'Function';
}
