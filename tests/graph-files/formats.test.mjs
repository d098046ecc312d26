import assert from 'node:assert/strict';
import { File } from 'node:buffer';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import * as tf from 'tensorscope';
import { bytesOf, fixture, loadText, node, rejects, run, T } from './support.mjs';
import { tfjsFiles, WEIGHTS } from './tfjs-model.mjs';

const folder = mkdtempSync(join(tmpdir(), 'graph-files-'));
after(() => rmSync(folder, { recursive: true }));

function saved(files) {
  const home = mkdtempSync(join(folder, 'model-'));
  mkdirSync(join(home, 'more'));
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(home, name), bytes);
  return join(home, 'model.json');
}

const dropped = (files) =>
  Object.entries(files).map(([name, bytes]) => new File([bytes], name.replace(/.*\//, '')));

function assertWeights(graph) {
  for (const [name, [, , , values]] of Object.entries(WEIGHTS))
    assert.deepEqual(run(graph, `${name}:0`), values);
  assert.equal(graph.getTensorByName('wide:0').dtype, 'int64');
  assert.deepEqual(run(graph, 'padded:0'), [1.5, 1.5, -2]);
}

test('a TF.js model loads from a path and from dropped files', async () => {
  assertWeights(await tf.io.loadGraph(saved(tfjsFiles())));
  assertWeights(await tf.io.loadGraph(dropped(tfjsFiles()).reverse()));
});

test('float16 weights are saved even if their node cannot run', async () => {
  const half = ({ node }) => node.find(({ name }) => name === 'half');
  const files = tfjsFiles((model) => (half(model.modelTopology).attr.twice = { b: true }));
  const again = await tf.io.readGraphDef(tf.io.encodeGraph(await tf.io.loadGraph(dropped(files))));
  const bytes = Uint8Array.from(half(again).attr.value.tensor.tensorContent ?? []);
  assert.deepEqual([...new Float32Array(bytes.buffer)], [1.5, -2]);
});

test('a TF.js model loads from a URL, and reports its progress', async (t) => {
  const files = tfjsFiles();
  const server = createServer(({ url }, response) => {
    const file = files[decodeURIComponent(/^\/models\/(.*)\?key=1$/.exec(url)?.[1])];
    response.writeHead(file ? 200 : 404).end(file);
  }).listen(0, '127.0.0.1');
  t.after(() => server.close().closeAllConnections());
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}/models/model.json?key=1`;
  const reports = [];
  assertWeights(await tf.io.loadGraph(url, { onProgress: (...report) => reports.push(report) }));
  const size = Buffer.concat(Object.values(files)).length;
  assert.deepEqual(reports.at(-1), [size, size]);
  assert.ok(reports.length >= 4 && reports.every(([loaded, total]) => loaded <= total));
  delete files['edges.bin'];
  await rejects(tf.io.loadGraph(url), /edges\.bin.*404/, 'NotFoundError');
});

test("a shard's path may have a query or percent escapes", async (t) => {
  let [files, target] = [];
  const server = createServer(({ url }, response) => {
    const file = files[url === target ? 'shard' : decodeURIComponent(/^\/m\/(.*)\?key=1$/.exec(url)?.[1])];
    response.writeHead(file ? 200 : 404).end(file);
  }).listen(0, '127.0.0.1');
  t.after(() => server.close().closeAllConnections());
  await once(server, 'listening');
  for (const [path, name, request] of [
    ['e.bin?until=12:00&to=/../x', 'e.bin', 'e.bin?until=12:00&to=/../x'],
    ['more%2Fe%20%C3%A9.bin', 'more/e é.bin', 'more%2Fe%20%C3%A9.bin?key=1'],
    ['100% #1.bin', '100% #1.bin', '100%25%20%231.bin?key=1'],
    ['e%20.bin', 'e%20.bin', 'e%2520.bin?key=1'],
  ]) {
    const { 'edges.bin': shard, ...others } = tfjsFiles((model) => (model.weightsManifest[1].paths = [path]));
    [files, target] = [{ ...others, shard }, `/m/${request}`];
    const named = { ...others, [name]: shard };
    const url = `http://127.0.0.1:${server.address().port}/m/model.json?key=1`;
    for (const source of [url, saved(named), pathToFileURL(saved(named)), dropped(named)])
      assertWeights(await tf.io.loadGraph(source));
    assertWeights((await tf.io.loadModel(url)).graph);
  }
});

test("a shard's path cannot leave the model's folder", async () => {
  const paths = [
    '../a.bin',
    'more/../../a.bin',
    '..\\a.bin',
    '/a.bin',
    '\\\\a',
    '%2e%2E/a.bin',
    '.\t./a.bin',
    'more%2F..%2F..%2Fa.bin',
    '%252e%252e/a.bin',
    '..?a',
    '?a',
    '%2Fa',
    'C%3Aa',
    'a%00',
    'file:a.bin',
    'C:a',
    ' /a',
    7,
  ];
  for (const path of paths) {
    const files = tfjsFiles((model) => (model.weightsManifest[1].paths = [path]));
    await rejects(tf.io.loadGraph(dropped(files)), /not a path inside the model's folder/);
  }
});

test('a TF.js model whose parts do not fit says which and how', async () => {
  const load = (change) => tf.io.loadGraph(saved(tfjsFiles(change)));
  const edges = (model) => model.weightsManifest[1].weights[0];
  await rejects(
    load((_, files) => delete files['a.bin']),
    /cannot read.*a\.bin/,
    'NotFoundError',
  );
  await rejects(tf.io.loadGraph(tfjsFiles()['model.json']), /shard 'a\.bin' is missing/, 'NotFoundError');
  await rejects(
    load((_, files) => (files['edges.bin'] = Buffer.alloc(5))),
    /edges\.bin.*truncated.*5 bytes of 8/,
  );
  await rejects(
    load((_, files) => (files['edges.bin'] = Buffer.alloc(12))),
    /12 bytes, but the model lists 8/,
  );
  await rejects(
    load((_, files) => (files['a.bin'] = '<!DOCTYPE html>')),
    /a\.bin.*HTML/,
  );
  await rejects(
    load((model) => model.weightsManifest.pop()),
    /no value for the constant 'edges'/,
  );
  await rejects(
    load((model) => (edges(model).dtype = 'float8')),
    /'edges' is stored as 'float8'/,
  );
  await rejects(
    load((model) => (edges(model).shape = [1e6, 1e6])),
    /'edges'.*too large/,
    'ResourceExhaustedError',
  );
  await rejects(
    load((model) => (model.weightsManifest = [null])),
    /weightsManifest/,
  );
  await rejects(
    load((model) => (model.format = 'layers-model')),
    /layers model/,
  );
});

test('a damaged entry of the manifest is refused', async () => {
  const noText = { toString: 1 };
  const changes = [
    { name: noText },
    { dtype: noText },
    { shape: 2 },
    { shape: [noText] },
    { quantization: { dtype: null } },
    { quantization: { dtype: 'string' } },
    { quantization: { dtype: 'complex64' } },
    { dtype: 'complex64', shape: [1] },
  ];
  for (const change of changes) {
    const files = tfjsFiles((model) => Object.assign(model.weightsManifest[0].weights[0], change));
    await rejects(tf.io.loadGraph(dropped(files)), /the weight .*(damaged|is complex64)/);
  }
  const files = tfjsFiles((model) => (model.weightsManifest[0].paths[0] = noText));
  await rejects(tf.io.loadGraph(dropped(files)), /not a path/);
  await rejects(loadText('{"node": [{"attr": {"a": {"s": [{"toString": 1}]}}}]}'), /'s' cannot hold/);
});

test('a wrong file is named for what it is', async () => {
  const graph = readFileSync(fixture('boxes.pb'));
  const latin1 = (text) => Buffer.from(text, 'latin1');
  const cases = [
    [graph.subarray(0, 1000), /truncated/],
    [readFileSync(fixture('old.pbtxt')).subarray(0, 400), /truncated/],
    [tfjsFiles()['model.json'].subarray(0, 100), /truncated/],
    [bytesOf(''), /empty/],
    [bytesOf('version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n'), /Git LFS/],
    [bytesOf('\n\n<!doctype html><title>Not found</title>'), /HTML/],
    [latin1('\x08\x01\x12\x04\x0a\x02\x2a\x00'), /SavedModel/],
    [bytesOf('saved_model_schema_version: 1\nmeta_graphs {}'), /SavedModel/],
    [latin1('\x89HDF\r\n\x1a\n'), /Keras/],
    [latin1('PK\x03\x04\x14\0'), /zip.*loadModel/],
    [bytesOf('{"class_name": "Sequential", "config": {}}'), /Keras/],
    [latin1('\x1c\0\0\0TFL3'), /Lite/],
    [gzipSync(graph), /gzip/],
    [await tf.io.saveNpy([1]), /tf.io.loadNpy/],
    [bytesOf('{"node": [{"attr": {"alpha": {"f": null}}}]}'), /'null' is not a valid float/],
    [bytesOf('{"name": "a package"}'), /no nodes/],
    [bytesOf('\nitem { id: 1 }'), /line 2: expected 'node'/],
  ];
  for (const [bytes, pattern] of cases) await rejects(tf.io.loadGraph(bytes), pattern);
  await rejects(tf.io.loadGraph(join(folder, 'absent.pb')), /absent\.pb/, 'NotFoundError');
  await rejects(tf.io.loadGraph(42), /a path, a URL, bytes or files, not 42/);
  await rejects(tf.io.loadGraph(dropped({ 'a.pb': graph, 'b.pb': graph })), /exactly one.*'a.pb', 'b.pb'/);
  const savedModel = join(folder, 'saved');
  mkdirSync(savedModel);
  await rejects(tf.io.loadGraph(savedModel), /folder.*loadModel/, 'NotFoundError');
});

test('a constant of an absurd or a wrong size is refused', async () => {
  const constant = (dims, content) => {
    const shape = dims.map((size) => `dim { size: ${size} }`).join(' ');
    return loadText(
      node('c', 'Const', [], {
        dtype: T,
        value: `tensor { dtype: DT_FLOAT tensor_shape { ${shape} } ${content} }`,
      }),
    );
  };
  await rejects(constant([1e6, 1e6], 'float_val: 1'), /'c'.*too large/, 'ResourceExhaustedError');
  await rejects(constant([2], 'tensor_content: "abc"'), /'c'.*3 bytes/);
  await rejects(constant([-1], ''), /'c'.*fully known/);
});

test("the text format's other spellings give the same graph", async () => {
  const text = `\uFEFF# a comment\r\nnode: < name: 'c' '\\x31'; op: "Const", future_field: [{ a: 1 }, { b: "}" }]\r
    attr [{ key: "dtype" value: { type: 7 } }, { key: "value" value { tensor {
      dtype: DT_STRING tensor_shape { dim { size: 0x2 } } string_val: ["\\303\\251#\\u00e9", 'it\\'s'] } } }] > # end`;
  for (const spelled of [text, text.replaceAll('\n', '')])
    assert.deepEqual(run(await loadText(spelled), 'c1:0'), ['é#é', "it's"]);
  await rejects(loadText('node {\n name: "a"\n op: NoOp }'), /line 3: expected a quoted string for 'op'/);
});

async function attrOf(value) {
  return (await tf.io.readGraphDef(bytesOf(node('a', 'NoOp', [], { value })))).node[0].attr.value;
}

test('an escape in the text format ends with its string, and a wrong one is refused', async () => {
  for (const [literal, text] of [
    [String.raw`"\1" "1" '\x4' "1"`, '\x011\x041'],
    [String.raw`"\303" "\251\n\?\\"`, 'é\n?\\'],
    [String.raw`"\U0010FFFF\U0001f600\ud83d\ude00\u00e9"`, '\u{10ffff}😀😀é'],
  ])
    assert.deepEqual((await attrOf(`s: ${literal}`)).s, bytesOf(text));
  for (const escape of ['U00110000', 'U1F600', 'ud83d', 'u12', 'x', '777', 'q'])
    await rejects(attrOf(`s: "\\${escape}"`), /line 1: .* is not a valid escape/);
});

test('a float in the text format may be hexadecimal', async () => {
  const values = {
    '0x1f': 31,
    '-0x1.8p1': -3,
    '0X.8P-1f': 0.25,
    '0x1p-149': 2 ** -149,
    '1.5f': 1.5,
    '-inf': -Infinity,
  };
  for (const [word, value] of Object.entries(values))
    assert.equal((await attrOf(`f: ${word}`)).f, value, word);
  for (const word of ['0x', '0x1p', '0b1', 'f']) await rejects(attrOf(`f: ${word}`), /not a valid float/);
});

test('strings are read from tensor_content', async () => {
  const load = (content) =>
    loadText(
      node('c', 'Const', [], {
        dtype: 'type: DT_STRING',
        value: `tensor { dtype: DT_STRING tensor_shape { dim { size: 3 } } tensor_content: "${content}" }`,
      }),
    );
  const long = 'x'.repeat(200);
  assert.deepEqual(run(await load(String.raw`\002\000\310\001é${long}`), 'c:0'), ['é', '', long]);
  for (const content of [String.raw`\001\001`, String.raw`\001\001\001ab`, String.raw`\000\000\000a`])
    await rejects(load(content), /do not hold 3 strings/);
});

test('a damaged file loads or gets an OpError, and so does a run of what loads', async () => {
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 });
  const files = ['boxes.pb', 'stacks.pb', 'rare_ops.pb', 'variables.pb', 'old.pbtxt'].map((name) =>
    readFileSync(fixture(name)),
  );
  const survives = async (file, changes) => {
    const bytes = Uint8Array.from(file);
    for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
    try {
      const graph = await tf.io.loadGraph(bytes);
      tf.io.encodeGraph(graph);
      const inputs = graph.getOperations().filter((op) => op.type === 'Placeholder' && !op.unsupported);
      const feedDict = inputs.map(({ outputs: [x] }) => [
        x,
        tf.ones(x.shape?.map((size) => size ?? 2) ?? [2], x.dtype),
      ]);
      new tf.compat.v1.Session({ graph }).run(graph.getOperations(), { feedDict });
    } catch (error) {
      if (!(error instanceof tf.errors.OpError)) throw error;
    }
  };
  await fc.assert(fc.asyncProperty(fc.constantFrom(...files), damage, survives), { seed: 1, numRuns: 300 });
});

test('a version number past 2^53 does no harm', async () => {
  const constant = node('c', 'Const', [], { dtype: T, value: 'tensor { dtype: DT_FLOAT float_val: 2 }' });
  for (const producer of [2n ** 62n, -(2n ** 62n)])
    assert.equal(run(await loadText(`${constant} versions { producer: ${producer} }`), 'c:0'), 2);
});
