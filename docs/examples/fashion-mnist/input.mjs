// The example's command line, and the data that it names.
import { parseArgs } from 'node:util';
import { loadExamples } from './data.mjs';

const OPTIONS = {
  data: { type: 'string', default: '/usr/share/datasets/fashion-mnist' },
  epochs: { type: 'string', default: '2' },
  seed: { type: 'string', default: '1' },
};

/** If something is wrong, it says what and exits. */
export function readInput() {
  try {
    const { values } = parseArgs({ options: OPTIONS });
    const [epochs, seed] = ['epochs', 'seed'].map((name) => {
      if (/^\d+$/.test(values[name])) return Number(values[name]);
      throw new Error(`--${name} must be a whole number, not '${values[name]}'.`);
    });
    return {
      epochs,
      seed,
      train: loadExamples(values.data, 'train'),
      test: loadExamples(values.data, 't10k'),
    };
  } catch (error) {
    console.error(error.message);
    process.exit(1);
  }
}
