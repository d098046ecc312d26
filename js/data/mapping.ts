// Stages that apply a user's function.
import type { DType } from '../base/dtypes.js';
import { InvalidArgumentError } from '../base/errors.js';
import type { Tensor } from '../tensor/operand.js';
import { groupsOf, listed } from './batching.js';
import { asArguments, consume, ElementFunction, scalarFunction } from './element-function.js';
import { DenseLayout } from './layouts.js';
import {
  capturesOf,
  countArgument,
  stage,
  type Count,
  type Element,
  type Elements,
  type Pass,
  type Pipeline,
} from './pipeline.js';
import { valueArguments } from './sources.js';
import { int64s, numberOf, refuseElement, type Stored } from './stored.js';
import {
  commonStructure,
  DatasetSpec,
  layoutsOf,
  partSpecsOf,
  positionsIn,
  structureText,
} from './structure.js';

export function map(input: Pipeline, run: unknown, kind = '_MapDataset', owner = 'map'): Pipeline {
  const traced = new ElementFunction(owner, run, asArguments(input.structure));
  return stage(input, { kind, structure: traced.structure, uses: [traced] }, function* (elements, pass) {
    for (const element of elements) yield traced.call(element, pass);
  });
}

export function select(input: Pipeline, owner: 'filter' | 'takeWhile', predicate: unknown): Pipeline {
  const test = scalarFunction(owner, predicate, asArguments(input.structure), /bool/, 'bool');
  const kind = owner === 'filter' ? '_FilterDataset' : '_TakeWhileDataset';
  return stage(input, { kind, size: NaN, uses: [test] }, function* (elements, pass) {
    for (const element of elements) {
      const verdict = test.call(element, pass)[0] as Stored;
      if (verdict.shape.length) refuseElement(`${owner}: the function must return a scalar bool tensor`);
      if (verdict.raw[0]) yield element;
      else if (owner === 'takeWhile') return;
    }
  });
}

export function unique(input: Pipeline): Pipeline {
  if (!(input.structure instanceof DenseLayout))
    throw new InvalidArgumentError('unique: each element must be one tensor', { reason: 'wrong-type' });
  return stage(input, { kind: '_UniqueDataset', size: NaN }, function* (elements) {
    const seen = new Set<string>();
    for (const element of elements) {
      const { shape, raw } = element[0] as Stored;
      if (seen.size < seen.add(`${shape.join()} ${raw.join(' ')}`).size) yield element;
    }
  });
}

function innerStructure(owner: string, structure: unknown): unknown {
  if (structure instanceof DatasetSpec) return structure.structure;
  throw new InvalidArgumentError(
    `${owner}: the function must return a Dataset, but returns ${structureText(structure)}`,
    { reason: 'wrong-type' },
  );
}

/** Takes `blockLength` elements from each of `cycleLength` datasets in turn. */
export function interleave(
  input: Pipeline,
  owner: string,
  kind: string,
  run: unknown,
  cycleLength: Count,
  blockLength: Count,
): Pipeline {
  const cycle = countArgument(`${owner}: cycleLength`, cycleLength, 1);
  const block = countArgument(`${owner}: blockLength`, blockLength, 1);
  const nested = map(input, run, kind, owner);
  const changes = {
    kind,
    structure: innerStructure(owner, nested.structure),
    size: NaN,
    uses: [cycle, block],
  };
  return stage(nested, changes, function* (elements, pass) {
    const slots: (Elements | undefined)[] = [];
    let openCount = 0;
    let hasInput = true;
    for (let at = 0; hasInput || openCount; at = (at + 1) % cycle.in(pass)) {
      if (!slots[at] && hasInput) {
        const next = elements.next();
        hasInput = !next.done;
        if (!next.done) slots[at] = (next.value[0] as Pipeline).open(pass);
        openCount += Number(hasInput);
      }
      for (let taken = 0; taken < block.in(pass); taken++) {
        const next = slots[at]?.next();
        if (next?.done) [slots[at], openCount] = [undefined, openCount - 1];
        if (!next || next.done) break;
        yield next.value;
      }
    }
  });
}

