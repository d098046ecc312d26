import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { workInEmptyFolder } from './folder.mjs';
import { PIPELINES, plain, TABLE } from './pipelines.mjs';

const lines = readFileSync(new URL('recorded.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n');
workInEmptyFolder();
tf.io.writeFile('pets.csv', TABLE);

for (const { name, ...wanted } of lines.map((line) => JSON.parse(line))) {
  test(`${name}: the text, the cardinality and three passes are TensorFlow's`, () => {
    tf.random.setSeed(11);
    const dataset = PIPELINES[name]();
    const passes = [plain(dataset), plain(dataset), plain(dataset)];
    assert.deepEqual({ text: String(dataset), size: plain(dataset.cardinality()), passes }, wanted);
  });
}
