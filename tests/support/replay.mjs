// Turns one recorded case into the checks that it stands for.
import assert from 'node:assert/strict';
import * as tf from 'tensorscope';
import { assertRecorded, assertStaticShape, tupleItems } from './compare.mjs';
import { logged } from './console.mjs';
import { decodeArgument, decodeTensor, isFloat } from './encoding.mjs';

// A gradient sums more roundings than a value does.
const GRADIENT_SLACK = 10;

const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

/** A refusal proves nothing unless `target` is a function that takes the keywords. */
function assertCallable(target, name, keywords) {
  assert.equal(typeof target, 'function', `${name} is missing`);
  const parameters = target.signature?.match(/\w+(?=[?,)])/g) ?? [];
  for (const keyword of keywords)
    assert.ok(parameters.includes(keyword), `${name} has no keyword ${keyword}`);
}

/** Decodes the arguments, and returns the call ready to be made. */
function prepare({ call, args, kwargs, error }, makeInput) {
  const given = decodeArgument(args, makeInput);
  const entries = Object.entries(kwargs ?? {}).map(([key, value]) => [
    camelCase(key),
    decodeArgument(value, makeInput),
  ]);
  if (kwargs) given.push(Object.fromEntries(entries));
  const owner = call.startsWith('.') ? given.shift() : undefined;
  const path = call.split('.').filter(Boolean).map(camelCase);
  const target = path.reduce((parent, key) => parent?.[key], owner ?? tf);
  assertCallable(target, call, error ? entries.map(([key]) => key) : []);
  return () => target.apply(owner, given);
}

/** Each result beside its recorded value. */
function pairs(result, recorded) {
  if (!Array.isArray(recorded)) return [[result, recorded]];
  return tupleItems(result).flatMap((item, i) => pairs(item, recorded[i]));
}

/** What the recorder differentiates: the float results, weighted by noise and summed. */
function weightedSum(result, recorded) {
  return pairs(result, recorded)
    .filter(([, expected]) => expected.dtype && isFloat(expected))
    .map(([y, { dtype, shape }], i) => tf.reduceSum(y.mul(decodeTensor({ dtype, shape, noise: [i, -1, 1] }))))
    .reduce((sum, term) => sum.add(term));
}

/** Makes the call on placeholders, and runs what chooseFetches(result, floatInputs) returns. */
function runInGraph(testCase, { sizesKnown }, chooseFetches = (result) => result) {
  const inputs = new Map();
  const graph = new tf.Graph();
  const fetches = graph.asDefault(() => {
    const call = prepare(testCase, (recorded) => {
      const shape = recorded.shape.map((size) => (sizesKnown ? size : null));
      const placeholder = tf.compat.v1.placeholder(recorded.dtype, shape);
      inputs.set(placeholder, recorded);
      return placeholder;
    });
    return chooseFetches(call(), [...inputs.keys()].filter(isFloat));
  });
  const feedDict = [...inputs].map(([placeholder, recorded]) => [
    placeholder,
    decodeTensor(recorded).numpy(),
  ]);
  const session = new tf.compat.v1.Session({ graph });
  try {
    return session.run(fetches, { feedDict });
  } finally {
    session.close();
  }
}

function valueChecks(testCase) {
  const { result: recorded, staticShapes, needsSizes, seed, tolerance } = testCase;
  const check = (result) => assertRecorded(result, recorded, { tolerance });
  const withStaticShapesChecked = (result) => {
    pairs(result, recorded).forEach(([tensor, { shape }], i) => {
      if (shape) assertStaticShape(tensor.shape, staticShapes[i], shape);
    });
    return result;
  };
  return {
    eagerly() {
      if (seed !== undefined) tf.random.setSeed(seed);
      check(prepare(testCase, decodeTensor)());
    },
    'in a graph': () => check(runInGraph(testCase, { sizesKnown: true }, withStaticShapesChecked)),
    ...(!needsSizes && {
      'in a graph of unknown sizes': () => check(runInGraph(testCase, { sizesKnown: false })),
    }),
  };
}

function gradientChecks(testCase) {
  const { result: recorded, gradients, needsSizes, tolerance } = testCase;
  const options = { tolerance, slack: GRADIENT_SLACK };
  return {
    'gradients on a tape'() {
      const inputs = [];
      const call = prepare(testCase, (input) => inputs[inputs.push(decodeTensor(input)) - 1]);
      const sources = inputs.filter(isFloat);
      const tape = new tf.GradientTape();
      const target = tape.record(() => {
        tape.watch(sources);
        return weightedSum(call(), recorded);
      });
      assertRecorded(tape.gradient(target, sources), gradients, options);
    },
    'gradients in a graph'() {
      const values = runInGraph(testCase, { sizesKnown: needsSizes }, (result, sources) => {
        const found = tf.gradients(weightedSum(result, recorded), sources);
        assert.deepEqual(found.map(Boolean), gradients.map(Boolean), 'which inputs have a gradient');
        return found.filter(Boolean);
      });
      assertRecorded(values, gradients.filter(Boolean), options);
    },
  };
}

function refusalChecks(testCase) {
  const isTheRefusal = (error) => {
    if (!(error instanceof tf.errors[testCase.error])) throw error;
    assert.notEqual(error.reason, 'bad-call', `refused for the form of the call: ${error.message}`);
    return true;
  };
  return {
    'refused eagerly': () => assert.throws(prepare(testCase, decodeTensor), isTheRefusal),
    'refused in a graph': () => assert.throws(() => runInGraph(testCase, { sizesKnown: true }), isTheRefusal),
    'refused in a graph of unknown sizes': () =>
      assert.throws(() => runInGraph(testCase, { sizesKnown: false }), isTheRefusal),
  };
}

function textChecks(testCase) {
  const tensor = () => decodeTensor(testCase.args[0]);
  const forms = {
    tensor: () => String(tensor()),
    variable: () => String(tf.Variable(tensor())),
    print: () => logged(prepare(testCase, decodeTensor)),
  };
  const texts = Object.entries(testCase.texts);
  return Object.fromEntries(texts.map(([form, text]) => [form, () => assert.equal(forms[form](), text)]));
}

/** The [label, check] pairs of a case. */
export function checksOf(testCase) {
  if (testCase.texts) return Object.entries(textChecks(testCase));
  const checks = testCase.error
    ? refusalChecks(testCase)
    : { ...valueChecks(testCase), ...(testCase.gradients && gradientChecks(testCase)) };
  return Object.entries(checks).filter(([label]) => testCase.graph !== false || !label.includes('graph'));
}
