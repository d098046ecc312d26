import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { inGraph, list, refuses } from '../support/expect.mjs';
import { fixture, loadText, node, placeholder, rejects, run, T } from './support.mjs';

const v1 = tf.compat.v1;
const names = (graph) => graph.getOperations().map((op) => op.name);

function squaring() {
  const graph = new tf.Graph();
  graph.asDefault(() => tf.square(v1.placeholder(tf.float32, [2], { name: 'x' }), { name: 'y' }));
  return graph.asGraphDef();
}

test(
  'importGraphDef prefixes names, and numbers those that are taken',
  inGraph((session, graph) => {
    for (const name of [null, null, '', '']) assert.equal(tf.importGraphDef(squaring(), { name }), null);
    tf.nameScope('outer', () => ['in', ''].map((name) => tf.importGraphDef(squaring(), { name })));
    assert.deepEqual(
      names(graph).filter((name) => name.includes('y')),
      ['import/y', 'import_1/y', 'y', 'y_1', 'outer/in/y', 'outer/y'],
    );
    assert.equal(tf.constant(1, { name: 'x' }).name, 'x_2:0');
    assert.deepEqual(list(session.run('y_1:0', { feedDict: { 'x_1:0': [2, 3] } })), [4, 9]);
  }),
);

test(
  'importGraphDef joins graphs through inputMap and returnElements',
  inGraph((session) => {
    const x = tf.constant([1.5, 2]);
    const [y, op] = tf.importGraphDef(squaring(), { inputMap: { x }, returnElements: ['y:0', 'y'] });
    const [z] = tf.importGraphDef(squaring(), new Map([['x:0', y]]), ['y:0']);
    assert.equal(y.op, op);
    assert.deepEqual(list(session.run(z)), [5.0625, 16]);
    assert.deepEqual(list(session.run(tf.gradients(z, [x])[0])), [13.5, 32]);
  }),
);

test('a GraphDef can be imported into a traced function', () => {
  const f = tf.function(
    (x) => tf.importGraphDef(squaring(), { inputMap: { 'x:0': x }, returnElements: ['y:0'] })[0],
  );
  assert.deepEqual(list(f(tf.constant([1.5, 3]))), [2.25, 9]);
});

test(
  'importGraphDef names what is wrong with its arguments',
  inGraph((session, graph) => {
    refuses(() => tf.importGraphDef(new Uint8Array(4)), /not a GraphDef.*readGraphDef/);
    refuses(() => tf.importGraphDef(squaring(), { returnElements: ['z:0'] }), /'z:0' is not in/);
    refuses(() => tf.importGraphDef(squaring(), { inputMap: { 'z:0': 1 } }), /'z:0' is not in/);
    assert.equal(graph.version, 0);
    refuses(
      () => tf.importGraphDef(squaring(), { inputMap: { 'x:0': tf.constant([1, 2]) } }),
      /int32.*'x:0'.*float32/,
    );
    const foreign = new tf.Graph().asDefault(() => tf.constant([1.5, 2]));
    refuses(() => tf.importGraphDef(squaring(), { inputMap: { 'x:0': foreign } }), /another graph/);
  }),
);

test('a chain of 20,000 nodes loads in reverse order', async () => {
  const chain = Array.from({ length: 20000 }, (_, i) => node(`n${i + 1}`, 'Neg', [`n${i}`]));
  const graph = await loadText(chain.reverse().join('') + placeholder('n0'));
  assert.equal(run(graph, 'n20000:0', { 'n0:0': 3 }), 3);
});

test('a shape without dimensions is unknown only in a graph from before version 22', async () => {
  const shapeIn = async (versions) =>
    (await loadText(placeholder('x', '') + versions)).getTensorByName('x:0').shape;
  assert.equal(await shapeIn(''), null);
  assert.deepEqual(await shapeIn('versions { producer: 22 }'), []);
});

test('TopK, which TensorFlow can no longer run, keeps both its outputs', async () => {
  const graph = await loadText(placeholder('x') + node('top', 'TopK', ['x'], { T, k: 'i: 2' }));
  assert.deepEqual(
    ['top:0', 'top:1'].map((name) => run(graph, name, { 'x:0': [1, 5, 3] })),
    [
      [5, 3],
      [1, 2],
    ],
  );
});

