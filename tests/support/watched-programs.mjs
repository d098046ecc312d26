// Random programs for the playground's runner. Each keeps, in `own`, all the values that it computed under each name.
import fc from 'fast-check';

const pick = fc.nat(20);
const simple = fc.record({
  kind: fc.constantFrom('add', 'multiply', 'tanh', 'random', 'assign', 'assignAdd', 'read'),
  a: pick,
  b: pick,
});
const compound = fc.record({
  kind: fc.constantFrom('cond', 'loop'),
  a: pick,
  b: pick,
  body: fc.array(simple, { minLength: 1, maxLength: 3 }),
});

export const programs = fc.record({
  steps: fc.array(fc.oneof({ arbitrary: simple, weight: 4 }, compound), { minLength: 4, maxLength: 9 }),
  /** For each call or run: what is fed, and which value is asked for. */
  runs: fc.array(fc.record({ x: fc.integer({ min: -4, max: 4 }), fetch: pick }), {
    minLength: 1,
    maxLength: 3,
  }),
});

/** The statements for `steps`. Values are numbered, and each has a node of its name. */
function statements(steps, known, counter) {
  const values = [...known];
  const lines = steps.map((step) => {
    const [a, b] = [step.a, step.b].map((at) => values[at % values.length]);
    const name = `n${counter.next++}`;
    const named = `{ name: '${name}' }`;
    const inner = (start) => statements(step.body, start, counter);
    const expression = {
      add: () => `tf.add(${a}, ${b}, ${named})`,
      multiply: () => `tf.multiply(${a}, ${b}, ${named})`,
      tanh: () => `tf.tanh(${a}, ${named})`,
      random: () => `tf.random.uniform([2], ${named})`,
      read: () => `tf.add(v, ${a}, ${named})`,
      assign: () => `assigned('${name}', v.assign(${a}, ${named}))`,
      assignAdd: () => `assigned('${name}', v.assignAdd(${a}, ${named}))`,
      cond() {
        const { code, last } = inner(values);
        return `tf.identity(tf.cond(tf.greater(tf.reduceSum(${a}), 0), () => { ${code} return ${last}; }, () => ${b}), ${named})`;
      },
      loop() {
        const state = `s${counter.next++}`;
        const { code, last } = inner([state, ...values]);
        return `tf.identity(tf.whileLoop((i) => tf.less(i, 3), (i, ${state}) => { ${code} return [i.add(1), ${last}]; }, [0, ${a}])[1], ${named})`;
      },
    }[step.kind]();
    values.push(name);
    const isTapped = !step.kind.startsWith('assign');
    return `const ${name} = ${isTapped ? `tap('${name}', ${expression})` : expression};`;
  });
  return { code: lines.join('\n'), last: values.at(-1), values };
}

// A tap reports a value whenever it is computed. In a plain graph, whatever uses the value waits for its tap.
const PRELUDE = `const own = {};
tf.summary.listen(({ name, value }) => (own[name] ??= []).push(value.tolist()));
function tap(name, value) {
  const report = tf.summary.tensor(name, value);
  return report ? tf.controlDependencies([report], () => tf.identity(value)) : value;
}
function assigned(name, result) {
  if (tf.executingEagerly()) tap('assignments', result);
  return tap(name, tf.add(result, 0));
}
`;

export const MODES = ['eager', 'traced', 'graph'];

export function sourceOf({ steps, runs }, mode) {
  const { code, values } = statements(steps, ['x'], { next: 0 });
  const feed = ({ x }) => `[${x}.5, 0.25]`;
  const body =
    mode === 'graph'
      ? `const v1 = tf.compat.v1;
v1.disableV2Behavior();
const v = v1.Variable([0.5, -1.5]), x = v1.placeholder(tf.float32, [2]), sess = new v1.Session();
${code}
sess.run(v.initializer);
${runs.map((run) => `sess.run(${values[run.fetch % values.length]}, { feedDict: [[x, ${feed(run)}]] });`).join('\n')}`
      : `const v = tf.Variable([0.5, -1.5]);
const f = ${mode === 'traced' ? 'tf.function' : ''}((x) => {
${code}
return ${values.at(-1)};
});
${runs.map((run) => `f(tf.constant(${feed(run)}));`).join('\n')}`;
  return `${PRELUDE}${body}\npostMessage({ kind: 'own', own });`;
}
