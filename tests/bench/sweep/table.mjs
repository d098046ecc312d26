// The table of cases that both sides read.
import * as tf from '../../../dist/node.js';

const FAMILIES = 'elementwise reductions random linalg images products windows arrays sets strings variables';
const CLASSES = { floating: ['float32', 'float64'], integer: ['int32'], index: ['int32'] };

function dtypesOf({ type, dtypes }) {
  const allowed = tf.rawOps[type].descriptor.attrs.get('T')?.allowed;
  return dtypes ?? CLASSES[allowed] ?? ['float32', 'float64', 'int32'];
}

export const isDifferentiable = (dtype) => /float|complex/.test(dtype);

/** Says what `input` is in full. A seed tells one input's elements from another's. */
function described(input, dtype, seed) {
  if (input.kind) return { ...input, dtype: input.dtype ?? dtype, seed };
  if (input[0]?.kind) return input.map((item) => described(item, dtype, seed));
  return { kind: 'fixed', value: input, dtype: 'int32' };
}

function casesOf(row, family) {
  const { type, layout, inputs, attrs = {}, target } = row;
  const { descriptor } = tf.rawOps[type];
  return dtypesOf(row).flatMap((dtype) => {
    const hasGradient =
      descriptor.gradient === 'defined' &&
      target !== null &&
      [dtype, attrs.DstT ?? dtype].every(isDifferentiable);
    return (hasGradient ? [false, true] : [false]).map((isGradient) => ({
      name: [type, isGradient && 'gradient', dtype, layout && `(${layout})`].filter(Boolean).join(' '),
      type,
      family,
      /** What to run for `n` elements, as plain data. */
      call: (n) => ({
        type,
        inputs: inputs(n).map((input, i) => described(input, dtype, i)),
        variables: descriptor.inputs.map(({ isVariable, name }) => isVariable || name === 'resource'),
        attrs: typeof attrs === 'function' ? attrs(n, dtype) : attrs,
        isGradient,
        target,
      }),
    }));
  });
}

export const cases = [];
for (const family of FAMILIES.split(' ')) {
  const { default: rows } = await import(`./cases/${family}.mjs`);
  cases.push(...rows.flat(Infinity).flatMap((row) => casesOf(row, family)));
}