test('an op that would be rewritten, but lacks inputs, is refused by name', async () => {
  const ops = `Dequantize MaxPoolV2 ExtractImagePatches LSTMBlockCell TopK InTopK Reverse SpaceToBatch FusedPadConv2D
    FusedResizeAndPadConv2D BatchNormWithGlobalNormalization FakeQuantWithMinMaxArgs NonMaxSuppression Print`;
  for (const op of ops.split(/\s+/)) {
    const running = loadText(node('lacking', op, [], { T })).then((graph) => run(graph, 'lacking:0'));
    await assert.rejects(
      running,
      (error) => error instanceof tf.errors.OpError && /lacking/.test(error.message),
      op,
    );
  }
});

const withUnknownOps =
  placeholder('x') +
  node('_fine;1', 'Neg', ['x']) +
  node('a', 'Mystery', ['x'], { level: 'i: 3', mode: 's: "fast"', sizes: 'list { i: [1, 2] }' }) +
  node('b', 'Riddle', ['a:2']) +
  node('c', 'Mystery', ['x']) +
  node('sum', 'Add', ['b', 'c'], { T });

test('an unknown op fails only the runs that need it, which list every missing type', async () => {
  const loaded = await loadText(withUnknownOps);
  for (const graph of [loaded, await tf.io.loadGraph(tf.io.encodeGraph(loaded))]) {
    const op = graph.getOperationByName('a');
    assert.deepEqual([op.type, op.outputs.length], ['Mystery', 3]);
    assert.deepEqual(op.attributes, { level: 3, mode: 'fast', sizes: [1, 2] });
    assert.match(op.unsupported, /Mystery/);
    assert.equal(graph.getOperationByName('sum').unsupported, null);
    assert.equal(run(graph, '_fine;1:0', { 'x:0': 2 }), -2);
    refuses(() => run(graph, 'sum:0', { 'x:0': 2 }), /lacks: Mystery, Riddle\./, 'UnimplementedError');
    assert.equal(run(graph, 'sum:0', { 'b:0': 1, 'c:0': 0.5 }), 1.5);
  }
});

test('a node that cannot run does no harm in a branch that is not taken', async () => {
  // What freezing leaves of a batch norm: an assignment to a constant, under the training flag.
  const graph = await loadText(
    node('training', 'Placeholder', [], { dtype: 'type: DT_BOOL' }) +
      node('mean', 'Const', [], { dtype: T, value: 'tensor { dtype: DT_FLOAT float_val: 1.5 }' }) +
      node('switch', 'RefSwitch', ['mean', 'training'], { T }) +
      node('update', 'AssignSub', ['switch:1', 'mean'], { T }) +
      node('y', 'Merge', ['switch', 'update'], { T, N: 'i: 2' }) +
      node('taken', 'Identity', ['switch:1'], { T }) +
      node('odd', 'Mystery', ['mean', '^taken']) +
      node('z', 'Merge', ['switch', 'odd'], { T, N: 'i: 2' }),
  );
  for (const [fetch, reason] of [
    ['y:0', /AssignSub \(node 'update'\) cannot run/],
    ['z:0', /lacks: Mystery\./],
  ]) {
    refuses(() => run(graph, fetch, { 'training:0': true }), reason, 'UnimplementedError');
    assert.equal(run(graph, fetch, { 'training:0': false }), 1.5);
  }
});

test('a run lists the op types that a function lacks', async () => {
  const body = (name, op) => `function {
    signature { name: "${name}" input_arg { name: "a" ${T} } output_arg { name: "b" ${T} } }
    ${node('n', op, ['a']).replace('node', 'node_def')} ret { key: "b" value: "n:out:0" } }`;
  const attrs = {
    then_branch: 'func { name: "f" }',
    else_branch: 'func { name: "g" }',
    Tout: `list { ${T} }`,
  };
  const loaded = await loadText(
    placeholder('x') +
      node('y', 'If', ['x', 'x'], attrs) +
      `library { ${body('f', 'Mystery')} ${body('g', 'Riddle')} }`,
  );
  for (const graph of [loaded, await tf.io.loadGraph(tf.io.encodeGraph(loaded))])
    refuses(() => run(graph, 'y:0', { 'x:0': 1 }), /lacks: Mystery, Riddle\./, 'UnimplementedError');
});

