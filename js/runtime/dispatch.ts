// Applies one of the core's ops: at once, or by adding a node to the graph that is being built.
import { stageAttrs, type Attrs } from '../tensor/attrs.js';
import { blamed, reclassified } from '../base/blame.js';
import { context } from './context.js';
import { convert, convertAlike } from './convert.js';
import { describe } from '../base/describe.js';
import { EagerTensor, isEager } from '../tensor/eager-tensor.js';
import { checked, engine, setWord, takeResult, takeResults, u8, type Pointer } from '../engine/engine.js';
import { TENSOR } from '../engine/layout.js';
import { borrow } from '../engine/transfer.js';
import { InvalidArgumentError } from '../base/errors.js';
import { labelled } from '../tensor/keywords.js';
import { watching } from './observer.js';
import { opSpec, type InputGroup, type OpSpec, type Parameter } from '../engine/op-table.js';
import { Operand, Tensor, type TensorLike } from '../tensor/operand.js';
import type { Operation } from './operation.js';
import { stageBytes, stageMark, stageText, unstage } from '../engine/stage.js';

/** Runs a composite's ops under its name scope. Naming the last one `scope` gives it the composite's own name. */
export function named<R>(
  name: string | undefined,
  defaultName: string,
  body: (scope: string | undefined) => R,
): R {
  return context.graph ? context.graph.nameScope(name ?? defaultName, body) : body(undefined);
}

/** An op such as Assign gives its variable, which an eager tensor must not be: it would change, and be parked with it. */
function asSnapshot(pointer: Pointer): Pointer {
  return u8(pointer + TENSOR.isVariable) ? checked(borrow(pointer, engine.viewTensor)) : pointer;
}

/** Wraps a reference that an engine call has left, in the current mode. */
export function wrapResult(pointer: Pointer): Tensor {
  if (!context.graph) return new EagerTensor(asSnapshot(pointer));
  engine.release(pointer);
  return context.graph.tensorAt(pointer);
}

/** For a group with lists or variables among its inputs. A variable that the op changes is passed as it is. */
function convertGroup(spec: OpSpec, group: InputGroup, inputs: readonly TensorLike[]): Operand[][] {
  let { hint } = group;
  const names: string[] = [];
  const lists = group.positions.map((position) => {
    const { name, isList, isVariable } = spec.inputs[position] as Parameter;
    const value = inputs[position] as TensorLike;
    if (isVariable && value instanceof Operand) {
      hint = value.dtype;
      return value;
    }
    if (isList && !Array.isArray(value)) {
      throw new InvalidArgumentError(`'${name}' must be an array of tensors, but is ${describe(value)}`, {
        reason: 'wrong-type',
      });
    }
    const list = isList ? Array.from(value as TensorLike[]) : [value];
    list.forEach((_, at) => names.push(isList ? `${name}_${at}` : name));
    return list;
  });
  const values = lists.flatMap((list) => (list instanceof Operand ? [] : list));
  const tensors = group.isMixed
    ? values.map((value, i) => convert(value, { name: names[i] }))
    : convertAlike(values, names, hint, group.fallback);
  return lists.map((list) => (list instanceof Operand ? [list] : tensors.splice(0, list.length)));
}

/** One entry for each of the op's inputs, in its signature's order. Plain values become constants named after them. */
function convertInputs(spec: OpSpec, inputs: readonly TensorLike[]): Operand[] {
  const converted = new Array<Operand | Operand[]>(spec.inputs.length);
  for (const group of spec.groups) {
    const { positions, names, hint, fallback } = group;
    const results = spec.isSimple
      ? convertAlike(
          positions.map((position) => inputs[position] as TensorLike),
          names,
          hint,
          fallback,
        )
      : convertGroup(spec, group, inputs);
    for (let i = 0; i < positions.length; i++) converted[positions[i] as number] = results[i] as Operand;
  }
  return spec.isSimple ? (converted as Operand[]) : converted.flat();
}

function convertInputsOf(spec: OpSpec, inputs: readonly TensorLike[]): Operand[] {
  try {
    return convertInputs(spec, inputs);
  } catch (error) {
    // Eagerly, TensorFlow converts the operand to a dtype of its own, and leaves the refusal to the kernel.
    if (!context.graph) reclassified(error, 'TypeError', 'InvalidArgumentError');
    throw blamed(spec.type, error);
  }
}

