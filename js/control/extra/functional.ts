// mapFn, scan and the folds: loops over the first axis of a nest of tensors.
import { runBody } from '../../base/contexts.js';
import { describe } from '../../base/describe.js';
import { asDType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { flattenNest, isPlainObject, mapNest, mapValues, packNest, type Nest } from '../../base/nest.js';
import { shapeText } from '../../base/shape.js';
import { context, within } from '../../runtime/context.js';
import { firstOperand } from '../../runtime/convert.js';
import { named, op } from '../../runtime/dispatch.js';
import { Composite } from '../../tensor/composite.js';
import { keywords, renamed } from '../../tensor/keywords.js';
import { NDArray } from '../../tensor/ndarray.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { callUser, withTemporaries } from '../../tensor/ownership.js';
import { Body } from '../body.js';
import { whileLoop } from '../flow.js';
import { asResult, partsLike } from '../structure.js';
import { Spec } from '../tensor-spec.js';
import { rowsOf, TensorArray } from './tensor-array.js';

type Callback = (...args: never[]) => unknown;

/** Arrays that hold tensors are structures, as Python's tuples are. An array of plain numbers is one tensor. */
function asTensors(owner: string, nest: unknown, like?: Tensor): unknown {
  const holdsTensors = (items: unknown[]): boolean =>
    !!firstOperand(items) || items.some((item) => item instanceof NDArray || isPlainObject(item));
  if (Array.isArray(nest) && holdsTensors(nest)) return nest.map((item) => asTensors(owner, item, like));
  if (isPlainObject(nest)) return mapValues(nest, (item) => asTensors(owner, item, like));
  if (nest instanceof Composite)
    throw new InvalidArgumentError(`${owner}: it takes dense tensors, not ${describe(nest)}`);
  return asResult(owner, nest, like?.dtype);
}

const leavesOf = (nest: unknown): Tensor[] => flattenNest(nest) as Tensor[];

/** The size of the first axis, which all must share. Null if a graph does not know it. */
function sharedLength(owner: string, tensors: Tensor[]): number | null {
  const lengths = new Set(tensors.flatMap(({ shape }) => shape?.[0] ?? []));
  if (tensors.length && lengths.size < 2 && tensors.every(({ ndim }) => ndim !== 0))
    return [...lengths][0] ?? null;
  throw new InvalidArgumentError(
    `${owner}: elems must be tensors with a first axis of the same size, but the shapes are ${tensors.map(({ shape }) => shapeText(shape)).join(', ')}`,
  );
}

interface Walk {
  owner: string;
  elems: unknown;
  /** What the first step is given. Undefined takes the first slice, and starts at the second. */
  initial: unknown;
  reverse: boolean;
  /** The next state, and what to stack. */
  step(state: unknown, slice: unknown): [state: unknown, outputs: unknown];
  /** Whether the first slice is an output, when it is the initial state. */
  stacksFirst?: boolean;
}

function walkNow(walk: Walk, length: number): [unknown, unknown] {
  const columns = leavesOf(walk.elems).map(rowsOf);
  let state = walk.initial;
  const outputs = new Array<unknown>(length);
  for (let done = 0; done < length; done++) {
    const i = walk.reverse ? length - 1 - done : done;
    const slice = packNest(
      walk.elems,
      columns.map((rows) => rows[i]),
    );
    [state, outputs[i]] =
      state === undefined ? [slice, walk.stacksFirst ? slice : []] : walk.step(state, slice);
  }
  const complaint = `${walk.owner}: fn must return the same structure each time`;
  const rows = outputs.map((output) => partsLike(outputs[0], output, complaint) as Tensor[]);
  const stacks = rows[0]?.map((_, leaf) => op('Pack', [rows.map((row) => row[leaf] as Tensor)]));
  return [state, stacks && packNest(outputs[0], stacks)];
}

/** `outputs` has a dtype, or a spec, for each tensor that a step gives to stack. */
function walkInGraph(walk: Walk, length: number | null, outputs: unknown): [unknown, unknown] {
  const { owner, elems, reverse } = walk;
  const tensors = leavesOf(elems);
  const count = length ?? op('Gather', [op('Shape', [tensors[0] as Tensor]), 0]);
  const columns = tensors.map((tensor) => new TensorArray(tensor.dtype, count).unstack(tensor));
  const indexOf = (done: TensorLike): TensorLike =>
    reverse ? op('Sub', [op('Sub', [count, 1]), done]) : done;
  const sliceAt = (i: TensorLike): unknown =>
    packNest(
      elems,
      columns.map((column) => column.read(i)),
    );
  const written = (arrays: TensorArray[], i: TensorLike, values: unknown): TensorArray[] => {
    const parts = partsLike(
      outputs,
      values,
      `${owner}: fn must return the structure of its output signature`,
    );
    return arrays.map((array, leaf) => array.write(i, parts[leaf] as Tensor));
  };
  let arrays = flattenNest(outputs).map((type) =>
    type instanceof Spec
      ? new TensorArray(type.dtype, count, { elementShape: type.shape })
      : new TensorArray(asDType(type), count),
  );
  const takesFirst = walk.initial === undefined;
  const initial = takesFirst ? sliceAt(indexOf(0)) : walk.initial;
  if (takesFirst && walk.stacksFirst) arrays = written(arrays, indexOf(0), initial);
  const body = (done: Tensor, state: unknown, filling: TensorArray[]): unknown[] => {
    const i = indexOf(done);
    const [next, values] = walk.step(state, sliceAt(i));
    return [done.add(1), next, written(filling, i, values)];
  };
  const start = [Number(takesFirst), initial, arrays];
  const [, state, filled] = Reflect.apply(whileLoop, null, [
    (done: Tensor) => op('Less', [done, count]),
    body,
    start,
  ]) as [Tensor, unknown, TensorArray[]];
  return [
    state,
    packNest(
      outputs,
      filled.map((array) => array.stack()),
    ),
  ];
}

function walked(walk: Walk, outputs: unknown): [state: unknown, stacks: unknown] {
  const length = sharedLength(walk.owner, leavesOf(walk.elems));
  if (length === 0 && walk.initial === undefined)
    throw new InvalidArgumentError(`${walk.owner}: elems is empty, so it needs an initializer`);
  if (context.graph) return walkInGraph(walk, length, outputs);
  const [state, stacks] = walkNow(walk, length ?? 0);
  const empty = (type: unknown): Tensor =>
    new TensorArray(type instanceof Spec ? type.dtype : asDType(type), 0).stack();
  return [state, stacks ?? mapNest(outputs, empty)];
}

const dtypesOf = (nest: unknown): unknown => mapNest(nest, (tensor) => (tensor as Tensor).dtype);

const call = (owner: string, fn: Callback, ...args: unknown[]): unknown =>
  callUser(runBody, owner, fn as (...args: unknown[]) => unknown, ...args);

/** Converts each part of what `fn` returned where `like` has a tensor, a spec or a dtype. */
function fitted(complaint: string, like: unknown, result: unknown): unknown {
  const types = flattenNest(like).map((leaf) =>
    asDType(typeof leaf === 'string' ? leaf : (leaf as Tensor).dtype),
  );
  return packNest(
    like,
    partsLike(like, result, complaint).map((part, i) => {
      const tensor = asResult(complaint, part, types[i]);
      if (tensor.dtype === types[i]) return tensor;
      throw new InvalidArgumentError(`${complaint}: it gave ${tensor.dtype} where ${types[i]} is wanted`);
    }),
  );
}

function scoped(
  name: string | undefined,
  defaultName: string,
  backProp: boolean,
  body: () => unknown,
): unknown {
  return withTemporaries(() =>
    named(name, defaultName, () =>
      backProp ? body() : mapNest(body(), (x) => op('StopGradient', [x as Tensor])),
    ),
  );
}

/** The dtypes that `fn` gives, found by tracing it once in a graph that is thrown away. */
function tracedDTypes(owner: string, fn: Callback, elems: unknown): unknown {
  const body = new Body();
  try {
    const slice = mapNest(elems, (x) =>
      body.addParameter((x as Tensor).dtype, (x as Tensor).shape?.slice(1) ?? null),
    );
    return within(body, () => dtypesOf(asTensors(owner, call(owner, fn, slice))));
  } finally {
    body.dispose();
  }
}

export interface WalkOptions {
  /** False stops gradients at the result. */
  backProp?: boolean;
  parallelIterations?: number;
  swapMemory?: boolean;
  name?: string;
}

export interface MapOptions extends WalkOptions {
  /** A dtype or a TensorSpec for each result of `fn`, if they differ from those of `elems`. */
  fnOutputSignature?: Nest<string | Spec>;
  dtype?: Nest<string | Spec>;
}

/** Tensors, nested as `E` is. */
type Slices<E> = E extends readonly (number | boolean | string | readonly unknown[])[]
  ? Tensor
  : E extends readonly unknown[] | Record<string, unknown>
    ? { -readonly [K in keyof E]: Slices<E[K]> }
    : Tensor;
type Mapper<Options> = <const E, R>(fn: (slice: Slices<E>) => R, elems: E, options?: Options) => Slices<R>;
type Accumulator<Options> = <const E, const S = E>(
  fn: (state: Slices<S>, slice: Slices<E>) => unknown,
  elems: E,
  initializer?: (Options & { initializer?: S }) | S | null,
  options?: Options,
) => Slices<S>;

const LOOP = 'parallelIterations?, backProp?, swapMemory?';

/**
 * Calls `fn` on each slice of `elems` along the first axis, and stacks the results.
 * @example
 * tf.mapFn((row) => tf.reduceSum(row), tf.constant([[1, 2], [3, 4]]));
 */
export const mapFn = keywords(
  `mapFn(fn, elems*, dtype*?, ${LOOP}, inferShape?, name?, fnOutputSignature?)`,
  (
    fn: Callback,
    given: unknown,
    dtype?: unknown,
    _parallel?: number,
    backProp: boolean = true,
    _swap?: boolean,
    _infer?: boolean,
    name?: string,
    signature?: unknown,
  ) =>
    scoped(name, 'map', backProp, () => {
      const elems = asTensors('mapFn', given);
      const outputs = renamed('fnOutputSignature', signature, 'dtype', dtype) ?? dtypesOf(elems);
      const complaint = 'mapFn: fn must return what fnOutputSignature says, which by default is like elems';
      const step: Walk['step'] = (state, slice) => [
        state,
        fitted(complaint, outputs, call('mapFn', fn, slice)),
      ];
      return walked({ owner: 'mapFn', elems, initial: [], reverse: false, step }, outputs)[1];
    }),
) as Mapper<MapOptions>;

/**
 * As `mapFn`, with results of any dtype and structure. It runs as a loop, so it is no faster.
 * @example
 * tf.vectorizedMap((x) => tf.tensordot(x, x, 0), tf.ones([3, 2])).shape;
 */
export const vectorizedMap = keywords(
  'vectorizedMap(fn, elems*, fallbackToWhileLoop?, warn?)',
  (fn: Callback, given: unknown, _fallback?: boolean, _warn?: boolean) =>
    scoped(undefined, 'loop_body', true, () => {
      const owner = 'vectorizedMap';
      const elems = asTensors(owner, given);
      const needsTrace = context.graph ?? !sharedLength(owner, leavesOf(elems));
      const step: Walk['step'] = (state, slice) => [state, asTensors(owner, call(owner, fn, slice))];
      const outputs = needsTrace ? tracedDTypes(owner, fn, elems) : [];
      return walked({ owner, elems, initial: [], reverse: false, step }, outputs)[1];
    }),
) as Mapper<{ fallbackToWhileLoop?: boolean; warn?: boolean }>;

function accumulated(
  owner: string,
  fn: Callback,
  given: unknown,
  initializer: unknown,
  reverse: boolean,
): unknown {
  const stacks = owner === 'scan';
  const elems = asTensors(owner, given);
  const initial = initializer === undefined ? undefined : asTensors(owner, initializer, leavesOf(elems)[0]);
  const step: Walk['step'] = (state, slice) => {
    const next = fitted(
      `${owner}: fn must return a value like its first argument`,
      state,
      call(owner, fn, state, slice),
    );
    return [next, stacks ? next : []];
  };
  const walk = { owner, elems, initial, reverse, step, stacksFirst: stacks };
  return walked(walk, stacks ? dtypesOf(initial ?? elems) : [])[stacks ? 1 : 0];
}

/**
 * Calls `fn` on its own last result and each slice of `elems`, and stacks all the results.
 * @example
 * tf.scan((sum, x) => sum.add(x), tf.constant([1, 2, 3, 4]));
 */
export const scan = keywords(
  `scan(fn, elems*, initializer*?, ${LOOP}, inferShape?, reverse?, name?)`,
  (
    fn: Callback,
    elems: unknown,
    initializer?: unknown,
    _parallel?: number,
    backProp: boolean = true,
    _swap?: boolean,
    _infer?: boolean,
    reverse: boolean = false,
    name?: string,
  ) => scoped(name, 'scan', backProp, () => accumulated('scan', fn, elems, initializer, reverse)),
) as Accumulator<WalkOptions & { reverse?: boolean }>;

const fold = (owner: string, reverse: boolean) =>
  keywords(
    `${owner}(fn, elems*, initializer*?, ${LOOP}, name?)`,
    (
      fn: Callback,
      elems: unknown,
      initializer?: unknown,
      _parallel?: number,
      backProp: boolean = true,
      _swap?: boolean,
      name?: string,
    ) => scoped(name, owner, backProp, () => accumulated(owner, fn, elems, initializer, reverse)),
  ) as Accumulator<WalkOptions>;

/**
 * Calls `fn` on its own last result and each slice of `elems`, from the first, and gives the final result.
 * @example
 * tf.foldl((number, digit) => number.mul(10).add(digit), tf.constant([1, 2, 3]));
 */
export const foldl = fold('foldl', false);

/**
 * As `foldl`, from the last slice to the first.
 * @example
 * tf.foldr((number, digit) => number.mul(10).add(digit), tf.constant([1, 2, 3]));
 */
export const foldr = fold('foldr', true);