test('a node that the engine would get wrong is refused when it is run, and kept when it is saved', async () => {
  const quantized = {
    dtype: 'type: DT_QINT8',
    value: 'tensor { dtype: DT_QINT8 int_val: [1] }',
  };
  const cases = [
    [node('y', 'Neg', ['x'], { T, twice: 'b: true' }), /attribute 'twice'/],
    [node('y', 'GatherNd', ['x', 'x'], { bad_indices_policy: 's: "IGNORE"' }), /bad_indices_policy/],
    [node('y', 'MirrorPad', ['x', 'x'], { mode: 'i: 1' }), /wrong kind/],
    [node('y', 'BiasAdd', ['x', 'x'], { data_format: 's: "CHWN"' }), /CHWN/],
    [node('y', 'MatMul', ['x', 'x'], { T }), /MatMul \(node 'y'\).*rank/],
    [node('y', 'Cast', ['x'], { DstT: 'type: DT_QINT8' }), /dtype/],
    [node('y', 'Const', [], quantized), /dtype/],
    [
      node('y', 'PartitionedCall', ['x'], { f: 'func { name: "f" }', Tout: `list { ${T} }` }),
      /'f' is not in/,
    ],
  ];
  for (const [text, pattern] of cases) {
    const graphDef = await tf.io.readGraphDef(
      new TextEncoder().encode(placeholder('x', 'dim { size: 2 }') + text),
    );
    const graph = await tf.io.loadGraph(tf.io.encodeGraph(graphDef));
    refuses(() => run(graph, 'y:0', { 'x:0': [1, 2] }), pattern, 'UnimplementedError');
    assert.deepEqual(graph.asGraphDef().node[1].attr, graphDef.node[1].attr);
  }
  const hinted = node('y', 'Neg', ['x'], { T, twice: 'b: false', _class: 'list { s: "loc:@x" }' });
  assert.equal(run(await loadText(placeholder('x') + hinted), 'y:0', { 'x:0': 1 }), -1);
});

test("version 1's loops and branches say why a tensor has no value", async () => {
  const loops = await tf.io.loadGraph(fixture('loops_v1.pb'));
  const feedDict = { 'x:0': tf.ones([4, 2]) };
  refuses(() => run(loops, 'while/Less:0', feedDict), /'while\/Less:0' is inside a while loop/);
  assert.equal(run(loops, 'while/Exit:0', feedDict), 4);
  const branches = await tf.io.loadGraph(fixture('branches_v1.pb'));
  refuses(() => run(branches, 'cond/switch_t:0', { 'x:0': [1, 2, 3] }), /branch that was not taken/);
  assert.deepEqual(run(branches, 'output:0', { 'x:0': [1, 2, 3], 'Greater:0': true }), [0, 1, 2]);
  refuses(() => run(branches, 'output_2:0', { 'x:0': [10, 2, 3] }), /assertion failed: \[10 2 3\]/);
});

test('two files may each have a function of one name', async () => {
  const graphDef = await tf.io.readGraphDef(fixture('old.pbtxt'));
  const other = structuredClone(graphDef);
  other.library.function[0].nodeDef[0].op = 'Mul';
  const graph = new tf.Graph();
  graph.asDefault(() => [graphDef, other].map((def) => tf.importGraphDef(def)));
  const again = await tf.io.loadGraph(tf.io.encodeGraph(graph));
  const result = (scope) => run(again, `${scope}/output_3:0`, { [`${scope}/x:0`]: 3 });
  assert.deepEqual([result('import'), result('import_1')], [6, 9]);
});

test(
  'freezing keeps what the outputs need, and refuses what it cannot freeze',
  inGraph((session, graph) => {
    const [w, kept] = ['w', 'kept'].map((name) => tf.Variable([1.5], { name }));
    tf.add(w, kept, { name: 'y' });
    w.assignAdd([1], { name: 'bump' });
    const freeze = (outputs, options) =>
      v1.graphUtil.convertVariablesToConstants(session, graph.asGraphDef(), outputs, options ?? {});
    refuses(() => freeze(['y']), /initializer/i, 'FailedPreconditionError');
    session.run(v1.globalVariablesInitializer());
    assert.deepEqual(
      freeze(['y'], { variableNamesBlacklist: ['kept'] }).node.map(({ name, op }) => `${name} ${op}`),
      ['w Const', 'w/read Identity', 'kept VariableV2', 'kept/read Identity', 'y Add'],
    );
    refuses(() => freeze(['y:0']), /no node named 'y:0'. Did you mean 'y'/);
    refuses(() => freeze(['bump']), /AssignAdd cannot work on a constant/);
  }),
);