/** Leaves the op's outputs in the engine. */
export function apply(
  spec: OpSpec,
  inputs: readonly Operand[],
  attrs: Attrs | undefined,
  name: string | undefined,
): void {
  const { graph } = context;
  if (graph && name !== undefined && typeof name !== 'string') {
    throw new InvalidArgumentError(`${spec.type}: the name must be a string, but is ${describe(name)}`, {
      reason: 'wrong-type',
    });
  }
  graph?.noteUse?.(inputs);
  // As withAllPinned, with no closure for each op.
  const mark = stageMark();
  let pinned = 0;
  try {
    const list = stageBytes(inputs.length * 4);
    for (; pinned < inputs.length; pinned++) setWord(list + 4 * pinned, (inputs[pinned] as Operand).pin());
    const staged = attrs && stageAttrs(spec, attrs);
    const nameAddress = graph && name !== undefined ? stageText(name) : 0;
    engine.applyOp(
      spec.pointer,
      graph ? graph.writablePointer : 0,
      nameAddress,
      staged?.[0] ?? 0,
      staged?.[1] ?? 0,
      list,
      inputs.length,
    );
    checked(0);
  } finally {
    while (pinned--) (inputs[pinned] as Operand).unpin();
    unstage(mark);
  }
}

function areTensors(inputs: readonly TensorLike[]): inputs is Tensor[] {
  for (const input of inputs) if (!isEager(input) && !(input instanceof Tensor)) return false;
  return true;
}

/**
 * Applies an op and gives all its outputs. Inputs follow the op's signature, with an array for each list, and are
 * converted by the rule for plain numbers.
 */
export function opAll(type: string, inputs: readonly TensorLike[], attrs?: Attrs, name?: string): Tensor[] {
  const spec = opSpec(type);
  const operands = named(name, type, (scope) => {
    const converted = convertInputsOf(spec, inputs);
    apply(spec, converted, attrs, scope);
    return converted;
  });
  const outputs = takeResults().map(wrapResult);
  watching.observer?.applied(type, operands, outputs);
  return outputs;
}

/** Applies an op and gives its first output. */
export function op(type: string, inputs: readonly TensorLike[], attrs?: Attrs, name?: string): Tensor {
  const spec = opSpec(type);
  const isReady = spec.isSimple && areTensors(inputs);
  if (!isReady && (context.graph || !spec.isSimple)) return opAll(type, inputs, attrs, name)[0] as Tensor;
  const operands = isReady ? inputs : convertInputsOf(spec, inputs);
  apply(spec, operands, attrs, name);
  const output = wrapResult(takeResult());
  watching.observer?.applied(type, operands, [output], name ?? type);
  return output;
}

const pair = stageBytes(8);

/**
 * Adds a fast path to `general`, a public function that only applies the op `type` to two inputs. Two eager tensors
 * need no keyword parsing, conversion or freeing of temporaries, which are most of a tiny op's cost.
 */
export function withShortcut<F extends (x: never, y: never) => Tensor>(type: string, general: F): F {
  let spec: OpSpec | undefined;
  function shortcut(x: unknown, y: unknown, name?: unknown): Tensor {
    const isPlain = isEager(x) && isEager(y) && typeof name !== 'object' && arguments.length <= 3;
    if (!isPlain || context.graph || watching.observer) {
      // eslint-disable-next-line prefer-rest-params -- a rest array would be allocated on the fast path too
      return Reflect.apply(general, undefined, arguments) as Tensor;
    }
    setWord(pair, x.pin());
    try {
      setWord(pair + 4, y.pin());
      engine.applyOp((spec ??= opSpec(type)).pointer, 0, 0, 0, 0, pair, 2);
      y.unpin();
    } finally {
      x.unpin();
    }
    return new EagerTensor(takeResult());
  }
  return labelled(shortcut as unknown as F, (general as F & { signature: string }).signature);
}

/** Applies an op for its effect, and gives its node; in eager mode there is none. */
export function opNode(
  type: string,
  inputs: readonly TensorLike[],
  attrs?: Attrs,
  name?: string,
): Operation | null {
  for (const output of opAll(type, inputs, attrs, name)) output.dispose();
  return context.graph?.lastOperation ?? null;
}
