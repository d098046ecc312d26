// Frozen graphs and TF.js graph models, as tf.io.loadModel gives them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as tf from 'tensorscope';

const float = { type: 'DT_FLOAT' };
const placeholder = (name) => ({ name, op: 'Placeholder', attr: { dtype: float } });
const node = [
  placeholder('x'),
  placeholder('lstm/unused_control_flow_input_1'),
  { name: 'Identity', op: 'Square', input: ['x'], attr: { T: float } },
];
const namesOf = ({ inputs, outputs }) => [...inputs, ...outputs].map(({ name }) => name);
const open = (more) =>
  tf.io.loadModel(new Blob([JSON.stringify({ modelTopology: { node }, weightsManifest: [], ...more })]));

test('placeholders that freezing left behind are no inputs', async () => {
  assert.deepEqual(namesOf(await open()), ['x:0', 'Identity:0']);
});

test("a TF.js graph model goes by its signature's names, wherever its converter put them", async () => {
  const signature = { inputs: { side: { name: 'x:0' } }, outputs: { area: { name: 'Identity:0' } } };
  for (const more of [{ signature }, { userDefinedMetadata: { signature } }]) {
    const model = await open(more);
    assert.deepEqual(namesOf(model), ['side', 'area']);
    assert.deepEqual(model.run({ side: [3] }, 'area').tolist(), [9]);
  }
});