test('a resource variable from a file can be frozen', async () => {
  const graph = await tf.io.loadGraph(fixture('variables.pb'));
  const session = new v1.Session({ graph });
  session.run('init');
  const frozen = v1.graphUtil.convertVariablesToConstants(session, graph.asGraphDef(), [
    'counter/Read/ReadVariableOp',
  ]);
  assert.deepEqual(
    run(await tf.io.loadGraph(tf.io.encodeGraph(frozen)), 'counter/Read/ReadVariableOp:0'),
    list(session.run('counter:0')),
  );
});

test(
  'what a GraphDef cannot hold is refused by name',
  inGraph((session, graph) => {
    const w = tf.Variable(1.5);
    tf.cond(
      tf.greater(w, 0),
      () => w.assignAdd(1),
      () => tf.constant(0.5),
    );
    refuses(() => graph.asGraphDef(), /cannot export.*variable/, 'UnimplementedError');
  }),
);

test('broken structure is refused by name', async () => {
  await rejects(loadText(node('a', 'Neg', ['b']) + node('b', 'Neg', ['^a'])), /cycle.*'a', 'b'/);
  await rejects(loadText(node('a', 'Neg', ['a'])), /cycle/);
  await rejects(loadText(node('a', 'Neg', ['gone'])), /'a' has the input 'gone'/);
  await rejects(loadText(placeholder('x') + node('a', 'Neg', ['x:1'])), /'a'.*'x:1'/);
  await rejects(loadText(placeholder('x') + placeholder('x')), /two nodes named 'x'/);
});

test('the image functions choose and crop boxes', () => {
  const boxes = [
    [0, 0, 1, 1],
    [0, 0, 1, 0.9],
    [2, 2, 3, 3],
  ];
  assert.deepEqual(list(tf.image.nonMaxSuppression(boxes, [0.8, 0.9, 0.7], 5)), [1, 2]);
  assert.deepEqual(
    list(tf.image.nonMaxSuppression(boxes, [0.8, 0.9, 0.7], 5, { iouThreshold: 1, scoreThreshold: 0.75 })),
    [1, 0],
  );
  const [indices, scores] = tf.image.nonMaxSuppressionWithScores(boxes, [1, 0.9, 0.5], 5, {
    softNmsSigma: 0.5,
  });
  assert.deepEqual(list(indices), [0, 2, 1]);
  assert.ok(Math.abs(list(scores)[2] - 0.9 * Math.exp(-0.81)) < 1e-6);
  refuses(() => tf.image.nonMaxSuppression(boxes, [1, 2], 5), /\(3, 4\).*\(2,\)/);
  const image = tf.reshape([0, 2, 4, 6], [1, 2, 2, 1]);
  assert.deepEqual(list(tf.image.cropAndResize(image, [[0, 0, 1, 1]], [0], [1, 1])), [[[[3]]]]);
  refuses(() => tf.image.cropAndResize(image, [[0, 0, 1, 1]], [1], [1, 1]), /'box_ind' holds 1/);
});

test('a GraphDef with a value of the wrong type is refused wherever one is taken', () => {
  const endless = { func: { attr: {} } };
  endless.func.attr.f = endless;
  const changes = [
    [{ input: 'x' }, /'input' must be of type array, not 'x'/],
    [{ input: [0] }, /'input' must be of type string, not 0/],
    [{ attr: { T: null } }, /'attr' must be of type object, not null/],
    [{ attr: { padding: { s: 'SAME' } } }, /'s' must be of type bytes/],
    [{ attr: { axis: { i: 1.5 } } }, /'i' must be of type int/],
    [{ attr: { T: { type: 'DT_FLOAT' } } }, /'type' must be of type dtype/],
    [{ attr: { f: endless } }, /must be of type object/],
  ];
  for (const [change, pattern] of changes) {
    const graphDef = { node: [{ name: 'x', op: 'NoOp', ...change }] };
    refuses(() => new tf.Graph().asDefault(() => tf.importGraphDef(graphDef)), pattern);
    refuses(() => tf.io.encodeGraph(graphDef), pattern);
    refuses(() => v1.graphUtil.extractSubGraph(graphDef, ['x']), pattern);
  }
  refuses(() => v1.graphUtil.extractSubGraph(squaring(), 'y'), /'node names' must be of type array/);
  for (const stray of [{ op: 'NoOp' }, { name: 'n' }]) {
    const graphDef = { node: [...squaring().node, stray] };
    refuses(() => v1.graphUtil.extractSubGraph(graphDef, ['absent']), /without a name or an op/);
  }
});