export function groupByWindow(
  input: Pipeline,
  keyFunc: unknown,
  reduceFunc: unknown,
  windowSize: unknown,
): Pipeline {
  const owner = 'groupByWindow';
  const key = new DenseLayout([], 'int64');
  const keyOf = scalarFunction(owner, keyFunc, asArguments(input.structure), /int/, 'integer');
  const sizeFunc = typeof windowSize === 'function' ? windowSize : () => windowSize;
  const sizeOf = scalarFunction(`${owner}: windowSize`, sizeFunc, [key], /int/, 'integer');
  const reducer = new ElementFunction(owner, reduceFunc, [key, new DatasetSpec(input.structure)]);
  const structure = innerStructure(owner, reducer.structure);
  const changes = { kind: '_GroupByWindowDataset', structure, size: NaN, uses: [keyOf, sizeOf, reducer] };
  return stage(input, changes, function* (elements, pass) {
    const groups = groupsOf(
      elements,
      (element) => numberOf(keyOf.call(element, pass)[0] as Stored),
      (id) => numberOf(sizeOf.call([int64s([id], [])], pass)[0] as Stored),
    );
    for (const [id, group] of groups) {
      const [reduced] = reducer.call([int64s([id], []), listed(input.structure, group)], pass);
      yield* (reduced as Pipeline).open(pass);
    }
  });
}

/**
 * Traces a function of a state and an element, again with looser shapes until the state that it gives fits the one
 * that it takes. `stateIn` finds the state in its result.
 */
function tracedWithState(
  owner: string,
  input: Pipeline,
  initial: unknown,
  run: unknown,
  stateIn: (result: unknown) => unknown,
  numberDType?: DType,
) {
  const { structure: given, parts } = valueArguments(initial, numberDType);
  for (let structure = given; ;) {
    const layouts = layoutsOf(owner, structure);
    const traced = new ElementFunction(
      owner,
      run,
      [structure, input.structure],
      (leaf) => layouts[leaf]?.dtype,
    );
    const next = stateIn(traced.structure);
    const common = commonStructure(`${owner}: the state must keep its dtypes`, structure, next);
    if (structureText(common) === structureText(structure)) {
      const positions = positionsIn(next, structure);
      return {
        traced,
        structure,
        captures: capturesOf(traced, ...parts),
        first: (pass: Pass): Element => parts.map((part) => part.in(pass)),
        after: (result: Element) => positions.map((position) => result[position]) as Element,
      };
    }
    structure = common;
  }
}

/** A whole number is an int32 state, as in TensorFlow. JavaScript has no 0.0, so failing that it is like the elements. */
const withState: typeof tracedWithState = (owner, input, initial, run, stateIn) => {
  try {
    return tracedWithState(owner, input, initial, run, stateIn);
  } catch (error) {
    if (!(error instanceof InvalidArgumentError && input.structure instanceof DenseLayout)) throw error;
    return tracedWithState(owner, input, initial, run, stateIn, input.structure.dtype);
  }
};

export function scan(input: Pipeline, initial: unknown, run: unknown): Pipeline {
  const state = withState('scan', input, initial, run, (result) => {
    if (Array.isArray(result) && result.length === 2) return result[0] as unknown;
    throw new InvalidArgumentError('scan: the function must return [newState, output]', {
      reason: 'wrong-type',
    });
  });
  const structure = (state.traced.structure as unknown[])[1];
  return stage(input, { kind: '_ScanDataset', structure, uses: [state] }, function* (elements, pass) {
    let current = state.first(pass);
    for (const element of elements) {
      const result = state.traced.call([...current, ...element], pass);
      current = state.after(result);
      yield result.slice(current.length);
    }
  });
}

export function reduce(input: Pipeline, initial: unknown, run: unknown): [structure: unknown, Tensor[]] {
  if (input.size === Infinity)
    throw new InvalidArgumentError('reduce: the dataset never ends. Use take first');
  const state = withState('reduce', input, initial, run, (result) => result);
  const tensors = consume(capturesOf(input, state), partSpecsOf('reduce', state.structure), (pass) => {
    let current = state.first(pass);
    for (const element of input.open(pass))
      current = state.after(state.traced.call([...current, ...element], pass));
    return current;
  });
  return [state.structure, tensors];
}
