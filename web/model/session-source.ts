// Values out of a live session, read without changing its variables.
import type { GraphTensor, Operation } from '../../js/runtime/operation.js';
import type { FeedDict, Session } from '../../js/runtime/session.js';
import { kindOf } from './graph.js';
import { failure, read, type Reading, type ValueSource } from './value.js';

const READS_ONLY = new Set(['ReadVariableOp', 'IsVariableInitialized']);

const changesVariable = (op: Operation): boolean =>
  op.spec.inputs.some((parameter) => parameter.isVariable) && !READS_ONLY.has(op.type);

function feedPairs(feedDict: FeedDict): (readonly [unknown, unknown])[] {
  return Symbol.iterator in feedDict ? [...feedDict] : Object.entries(feedDict);
}

function compute(session: Session, name: string, feedDict: FeedDict): Reading {
  const wanted = session.graph.getTensorByName(name);
  const feeds = feedPairs(feedDict);
  const fed = new Set(feeds.map(([key]) => (typeof key === 'string' ? key : (key as GraphTensor).name)));
  const needed = new Set<Operation>();

  // An assignment is not run: its variable's present value stands in for its result.
  const need = (tensor: GraphTensor): void => {
    if (fed.has(tensor.name)) return;
    let variable = tensor;
    while (changesVariable(variable.op)) variable = variable.op.inputs[0] as GraphTensor;
    if (variable === tensor) return void needed.add(tensor.op);
    fed.add(tensor.name);
    feeds.push([tensor, session.run(variable)]);
  };
  need(wanted);
  for (const op of needed) {
    if (changesVariable(op))
      return failure(
        `'${name}' waits for '${op.name}', which would change a variable, so it is not run here.`,
      );
    op.inputs.forEach(need);
    for (const control of op.controlInputs) needed.add(control);
  }

  try {
    return read(session.run(wanted, feeds as FeedDict));
  } catch (error) {
    const { message } = failure(error);
    const blamed = [...needed].find(
      (op) => ['placeholder', 'variable'].includes(kindOf(op.type)) && message.includes(`'${op.name}'`),
    );
    if (blamed && kindOf(blamed.type) === 'variable' && (error as Error).name === 'FailedPreconditionError')
      return { kind: 'none', reason: 'uninitialised', message, node: blamed.name };
    if (blamed?.type !== 'Placeholder' || fed.has(`${blamed.name}:0`)) throw error;
    const advice = `The placeholder '${blamed.name}' has not been fed. Give '${blamed.name}:0' a value in the view's feedDict.`;
    return { kind: 'none', reason: 'unfed', message: advice, node: blamed.name };
  }
}

export function sessionSource(session: Session, feedDict: FeedDict = []): ValueSource {
  return (name) =>
    new Promise<Reading>((resolve) => resolve(compute(session, name, feedDict))).catch(failure);
}
