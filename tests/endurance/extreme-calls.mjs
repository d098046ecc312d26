// The worker of extremes.test.mjs. It writes each call to `workerData.call` before making it.
import { setFlagsFromString } from 'node:v8';
import { parentPort, workerData } from 'node:worker_threads';
import fc from 'fast-check';

// With little memory, a result that is merely large is refused instead of being computed.
setFlagsFromString('--wasm-max-mem-pages=512');
const tf = await import('tensorscope');

const HUGE = [2 ** 31 - 1, 2 ** 31 - 2, 2 ** 30, 65536, 65536, 65537];
const draws = fc.sample(fc.noBias(fc.nat()), { seed: workerData.seed ?? 1, numRuns: 100_003 });
let drawn = 0;
const pick = (items) => items[draws[drawn++ % draws.length] % items.length];
const several = (length, make) => Array.from({ length }, make);
const small = () => pick([0, 0, 1, 1, 1, 2, 3]);
const integer = () => pick([small(), small(), small(), -1, pick(HUGE), pick([-(2 ** 31), pick(HUGE)])]);
const camelCase = (name) => name.replace(/_(.)/g, (_, next) => next.toUpperCase());

function emptyShape() {
  const shape = several(pick([2, 2, 3, 3, 4, 4, 5]), () => pick([small(), pick(HUGE)]));
  return shape.with(pick([...shape.keys()]), 0);
}

const DTYPES = {
  floating: ['float32', 'float32', 'float64', 'float16'],
  number: ['float32', 'float32', 'float64', 'int32'],
  value: ['float32', 'bool'],
  any: ['float32', 'float32', 'int8', 'string'],
  integer: ['int32', 'int64'],
  index: ['int32', 'int64'],
};

/** A dtype, a shape and, for integers, elements. */
function describeInput(dtype, main, isFirst) {
  const rank = main.length;
  if (dtype.startsWith('int') && pick([true, true, !isFirst, false])) {
    if (pick([true, false, false, false])) return [dtype, [rank], main];
    const shape = pick([[], [], [0], [1], [2], [rank], [rank], [rank, 2], [1, 2], [0, rank], [1, rank]]);
    return [
      dtype,
      shape,
      several(
        shape.reduce((a, b) => a * b, 1),
        integer,
      ),
    ];
  }
  const turned = [...main.slice(0, -2), main.at(-1), pick([small(), main.at(-2)])];
  const others = [
    main,
    main,
    [],
    [0],
    [1],
    main.slice(1),
    turned,
    emptyShape(),
    [1, 1, main.at(-1), small()],
  ];
  const shape = isFirst ? pick([main, main, main, main, main.map(small)]) : pick(others);
  return [dtype, shape.includes(0) ? shape : shape.map((size) => Math.min(size, 3))];
}

function describeAttr(name, { kind, allowed }, main) {
  if (kind === 'int') return integer();
  if (kind === 'bool') return pick([true, false]);
  if (kind === 'type') return pick(DTYPES[allowed] ?? ['float32']);
  if (kind === 'shape') return main;
  if (kind === 'ints') return [1, ...several(2, () => pick([1, 1, 2, pick(HUGE)])), 1];
  if (name === 'equation')
    return pick(['...ij,...jk->...ik', '...i->...', '...ij->j...', 'ij,kl->il', 'ij...->i']);
  return allowed.includes('|') ? pick(allowed.split('|')) : undefined;
}

function makeTensor([dtype, shape, elements]) {
  if (elements) return tf.constant(elements, dtype, shape);
  return dtype === 'string' ? tf.fill(shape, 'a') : tf.ones(shape, dtype);
}

function tryCall(type, rawOp, number) {
  const { inputs, attrs } = rawOp.descriptor;
  const main = emptyShape();
  const dtypes = {};
  const described = inputs.map(({ dtype, typeAttr, isList }, i) => {
    dtype ??= dtypes[typeAttr] ??= pick(DTYPES[attrs.get(typeAttr).allowed] ?? ['float32']);
    return several(isList ? pick([1, 2]) : 1, () => describeInput(dtype, main, !i));
  });
  const parameters = {};
  for (const [name, attr] of attrs) {
    if (!attr.isDerived && (attr.fallback === undefined || pick([true, false, false])))
      parameters[camelCase(name)] = describeAttr(name, attr, main);
  }
  const text = `${type} ${JSON.stringify([described, parameters])} (call ${number})`;
  new TextEncoder().encodeInto(text.padEnd(workerData.call.length), workerData.call);
  let isAccepted = false;
  try {
    tf.tidy(() => {
      const tensors = described.map((list) => list.map(makeTensor));
      inputs.forEach(({ name, isList, isVariable }, i) => {
        parameters[camelCase(name)] = isList
          ? tensors[i]
          : isVariable
            ? tf.Variable(tensors[i][0])
            : tensors[i][0];
      });
      const sources = tensors.flat().filter(({ dtype }) => dtype.startsWith('float'));
      using(new tf.GradientTape(), (tape) => {
        tape.watch(sources);
        const results = [tape.record(() => rawOp(parameters)) ?? []].flat();
        isAccepted = true;
        tape.gradient(
          results.filter(({ dtype }) => dtype.startsWith('float')),
          sources,
        );
        for (const result of results) if (result.shape.includes(0)) String(result);
      });
    });
  } catch (cause) {
    if (!(cause instanceof tf.errors.OpError)) throw new Error(`${text}: ${cause.stack}`, { cause });
  }
  return isAccepted;
}

function using(resource, body) {
  try {
    body(resource);
  } finally {
    resource.dispose();
  }
}

let calls = 0;
let accepted = 0;
for (const [type, rawOp] of Object.entries(tf.rawOps).slice(workerData.firstOp)) {
  if (rawOp.descriptor.inputs.some(({ dtype }) => dtype === 'resource' || dtype === 'variant')) continue;
  for (let i = 0; i < workerData.callsPerOp; i++) accepted += tryCall(type, rawOp, calls++);
}
parentPort.postMessage({ calls, accepted });
