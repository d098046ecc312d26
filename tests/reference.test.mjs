import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { EXTRA_OPS } from '../scripts/reference/core-entry.mjs';
import { readEntries } from '../scripts/reference/entries.mjs';
import { printedBy, runExample } from '../scripts/reference/examples.mjs';

const entries = readEntries();
const members = entries.flatMap((entry) =>
  entry.members.map((member) => ({ ...member, name: `${member.owner}.${member.name}` })),
);
const placesOf = (items) => [...new Set(items.map(({ name, file }) => `${name} (${file})`))];

test('every public function, class and method has a doc comment', () => {
  const due = [
    ...entries.filter(({ kind }) => kind !== 'value'),
    ...members.filter(({ isCallable }) => isCallable),
  ];
  assert.deepEqual(placesOf(due.filter(({ text }) => !text)), []);
});

test('an entry has the keywords, types, defaults and other names of its function', () => {
  const { aliases, call } = entries.find(({ name }) => name === 'tf.math.cumsum');
  assert.deepEqual(aliases, ['tf.cumsum']);
  assert.deepEqual(call.parameters[1], {
    name: 'axis?',
    type: 'TensorLike',
    fallback: '0',
    takesTensors: true,
  });
});

test('a class lists its own members, and names the classes that it has the rest from', () => {
  const { members, bases } = entries.find(({ name }) => name === 'tf.EagerTensor');
  assert.ok(bases.includes('tf.Tensor'));
  assert.ok(!members.some(({ name }) => name === 'add'));
  assert.ok(entries.find(({ name }) => name === 'tf.Tensor').members.some(({ name }) => name === 'add'));
});

test('what the core entry lacks is known', async (t) => {
  const core = await import('tensorscope/core').catch(() => undefined);
  if (!core) return t.skip('this build has no core entry');
  const has = (name) => name.split('.').reduce((holder, key) => holder?.[key], { tf: core }) !== undefined;
  const wrong = entries.filter(({ name, aliases, isInCore }) => [name, ...aliases].some(has) !== isInCore);
  assert.deepEqual(placesOf(wrong), []);
  assert.deepEqual(
    Object.keys(tf.rawOps).filter((type) => type in core.rawOps === EXTRA_OPS.has(type)),
    [],
  );
});

test('every example prints the same when it is run as the page shows it, in another order', async () => {
  const examples = new Map(
    [...entries, ...members].flatMap(({ name, examples }) => examples.map((code) => [code, name])),
  );
  assert.ok(examples.size > 200, `only ${examples.size} examples were found`);
  const [shown, failures] = [[], []];
  for (const [code, name] of examples) {
    await runExample(code).then(
      (result) => shown.unshift({ name, ...result }),
      (error) => failures.push(`${name}: ${error}`),
    );
  }
  for (const { name, program, output } of shown) {
    const printed = await printedBy(program);
    if (printed !== output) failures.push(`${name} printed ${printed}, and before that ${output}`);
  }
  assert.deepEqual(failures, []);
});

test('an example becomes a program that logs its results, and is seeded only if it must be', async () => {
  assert.deepEqual(await runExample('tf.add(0, 1);\ntf.print(1); // 1\ntf.add(1, 2); // three'), {
    program: 'tf.add(0, 1);\ntf.print(1); // 1\nconsole.log(tf.add(1, 2)); // three',
    output: '1\ntf.Tensor(3, shape=(), dtype=int32)',
  });
  assert.deepEqual(await runExample('Promise.resolve(1); // 1\nconst { a } = await { a: 2 };'), {
    program:
      'console.log(await Promise.resolve(1)); // 1\nconst { a } = await { a: 2 };\nconsole.log({ a });',
    output: '1\n{ a: 2 }',
  });
  for (const random of ['tf.random.shuffle([1, 1]);', 'tf.function(() => tf.random.normal([]))();'])
    assert.match((await runExample(random)).program, /^tf.random.setSeed\(1\);\n/);
  await assert.rejects(runExample('tf.add([1, 2], [1, 2, 3]);'));
});

test('a Keras class has the types and defaults of its parameters, and leaves the rest to Layer', () => {
  const { call, bases, members, isInCore } = entries.find(({ name }) => name === 'tf.keras.layers.Dense');
  assert.deepEqual(call.parameters[0], {
    name: 'units',
    type: 'number',
    fallback: undefined,
    takesTensors: false,
  });
  assert.deepEqual(call.parameters[2], {
    name: 'useBias?',
    type: 'boolean',
    fallback: 'true',
    takesTensors: false,
  });
  assert.ok(bases.includes('tf.keras.layers.Layer'));
  assert.ok(members.some(({ name }) => name === 'kernel'));
  assert.ok(!members.some(({ name }) => ['addWeight', 'build', 'keywordTypes'].includes(name)));
  assert.equal(isInCore, false);
});
