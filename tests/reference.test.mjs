import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readEntries } from '../scripts/reference/entries.mjs';
import { runExample } from '../scripts/reference/examples.mjs';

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
  assert.deepEqual(call.parameters[1], { name: 'axis?', type: 'TensorLike', fallback: '0' });
});

test('every example runs', async () => {
  const examples = new Map(
    [...entries, ...members].flatMap(({ name, examples }) => examples.map((code) => [code, name])),
  );
  assert.ok(examples.size > 200, `only ${examples.size} examples were found`);
  const failures = [];
  for (const [code, name] of examples)
    await runExample(code).catch((error) => failures.push(`${name}: ${error}`));
  assert.deepEqual(failures, []);
});

test('an example gives what it prints and its last value, or fails', async () => {
  assert.equal(
    (await runExample('tf.print(1);\ntf.add(1, 2); // three')).output,
    '1\ntf.Tensor(3, shape=(), dtype=int32)',
  );
  await assert.rejects(runExample('tf.add([1, 2], [1, 2, 3]);'));
});
