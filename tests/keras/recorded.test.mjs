// Layers, models and their parts against real Keras. FAMILY=name replays one file.
import { readFileSync, readdirSync } from 'node:fs';
import { describe, test } from 'node:test';
import { replayKeras } from '../support/keras.mjs';

const folder = new URL('recorded/', import.meta.url);

for (const file of process.env.FAMILY ? [`${process.env.FAMILY}.jsonl`] : readdirSync(folder)) {
  describe(file, () => {
    const cases = readFileSync(new URL(file, folder), 'utf8').trimEnd().split('\n').map(JSON.parse);
    cases.forEach((recorded, i) => {
      const { class_name: className } = recorded.layer ?? recorded.object ?? recorded.model;
      test(`line ${i + 1}: ${className}`, () => replayKeras(recorded));
    });
  });
}
