// Runs and times a case's call in tensorscope. native.py does the same in TensorFlow.
import * as tf from '../../../dist/node.js';
import { elementsOf, sizeOf } from './inputs.mjs';
import { isDifferentiable } from './table.mjs';

const KEPT_ARRAYS = 40;
const arrays = new Map();

function cachedElements(description) {
  const { kind, shape } = description;
  const key = JSON.stringify({ ...description, shape: kind === 'matrices' ? shape : sizeOf(shape) });
  const elements = arrays.get(key) ?? elementsOf(description);
  arrays.delete(key);
  arrays.set(key, elements);
  if (arrays.size > KEPT_ARRAYS) arrays.delete(arrays.keys().next().value);
  return elements;
}

function tensorOf(description) {
  const { kind, value, shape, dtype, seed } = description;
  if (kind === 'fixed') return tf.constant(value, { dtype });
  if (dtype.startsWith('complex')) {
    const part = dtype === 'complex64' ? 'float32' : 'float64';
    return tf.complex(...[0, 8].map((more) => tensorOf({ ...description, dtype: part, seed: seed + more })));
  }
  const flat = tf.constant(cachedElements(description));
  return tf.reshape(dtype === 'string' ? flat : tf.cast(flat, dtype), shape);
}

const camelCase = (name) => name.replace(/_(.)/g, (_, next) => next.toUpperCase());

/** Makes the call's inputs, and gives the function to time. What must be disposed afterwards is added to `held`. */
export function prepare({ type, inputs, variables, attrs, isGradient, target }, held) {
  const op = tf.rawOps[type];
  const sources = [];
  const make = (input, isVariable) => {
    if (Array.isArray(input)) return input.map((item) => make(item));
    const tensor = tf.tidy(() => tensorOf(input));
    const operand = isVariable ? tf.Variable(tensor) : tensor;
    held.push(tensor, operand);
    if (input.kind !== 'fixed' && isDifferentiable(input.dtype)) sources.push(operand);
    return operand;
  };
  const parameters = { ...attrs };
  op.descriptor.inputs.forEach(
    ({ name }, i) => (parameters[camelCase(name)] = make(inputs[i], variables[i])),
  );
  if (!isGradient) return () => op(parameters);

  const tape = new tf.GradientTape({ persistent: true });
  const outputs = tape.record(() => (tape.watch(sources), [op(parameters)].flat()));
  const targets = outputs.filter(({ dtype }, i) => isDifferentiable(dtype) && i === (target ?? i));
  const outputGradients = targets.map((output) => tf.onesLike(output));
  held.push(tape, ...outputs, ...outputGradients);
  return () => tape.gradient(targets, sources, { outputGradients });
}

/** The best time of one call in ms. A turn runs it on each of `copies` sets of inputs, and keeps every result. */
export function timeHere(call, copies, { turns, ms }) {
  const held = [];
  try {
    const runs = Array.from({ length: copies }, () => prepare(call, held));
    let best = Infinity;
    for (let turn = 0, spent = 0; turn < turns && spent < (turn < 2 ? 3 * ms : ms); turn++) {
      const start = performance.now();
      tf.tidy(() => runs.forEach((run) => run()));
      const took = performance.now() - start;
      best = Math.min(best, took);
      spent += took;
    }
    return best / copies;
  } finally {
    for (const value of held) value.dispose();
  }
}
