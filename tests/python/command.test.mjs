import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratchFolder } from '../files/support.mjs';
import { pathOf } from './support.mjs';

const folder = scratchFolder();

function run(name, source, { before = [], after = [], ...options } = {}) {
  writeFileSync(join(folder, name), source);
  const args = [pathOf('../../dist/cli.js'), 'python', ...before, name, ...after];
  return spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8', ...options });
}

test('a program has its arguments, environment, input, files, modules and exit code', () => {
  writeFileSync(join(folder, 'helper.py'), 'answer = 42');
  const source = `\ufeffimport os, sys, helper, tensorflow as tf
print(sys.argv[1:], os.environ["COLOUR"], input(), helper.answer, end=" ")
tf.print(tf.range(10), {"a": (1.0, tf.constant("b"))}, None, output_stream=sys.stdout)
tf.print("aside", tf.constant(1.5), sep=":", name="note")
tf.io.write_file(os.path.abspath("out.txt"), "written")
unclosed = open("unclosed.txt", "w")
unclosed.write("kept")
sys.exit(3)`;
  const env = { ...process.env, COLOUR: 'red' };
  const { status, stdout, stderr } = run('main.py', source, { after: ['--help'], input: 'typed\n', env });
  assert.equal(stdout, `['--help'] red typed 42 [0 1 2 ... 7 8 9] {'a': (1.0, "b")} None\n`);
  assert.equal(stderr, 'aside:1.5\n');
  assert.equal(status, 3);
  assert.equal(readFileSync(join(folder, 'out.txt'), 'utf8'), 'written');
  assert.equal(readFileSync(join(folder, 'unclosed.txt'), 'utf8'), 'kept');
});

test("a traceback has the program's lines only, and Python's spelling", () => {
  const { status, stderr } = run('fails.py', 'import tensorflow as tf\ntf.reduce_sum([1], keep_dim=True)\n');
  assert.equal(status, 1);
  assert.deepEqual(stderr.match(/File .*/g), ['File "fails.py", line 2, in <module>']);
  assert.match(stderr, /TypeError: reduce_sum: there is no parameter 'keep_dim'\. Did you mean 'keepdims'/);
});

test("a notebook runs without IPython's commands, in the version that it was written for", () => {
  const code = (...source) => ({ cell_type: 'code', source });
  const cells = [
    { cell_type: 'markdown', source: ['# Title'] },
    code('%matplotlib inline\n', 'import tensorflow as tf'),
    code('!pip install \\\n', '    tensorflow\n', 'print("""7\n', '!one\n', '%two""")'),
    code('print(tf.Session().run(tf.constant(7)\n', '% 4))'),
  ];
  const { stdout, stderr } = run('lesson.ipynb', JSON.stringify({ cells }));
  assert.equal(stdout, '7\n!one\n%two\n3\n');
  assert.match(stderr, /uses tf\.Session, so it gets TensorFlow 1\.14/);
});

test('tensors go with their last reference, unless the library holds them', () => {
  const source = `import inspect, tensorflow as tf
x = tf.ones([100])
before = tf.memory()["numTensors"]
for _ in range(100):
    y = tf.exp(x * 2.0)[:50] + tf.split(x, 2)[0]
print(tf.memory()["numTensors"] - before)
array = tf.TensorArray(tf.float32, 1).write(0, x + 1.0)
slices = tf.IndexedSlices(x * 3.0, tf.range(100))
print(float(array.read(0)[0]), float(slices.values[0]), inspect.signature(tf.reduce_sum))`;
  const { stdout, stderr } = run('memory.py', source);
  assert.equal(stdout, '1\n2.0 3.0 (input_tensor, axis=None, keepdims=None, name=None)\n', stderr);
});

test('what Python cannot report itself is one line, with no stack of JavaScript', () => {
  const notebook = run('broken.ipynb', '{}');
  assert.equal(notebook.status, 1);
  assert.match(notebook.stderr, /^tensorscope: broken\.ipynb: .*not a Jupyter notebook.*\n$/);
  assert.equal(run('leaves.py', 'import os\nos._exit(4)').status, 4);
  const packages = run('empty.py', '', { before: ['--packages', '.'] });
  assert.equal(packages.status, 1);
  assert.match(packages.stderr, /^tensorscope: .*cannot load the packages/);
});
