// Contexts that are entered and left by separate calls, and tf.reset.
import assert from 'node:assert/strict';
import { afterEach, test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';

const v1 = tf.compat.v1;
const { FailedPreconditionError, InvalidArgumentError } = tf.errors;

afterEach(() => tf.reset());

const label = fc.constantFrom('a', 'b', 'a/');
const { program } = fc.letrec((tie) => ({
  program: fc.array(fc.oneof({ maxDepth: 3 }, fc.constant(null), tie('block')), { maxLength: 3 }),
  block: fc.oneof(
    fc.tuple(fc.constant('nameScope'), fc.option(label), tie('program')),
    fc.tuple(fc.constant('variableScope'), fc.constantFrom('a', 'b'), tie('program')),
    fc.tuple(fc.constant('controlDependencies'), fc.boolean(), tie('program')),
  ),
}));

/** Builds a program's graph, going into each context through `inside`, and describes its ops. */
function build(steps, inside) {
  const graph = new tf.Graph();
  const scopes = [];
  const run = (step) => {
    if (!step) {
      scopes.push(v1.getVariableScope().name);
      return tf.noOp();
    }
    const [kind, given, inner] = step;
    const argument = kind === 'controlDependencies' ? (given ? [tf.noOp('gate')] : null) : given;
    return inside(kind, argument, () => inner.forEach(run));
  };
  graph.asDefault(() => steps.forEach(run));
  return [scopes, graph.getOperations().map((op) => [op.name, op.controlInputs.map(({ name }) => name)])];
}

test('entering and leaving builds the graph that the callbacks build', () => {
  const byCallback = (kind, argument, body) => v1[kind](argument, body);
  const byEntering = (kind, argument, body) => {
    const context = tf.enter[kind](argument);
    body();
    context.leave();
  };
  fc.assert(
    fc.property(program, (steps) => assert.deepEqual(build(steps, byEntering), build(steps, byCallback))),
    { seed: 1 },
  );
});

test('a tape stays entered across an await', async () => {
  const x = tf.Variable(3, { dtype: tf.float32 });
  const recording = tf.enter.tape(new tf.GradientTape());
  const square = x.mul(x);
  await Promise.resolve();
  const cube = square.mul(x);
  recording[Symbol.dispose]();
  assert.equal(recording.value.gradient(cube, x).numpy().item(), 27);
});

test('a graph and a session are the default ones until they are left', () => {
  const building = tf.enter.graph(new tf.Graph());
  const running = tf.enter.session(new v1.Session());
  assert.equal(tf.add(1, 2).eval().item(), 3);
  running.leave();
  building.leave();
  assert.deepEqual([tf.executingEagerly(), v1.getDefaultSession()], [true, null]);
});

test('contexts are left innermost first, and only once', () => {
  const outer = tf.enter.nameScope('outer');
  const inner = tf.enter.variableScope('inner');
  assert.throws(() => outer.leave(), /nameScope context cannot be left before the variableScope/);
  assert.equal(tf.getCurrentNameScope(), 'outer/inner');
  inner.leave();
  const other = tf.enter.nameScope('other');
  inner.leave();
  assert.equal(tf.getCurrentNameScope(), 'outer/other');
  other.leave();
  outer.leave();
  assert.equal(tf.getCurrentNameScope(), '');
});

test('a callback ends the contexts that it entered, and cannot end those around it', () => {
  const outer = tf.enter.nameScope('outer');
  const fail = () => {
    tf.enter.graph(new tf.Graph());
    throw new RangeError();
  };
  assert.throws(() => tf.nameScope('body', fail), RangeError);
  assert.throws(() => tf.nameScope('body', () => outer.leave()), FailedPreconditionError);
  assert.deepEqual([tf.executingEagerly(), tf.getCurrentNameScope()], [true, 'outer']);
});

test('a refused context is not entered', () => {
  for (const kind of ['graph', 'session', 'tape', 'stopRecording', 'nameScope', 'variableScope'])
    assert.throws(() => tf.enter[kind](7), InvalidArgumentError);
  assert.deepEqual([tf.executingEagerly(), tf.getCurrentNameScope()], [true, '']);
});

test('reset restores what a program can change, and spares its tensors', () => {
  const kept = tf.Variable([1.5]);
  const tape = new tf.GradientTape();
  tf.random.setSeed(1);
  tf.config.runFunctionsEagerly(true);
  tf.config.optimizer.setExperimentalOptions({ disableMetaOptimizer: true });
  v1.getVariableScope().reuseVariables();
  tf.enter.tape(tape);
  tf.enter.nameScope('eager');
  v1.disableV2Behavior();
  const old = tf.constant(1, { name: 'c' });
  new v1.InteractiveSession();
  tf.enter.graph(new tf.Graph());

  tf.reset();

  assert.equal(tf.executingEagerly(), true);
  assert.equal(tf.getCurrentNameScope(), '');
  assert.equal(v1.getVariableScope().reuse, false);
  assert.equal(v1.getDefaultSession(), null);
  assert.equal(v1.getDefaultGraph().version, 0);
  assert.equal(tf.config.functionsRunEagerly(), false);
  assert.equal(tf.config.optimizer.getExperimentalOptions().disableMetaOptimizer, false);
  assert.equal(tape.gradient(kept.mul(2), kept), null);
  assert.notDeepEqual(tf.random.uniform([2]).numpy().data, Float32Array.of(0.16513085, 0.9014813));
  assert.deepEqual(kept.numpy().tolist(), [1.5]);
  assert.equal(new v1.Session({ graph: old.graph }).run(old).item(), 1);
});

test('reset is refused inside a callback, and changes nothing there', () => {
  tf.enter.nameScope('outer');
  assert.throws(() => tf.tidy(() => tf.reset()), /reset: call it outside/);
  assert.equal(tf.getCurrentNameScope(), 'outer');
});

test('a context that a custom gradient leaves open ends with its function', () => {
  tf.customGradient((x) => {
    tf.enter.nameScope('inner');
    return [x, (dy) => dy];
  })(tf.constant(1.5));
  assert.equal(tf.getCurrentNameScope(), '');
});
