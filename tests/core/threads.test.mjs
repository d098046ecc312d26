import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { before, describe, test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';
import { refuses } from '../support/expect.mjs';
import { programs, runProgram } from '../support/random-graphs.mjs';
import { startThreads, withThreads } from '../support/threads.mjs';

const { threading } = tf.config;
const bytesOf = ({ data }) => Buffer.from(data.buffer);

/** `compute` gives a list of arrays. */
function assertSameBits(compute) {
  const [alone, ...shared] = [1, 2, 3].map((count) => withThreads(tf, count, compute).map(bytesOf));
  for (const results of shared) {
    results.forEach((bytes, i) => assert.ok(bytes.equals(alone[i]), `result ${i} differs`));
  }
}

/** `draw` takes drawn parameters, and gives the work to repeat. */
function holdsFor(parameters, numRuns, draw) {
  tf.random.setSeed(1);
  const check = (drawn) =>
    void tf.tidy(() => {
      const work = draw(drawn);
      assertSameBits(() => [work()].flat().map((tensor) => tensor.numpy()));
    });
  fc.assert(fc.property(fc.record(parameters), check), { seed: 7, numRuns });
}

const noise = (shape, dtype = 'float32') => tf.cast(tf.random.normal(shape, 0, 9), dtype);
const oneOf = fc.constantFrom;

function node(source, ...options) {
  const script = `import * as tf from 'tensorscope'; const x = tf.ones([512, 512]); ${source}`;
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [...options, '--input-type=module', '-e', script],
    {
      encoding: 'utf8',
      timeout: 60_000,
    },
  );
  assert.equal(status, 0, stderr);
  return stdout.trim();
}

test('the number of threads is kept, and a wrong one refused', () => {
  assert.equal(threading.getIntraOpParallelismThreads(), 0);
  assert.equal(withThreads(tf, 5, threading.getIntraOpParallelismThreads), 5);
  for (const wrong of [-1, 1.5, 33, '2', NaN]) {
    refuses(() => threading.setIntraOpParallelismThreads(wrong), /whole number up to 32/);
  }
  assert.equal(threading.getIntraOpParallelismThreads(), 0);
});

test('results are not views of the shared memory', () => {
  assert.ok(tf.ones([4]).numpy().data.buffer instanceof ArrayBuffer);
});

describe('with helpers', { skip: !tf.sysconfig.getBuildInfo().sharedMemory }, () => {
  before(async () => assert.equal(await startThreads(tf, 3), 3));

  test('products have the same bits', () => {
    const size = oneOf(1, 2, 3, 7, 12, 36, 130, 261, 700, 2050);
    const parameters = {
      sizes: fc.tuple(oneOf(1, 1, 2, 5, 13), size, size, size).filter((sizes) => {
        const work = sizes.reduce((a, b) => a * (b + 1), 1);
        return work > 5e5 && work < 6e7;
      }),
      flips: fc.tuple(fc.boolean(), fc.boolean()),
      dtype: oneOf('float32', 'float32', 'float32', 'float32', 'float64', 'int32'),
    };
    holdsFor(parameters, 80, ({ sizes: [batch, m, k, n], flips, dtype }) => {
      const a = noise([batch, ...(flips[0] ? [k, m] : [m, k])], dtype);
      const b = noise([batch, ...(flips[1] ? [n, k] : [k, n])], dtype);
      return () => tf.matmul(a, b, ...flips);
    });
  });

  test('elementwise ops, sums, softmax and transposes have the same bits', () => {
    const size = oneOf(1, 2, 5, 33, 259, 1030, 2100);
    const parameters = {
      shape: fc.tuple(size, size, size).filter(([a, b, c]) => a * b * c > 2e5 && a * b * c < 1.2e6),
      kept: fc.tuple(fc.boolean(), fc.boolean(), fc.boolean()),
      order: fc.shuffledSubarray([0, 1, 2], { minLength: 3 }),
    };
    holdsFor(parameters, 40, ({ shape, kept, order }) => {
      const [x, y] = [noise(shape), noise(shape.map((size, axis) => (kept[axis] ? size : 1)))];
      return () => [
        tf.tanh(x),
        tf.atan(tf.cast(x, tf.float64)),
        tf.where(tf.less(y, x), x.sub(y), y),
        tf.reduceSum(x, order[0]),
        tf.nn.logSoftmax(x),
        tf.transpose(x, order),
      ];
    });
  });

  test('convolutions, pooling and their gradients have the same bits', () => {
    const parameters = {
      shape: fc.tuple(oneOf(1, 3), oneOf(17, 40), oneOf(21, 32), oneOf(3, 16, 34)),
      taps: oneOf(1, 2, 3, 3),
      stride: oneOf(1, 2),
    };
    holdsFor(parameters, 25, ({ shape, taps, stride }) => {
      const [x, w] = [noise(shape), noise([taps, taps, shape[3], 2])];
      const wide = noise([taps, taps, shape[3], 20]);
      const layers = [
        () => tf.nn.conv2d(x, wide, stride, 'SAME'),
        () => tf.nn.depthwiseConv2d(x, w, [1, stride, stride, 1], 'SAME'),
        () => tf.nn.maxPool2d(x, 3, stride, 'SAME'),
        () => tf.nn.avgPool2d(x, 3, stride, 'SAME'),
      ];
      return () =>
        layers.flatMap((layer) => {
          const tape = new tf.GradientTape();
          const y = tape.record(() => (tape.watch([x, w, wide]), tf.square(layer())));
          return [y, ...tape.gradient(y, [x, w, wide]).filter(Boolean)];
        });
    });
  });

  test('random graphs have the same bits', () => {
    const large = programs.map((program) => ({ ...program, side: 64, depth: Math.max(program.depth, 8) }));
    fc.assert(
      fc.property(large, (program) => assertSameBits(() => runProgram(program))),
      { seed: 8, numRuns: 20 },
    );
  });

  test('helpers keep up with a memory that grows', () => {
    const [a, b] = [tf.ones([2, 64]), tf.ones([64, 40_000])];
    const start = tf.memory().heapBytes;
    const graph = new tf.Graph();
    withThreads(tf, 3, () => {
      while (tf.memory().heapBytes < start + 200e6) {
        graph.asDefault(() => tf.constant(new Float32Array(2e6)));
        assert.equal(Number(tf.reduceMin(tf.matmul(a, b)).numpy()), 64);
      }
    });
    graph.dispose();
  });

  test('a script that never yields gets helpers, which then neither spin nor keep it alive', () => {
    const said = node(`
      tf.config.threading.setIntraOpParallelismThreads(2);
      for (let i = 0; i < 1000; i++) tf.add(1, i).dispose();
      console.log(tf.sysconfig.getBuildInfo().threads);
      while (tf.sysconfig.getBuildInfo().threads < 2) tf.matmul(x, x).dispose();
      const pause = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 250);
      let used;
      do {
        const start = process.cpuUsage();
        pause();
        used = process.cpuUsage(start).user;
      } while (used > 10_000);
      console.log('idle');`);
    assert.equal(said, '1\nidle');
  });

  test('where workers are forbidden, one thread does the work', () => {
    const flag = process.allowedNodeEnvironmentFlags.has('--permission')
      ? '--permission'
      : '--experimental-permission';
    const source = `
      tf.config.threading.setIntraOpParallelismThreads(2);
      for (let i = 0; i < 20; i++) tf.matmul(x, x).dispose();
      console.log(+tf.reduceMin(tf.matmul(x, x)).numpy(), tf.sysconfig.getBuildInfo().threads);`;
    assert.equal(node(source, flag, '--allow-fs-read=*'), '512 1');
  });
});
