// Walks the op registry. Each file of tests/gradient-cases/ maps op types to their cases.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { checkDerivatives } from './support/finite-differences.mjs';

/** Their inputs or outputs are lists, so tests/control/toolkit.test.mjs checks their gradients together. */
const LISTS = 'Add ConcatV2 FromTensor Gather GetItem Put ScatterIntoExistingList SetItem Stack Take'
  .split(' ')
  .map((name) => `TensorList${name}`);

/** Ops for which asking is an error, and why. */
const UNDEFINED = {
  'TensorFlow has none either':
    'Bincount DenseBincount RandomShuffle Unique UniqueWithCounts ListDiff LinSpace ResizeArea',
  'graph files hold them, to be run':
    'CropAndResize FakeQuantWithMinMaxVars FakeQuantWithMinMaxVarsPerChannel Unsupported',
  'the values are drawn, or their order or phase is arbitrary': 'Eig Lu RandomGamma RandomPoissonV2',
  "version 1's control flow is only run":
    'ControlTrigger Enter Exit LoopCond Merge NextIteration Switch RefEnter RefExit RefIdentity RefMerge RefNextIteration RefSwitch',
  'tf.TensorArray does not use them, or only in a gradient': Object.keys(tf.rawOps)
    .filter((type) => /Tensor(Array|List)/.test(type) && !LISTS.includes(type))
    .join(' '),
  'it augments data': 'ImageProjectiveTransformV3',
  'that is its purpose': 'PreventGradient',
};

/** Ops from floats to floats that declare that no gradient flows, and why. Ops that change variables all do. */
const BLOCKING = {
  'the result is constant between steps': 'Ceil Floor FloorDiv Rint Round TruncateDiv',
  'bits are not numbers': 'Bitcast',
  'the elements are not read': 'OnesLike ZerosLike',
  'TensorFlow treats the float inputs as constants':
    'EditDistance LookupTableFindV2 RaggedRange OneHot Range',
  'TensorFlow passes none to the scores': 'NonMaxSuppressionV5',
  'that is its purpose': 'StopGradient',
  'JavaScript computes the results': 'HostCall',
};

const folder = new URL('gradient-cases/', import.meta.url);
const cases = {};
for (const file of readdirSync(folder)) Object.assign(cases, (await import(new URL(file, folder))).default);

const typesWhere = (holds) => Object.keys(tf.rawOps).filter((type) => holds(tf.rawOps[type].descriptor));
const namesIn = (reasons) =>
  Object.values(reasons)
    .flatMap((names) => names.split(' '))
    .sort();

function mapsFloats({ inputs, outputs, attrs }) {
  const mayBeFloat = ({ dtype, typeAttr }) =>
    /float|any|number|value|types/.test(dtype ?? attrs.get(typeAttr).allowed);
  return inputs.some(mayBeFloat) && outputs.some(mayBeFloat) && !inputs.some(({ isVariable }) => isVariable);
}

test('every op has a gradient, says that it has none, or is listed with a reason', () => {
  assert.deepEqual(
    typesWhere(({ gradient }) => gradient === 'missing'),
    namesIn(UNDEFINED),
  );
});

test('no op stops a gradient unless it is listed with a reason', () => {
  assert.deepEqual(
    typesWhere((op) => op.gradient === 'none' && mapsFloats(op)),
    namesIn(BLOCKING),
  );
});

test('the ops with a gradient are exactly those with cases', () => {
  const defined = typesWhere(({ gradient }) => gradient === 'defined');
  assert.deepEqual(
    defined.filter((type) => !cases[type]?.length && !LISTS.includes(type)),
    [],
    'add cases to tests/gradient-cases/',
  );
  assert.deepEqual(
    Object.keys(cases).filter((type) => !defined.includes(type)),
    [],
  );
});

test('the check notices a wrong derivative of either order', () => {
  const [x] = cases.Sin;
  const halfStopped = (op, { x }) => op({ x }).add(tf.stopGradient(x));
  assert.throws(() => checkDerivatives('Sin', { ...x, through: halfStopped }), /first derivative/);
  const straightened = (op, { x }) =>
    op({ x: tf.stopGradient(x) }).add(tf.stopGradient(tf.cos(x)).mul(x.sub(tf.stopGradient(x))));
  assert.throws(() => checkDerivatives('Sin', { ...x, through: straightened }), /second derivative/);
});

for (const [type, list] of Object.entries(cases)) {
  test(`${type} agrees with finite differences at first and second order`, () => {
    for (const parameters of list) checkDerivatives(type, parameters);
  });
}
