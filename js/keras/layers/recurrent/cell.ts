// What a recurrent layer asks of a cell, whether the library's or a user's.
import { describe } from '../../../base/describe.js';
import type { DType } from '../../../base/dtypes.js';
import { InvalidArgumentError } from '../../../base/errors.js';
import { flattenNest, mapNest, type Nest } from '../../../base/nest.js';
import { zeros } from '../../../ops/array/creation.js';
import { keywordMethods } from '../../../tensor/keywords.js';
import type { Tensor } from '../../../tensor/operand.js';
import { callMethod } from '../../base/configurable.js';
import { refuseArgument } from '../../base/parameters.js';
import { sizeOf, type Size } from '../../base/sizes.js';
import { tupleText, type LayerShape } from '../../engine/keras-tensor.js';
import { Layer, type CallOptions } from '../../engine/layer.js';
import { traceSymbolically } from '../../engine/symbolic-call.js';
import { asLayer } from './wrapper.js';

/** A layer, whatever its call returns. */
export type AnyLayer = Pick<Layer, keyof Layer>;

export type States = Nest<Tensor>[];
export type StepResult = [output: Tensor, states: States];

/** A layer whose `call(inputs, states, { training })` gives `[output, newStates]` for one step. */
export interface Cell extends AnyLayer {
  readonly stateSize: Nest<number>;
  readonly outputSize?: number | null;
}

/** One of the two products in a step: of the input, or of the previous output. */
export interface Projection {
  kernel: Tensor;
  bias?: Tensor | undefined;
  /** For dropout: none, one for all the gates, or one for each. */
  masks: Tensor[];
}

export type Projections = [ofInput: Projection, ofState: Projection];

/** A cell that the op Recurrence knows. */
export interface KnownCell {
  attrs: { cell: 'simple' | 'gru' | 'lstm'; rectifies: boolean };
  projections: Projections;
  /** The same in ordinary ops, which depend on nothing but `attrs` and what is given here. */
  stepperWith(projections: Projections): Stepper;
}

/** A cell at work on one batch of sequences. */
export interface Stepper {
  /** The share of a step that needs no state, so that it can be done for all the steps at once. */
  project(inputs: Tensor): Tensor;
  step(projected: Tensor, states: States): StepResult;
  readonly known?: KnownCell | undefined;
}

export function asCell(given: unknown): Cell {
  const layer = asLayer('cell', given);
  if (flattenNest(Reflect.get(layer, 'stateSize')).every(Number.isInteger)) return layer as AnyLayer as Cell;
  return refuseArgument(
    'cell',
    'a layer whose stateSize is a size or an array of sizes, such as an LSTMCell',
    given,
  );
}

export const asList = (states: unknown): States => (Array.isArray(states) ? states : [states]) as States;

const zeroStates = (sizes: Nest<number>, batchSize: Size, dtype: DType): States =>
  asList(mapNest(sizes, (size) => zeros([batchSize, size as number], dtype)));

export const initialStatesOf = (cell: Cell, batchSize: Size): States =>
  'getInitialState' in cell
    ? asList(callMethod(cell, 'getInitialState', batchSize))
    : zeroStates(cell.stateSize, batchSize, cell.computeDtype);

/** Refuses states that would fail deep in a step, or be broadcast. */
export function checkStates(cell: Cell, states: unknown, batchSize: Size): void {
  const sizes = flattenNest(cell.stateSize) as number[];
  const shapes = (flattenNest(states) as (Tensor | undefined)[]).map((state) => state?.shape);
  const batch = typeof batchSize === 'number' ? batchSize : null;
  const fits = (size: number, i: number): boolean => {
    const shape = shapes[i] === null ? [null, null] : (shapes[i] ?? []);
    const [rows, columns] = [shape[0] ?? batch, shape[1] ?? size];
    return shape.length === 2 && rows === (batch ?? rows) && columns === size;
  };
  if (shapes.length === sizes.length && sizes.every(fits)) return;
  const wanted = sizes.map((size) => tupleText([batch, size])).join(', ');
  const given = shapes.map((shape) => tupleText(shape ?? null)).join(', ');
  throw new InvalidArgumentError(`it needs states of shapes [${wanted}], but has [${given}]`);
}

/** The library's cells, which say how their step divides. */
export abstract class SteppingCell extends Layer {
  abstract readonly stateSize: Nest<number>;

  /** @internal */
  abstract stepper(batchSize: Size, training: boolean): Stepper;

  /** The states before the first step: zeros. */
  getInitialState(batchSize: Size): States {
    return zeroStates(this.stateSize, batchSize, this.computeDtype);
  }

  /** One step: `cell(inputs, states)` gives `[output, newStates]`. */
  override call(inputs: Tensor, ...others: unknown[]): StepResult {
    const options = others.pop() as CallOptions & { states?: unknown };
    const [states = options.states, training] = others;
    const batchSize = sizeOf(inputs, 0);
    checkStates(this, states, batchSize);
    const stepper = this.stepper(batchSize, Boolean(training ?? options.training));
    const [output, next] = stepper.step(stepper.project(inputs), asList(states));
    return [output, Array.isArray(states) ? next : (next[0] as States)];
  }
}
keywordMethods(SteppingCell, 'getInitialState(batchSize)');

export function stepperOf(cell: Cell, batchSize: Size, training: boolean): Stepper {
  if (cell instanceof SteppingCell && cell.call === SteppingCell.prototype.call)
    return cell.stepper(batchSize, training);
  return {
    project: (inputs) => inputs,
    step(inputs, states) {
      const result: unknown = (cell as unknown as Layer)(inputs, states, { training });
      const [output, next] = (Array.isArray(result) ? result : []) as Partial<StepResult>;
      const [leaves, count] = [flattenNest(next), flattenNest(states).length];
      if (output && next && leaves.length === count)
        return [output, mapNest(states, () => leaves.shift()) as States];
      throw new InvalidArgumentError(
        `the call of its cell must return [output, states], with ${count} state(s), but returned ${describe(result)}`,
      );
    },
  };
}

/** A cell with no `build` of its own is built by tracing a step, since its `call` needs states too. */
export function buildCell(cell: Cell, inputShape: LayerShape): void {
  if (cell.built) return;
  if ((Object.getPrototypeOf(cell) as Layer).build !== Layer.prototype.build) return cell.build(inputShape);
  traceSymbolically({ args: [cell.standInsFor(inputShape)], options: {} }, ({ args }) => {
    const [inputs] = args as [Tensor];
    const batchSize = sizeOf(inputs, 0);
    stepperOf(cell, batchSize, false).step(inputs, initialStatesOf(cell, batchSize));
  });
}
