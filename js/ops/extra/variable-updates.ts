// Changing part of a variable: a slice, or the rows that an IndexedSlices names.
import { IndexedSlices } from '../../autodiff/extra/indexed-slices.js';
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { api } from '../../runtime/api.js';
import { convert } from '../../runtime/convert.js';
import { defineMethod } from '../../runtime/define-method.js';
import { op, opNode } from '../../runtime/dispatch.js';
import { EagerVariable, Variable } from '../../runtime/variable.js';
import { Operand, type Tensor, type TensorLike } from '../../tensor/operand.js';
import { withTemporaries } from '../../tensor/ownership.js';
import { sliceArguments, type Subscript } from '../array/at.js';
import { update, type Mode } from '../array/scatter.js';
import { unique } from '../ranking.js';

/** A slice of a variable, through which it can be changed. */
export type VariableSlice = Tensor & { assign(value: TensorLike, name?: string): Operand };

type RowMethod = (sparseDelta: IndexedSlices, useLocking?: boolean, name?: string) => Operand;

declare module '../../runtime/variable.js' {
  interface Variable {
    /** Python's subscripts, as for a tensor. `v.at('1:').assign(x)` changes those elements. */
    at(...subscripts: Subscript[]): VariableSlice;
    /** Replaces the rows that an IndexedSlices names with its values. */
    scatterUpdate: RowMethod;
    /** Adds to the rows that an IndexedSlices names. */
    scatterAdd: RowMethod;
    /** Subtracts from the rows that an IndexedSlices names. */
    scatterSub: RowMethod;
    /** Multiplies the rows that an IndexedSlices names. */
    scatterMul: RowMethod;
    /** Divides the rows that an IndexedSlices names. */
    scatterDiv: RowMethod;
    /** Keeps the smaller of element and update in the rows that an IndexedSlices names. */
    scatterMin: RowMethod;
    /** Keeps the larger of element and update in the rows that an IndexedSlices names. */
    scatterMax: RowMethod;
    /** The rows at these indices. */
    sparseRead(indices: TensorLike, name?: string): Tensor;
  }
}

function assignSlice(variable: Variable, subscripts: Subscript[], slice: Tensor, given: TensorLike): Operand {
  const value = op('BroadcastTo', [convert(given, { dtype: variable.dtype }), op('Shape', [slice])]);
  const [mask] = subscripts;
  if (mask instanceof Operand && mask.dtype === 'bool')
    return update('Update', variable, op('Where', [mask]), value);
  const [vectors, masks] = sliceArguments(subscripts);
  const inputs = [variable, ...vectors, value];
  if (!(variable instanceof EagerVariable)) return op('StridedSliceAssign', inputs, masks);
  opNode('ResourceStridedSliceAssign', inputs, masks);
  return variable;
}

function changeRows(mode: Mode | 'Mul' | 'Div', variable: Variable, delta: IndexedSlices): Operand {
  const positions = op('ExpandDims', [op('ExpandDims', [delta.indices, -1]), 0]);
  // A read that outlived this line would make the write copy the whole variable.
  const rows = withTemporaries(() => op('GatherNd', [variable, positions]));
  const values = op('BroadcastTo', [delta.values, op('Shape', [rows])]);
  if (mode !== 'Mul' && mode !== 'Div') return update(mode, variable, positions, values);
  // A row that is named twice takes both factors.
  const [distinct, places] = unique(op('Reshape', [delta.indices, [-1]]));
  const indices = op('Reshape', [places, op('Shape', [op('ExpandDims', [delta.indices, 0])])]);
  const products = op('UnsortedSegmentProd', [values, indices, op('Size', [distinct])]);
  return update('Update', variable, positions, op(mode, [rows, op('Gather', [products, indices])]));
}

for (const mode of ['Update', 'Add', 'Sub', 'Mul', 'Div', 'Min', 'Max'] as const) {
  defineMethod(
    Variable.prototype,
    `scatter${mode}(sparseDelta, useLocking?, name?)`,
    (variable, delta: unknown) => {
      if (delta instanceof IndexedSlices) return changeRows(mode, variable, delta);
      throw new InvalidArgumentError(
        `scatter${mode}: pass new tf.IndexedSlices(values, indices), not ${describe(delta)}`,
        { reason: 'wrong-type' },
      );
    },
  );
}

defineMethod(
  Variable.prototype,
  'sparseRead(indices, name?)',
  (variable, indices: TensorLike, name?: string) => op('GatherV2', [variable, indices, 0], undefined, name),
);

Object.defineProperty(Variable.prototype, 'at', {
  value(this: Variable, ...subscripts: Subscript[]): VariableSlice {
    const slice = Operand.prototype.at.apply(this, subscripts);
    const assign = api('assign(value, name?)', (value: TensorLike, _name?: string) =>
      assignSlice(this, subscripts, slice, value),
    );
    return Object.defineProperty(slice, 'assign', { value: assign }) as VariableSlice;
  },
});
