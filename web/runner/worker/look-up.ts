// Finds what a name stands for, among the program's variables and in all of its drawings.
import { describe, didYouMean, nearest } from '../../../js/inspect/portable.js';
import { nodeNameOf, tensorNamesOf } from '../../model/graph.js';
import { EAGER, isGraph, type Drawing, type Found } from '../protocol.js';
import { nameOf, type Output } from './eager-record.js';
import type { Holding, Variables } from './variables.js';

function heldBy({ binding, drawing, tensor, isRepeated }: Holding<Output | string>): Found {
  const { name: variable, line } = binding;
  const name = typeof tensor === 'string' ? tensor : nameOf(tensor);
  const when = isRepeated ? ', the last time that it ran' : '';
  const isPlain = name === `${variable}:0` && !isRepeated;
  const text = isPlain ? '' : `Line ${line} gave '${name}' to the variable '${variable}'${when}.`;
  return { place: { drawing, name }, text, suggestions: [] };
}

const refusal = (text: string, suggestions: string[]): Found => ({
  text: text + didYouMean(suggestions),
  suggestions,
});

/** `drawings` are searched in order. */
export function lookUp(name: string, drawings: Drawing[], variables: Variables<Output | string>): Found {
  const node = nodeNameOf(name);
  const holding = variables
    .all(node, drawings[0]?.id ?? 0)
    .find(({ drawing }) => drawings.some(({ id }) => id === drawing));
  if (holding && name === node) return heldBy(holding);

  for (const { id, aliases } of drawings) {
    const found = aliases?.get(name);
    if (found) return { place: { drawing: id, name: found }, text: '', suggestions: [] };
  }

  const namesakes = drawings.flatMap(({ id, graph }) =>
    graph.nodes.filter((each) => each.name === node).map((each) => ({ id, tensors: tensorNamesOf(each) })),
  );
  for (const { id, tensors } of namesakes) {
    // In a graph, as in TensorFlow, an op's name is not its tensor's.
    const found = name === node && !isGraph(id) ? tensors[0] : tensors.find((tensor) => tensor === name);
    if (found) return { place: { drawing: id, name: found }, text: '', suggestions: [] };
  }
  if (holding && name === `${node}:0`) return heldBy(holding);

  // A layer's name stands for its output.
  const output = `${node}/output`;
  const model = drawings.find(
    ({ id, graph }) => id < EAGER && graph.nodes.some(({ name }) => name === output),
  );
  if (model) return { place: { drawing: model.id, name: `${output}:0` }, text: '', suggestions: [] };

  const tensors = namesakes[0]?.tensors;
  if (tensors) {
    const text =
      name === node
        ? `${describe(name)} names an op, not a tensor: a tensor's name is '<op name>:<output number>'.`
        : `There is no tensor ${describe(name)}: the op has ${tensors.length} output(s).`;
    return refusal(text, tensors.slice(0, 3));
  }
  const spellings = new Map(variables.names().map((each) => [each, each]));
  for (const { name, outputs } of drawings.flatMap(({ graph }) => graph.nodes))
    if (outputs.length) spellings.set(name, `${name}:0`);
  for (const alias of drawings.flatMap(({ aliases }) => [...(aliases?.keys() ?? [])]))
    spellings.set(alias, alias);
  const suggestions = nearest(node, spellings.keys()).map((each) => spellings.get(each) ?? each);
  return refusal(`The program has no tensor named ${describe(name)}.`, suggestions);
}
