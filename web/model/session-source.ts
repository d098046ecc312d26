// Values out of a live session, read without side effects.
import { isAssignment, look, needsOf } from '../../js/inspect/portable.js';
import type { FeedDict, GraphTensor, LoadedModel, Session } from '../../js/inspect/portable.js';
import { read, whyNoValue, type Reading, type ValueSource } from './value.js';

type Pair = readonly [unknown, unknown];

function compute(session: Session, name: string, feedDict: FeedDict, model: LoadedModel | null): Reading {
  const wanted = session.graph.getTensorByName(name);
  const given: Pair[] = Symbol.iterator in feedDict ? [...feedDict] : Object.entries(feedDict);
  const pairs = given.map(([key, x]): Pair => [
    model && typeof key === 'string' ? model.tensor(key, 'feed') : key,
    x,
  ]);
  const fed = new Set(pairs.map(([key]) => (typeof key === 'string' ? key : (key as GraphTensor).name)));

  // The view does not know what the session's runs gave an assignment, so its variable's present value stands in.
  const { feeds } = needsOf([wanted], (tensor) => {
    if (fed.has(tensor.name)) return null;
    let variable = tensor;
    while (isAssignment(variable.op)) variable = variable.op.inputs[0] as GraphTensor;
    return variable === tensor ? undefined : look(session, [variable])[0];
  });
  const standIns = [...feeds].filter(([tensor]) => !fed.has(tensor.name));
  return read(look(session, [wanted], [...pairs, ...standIns] as FeedDict)[0]);
}

/** With the session's `model`, feeds can go by its names. */
export function sessionSource(
  session: Session,
  feedDict: FeedDict = [],
  model: LoadedModel | null = null,
): ValueSource {
  return (name) =>
    new Promise<Reading>((resolve) => resolve(compute(session, name, feedDict, model))).catch((error) =>
      whyNoValue(error, (node) => `Give '${node}:0' a value in the view's feedDict.`),
    );
}
