import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';
import { anyArray, contents, fixture, forAll, rejects } from './support.mjs';

const load = (text, options = {}) => tf.io.loadCsv(new Blob([text]), options);
const read = async (text, options) => (await load(text, options)).tolist();
const written = async (value) => new TextDecoder().decode(await tf.io.saveCsv(value));

const SAME_TABLE = {
  plain: '1.5,-2\n1234.25,0\n',
  header: 'width,height\n1.5,-2\n1234.25,0',
  'semicolons and decimal commas': 'Breite;Höhe\r\n1,5;-2\r\n1234,25;0\r\n',
  'tabs and decimal commas': '1,5\t-2\n1234,25\t0\n',
  'quoted decimal commas': '"1,5",-2\n"1234,25",0\n',
  'a title, blank rows and a byte order mark':
    '\ufeffRun 3, May;\r\n;\r\na;b\r\n1.5;-2\r\n\r\n1234.25;0\r\n;\r\n',
  'a title that starts with a year': '2024 results\n1.5,-2\n1234.25,0',
  'empty columns around it': ',a,b,\n,1.5,-2,\n,1234.25,0,\n',
  'a stated separator': 'sep=|\n1.5|-2\n1234.25|0\n',
  'fences and full-width digits': '```csv\n１．５,-2\n1234.25,0\n```\n',
  'old Mac line ends': '1.5,-2\r1234.25,0\r',
  'np.savetxt': '# two columns of numbers\n1.5e+00 -2.0e+00\n1.23425e+03 0.0e+00\n',
  'comments above, between and below': '# run 1, seed 2\n#"\n1.5,-2 # first\n#3,4\n1234.25,0\n# end\n',
  'comments that touch their rows': '1.5,-2# first, of two\n1234.25,0 #second\n',
  'comments with commas after spaces': '1.5 -2 # a, b\n1234.25 0 # c, d\n',
  'a comment after a tab': '1.5\t-2\t# first\n1234.25\t0\n',
  'bars and decimal commas': '1,5|-2\n1234,25|0\n',
  'mixed line ends': '1.5,-2\r\n\r1234.25,0\n',
  'a title with a comma above decimal commas': 'Run, May\n1,5;-2\n1234,25;0\n',
  'names with commas above decimal commas': 'x,cm;y\n1,5;-2\n1234,25;0\n',
  'spaces and decimal commas': '1,5 -2\n1234,25 0\n',
  'aligned with spaces': '    1.5  -2\n1234.25   0\n',
  'spaces after commas': '1.5, -2\n1234.25, 0\n',
  'thousands with commas': '1.5,-2\n"1,234.25",0\n',
  'thousands with points': '1,5;-2\n1.234,25;0\n',
  'thousands with spaces, and a typeset minus': '1,5;−2\n1\u202f234,25;0\n',
};
for (const [name, text] of Object.entries(SAME_TABLE))
  test(`reads a table: ${name}`, async () =>
    assert.deepEqual(await read(text), [
      [1.5, -2],
      [1234.25, 0],
    ]));

const REFUSED = [
  ['a,b\n\n1,2\n3,x', /line 4, column 2: 'x' is not a number/],
  ['"two\nlines",b\n1,2\n3,', /line 4, column 2: the cell is empty/],
  ['1,2,3\n4,5', /line 2, column 3: the cell is empty or missing/],
  ['1,2\n3', /line 1: '1,2' may be one number or two/],
  ['a,b,c\n1,,2\n3,,4', /line 2, column 2: the cell is empty/],
  ['1.2.3\n4', /line 1, column 1: '1.2.3' is not a number/],
  ['#DIV/0!\n4', /line 1.*not a number/],
  ['name,2020\n1,2', /line 1.*set skipRows to 1/],
  ['1,234;5\n6;7', /line 1, column 1: '1,234' may be 1234 or 1.234. Set decimal/],
  ['1.234;5', /'1.234' may be 1.234 or 1234/],
  ['1,5;2.5', /'2.5' does not have the decimal mark ','/],
  ['height\n1,5\n2,25', /line 2: '1,5' may be one number or two/],
  ['a,b\n1,5,2,5', /names 2 columns, but a row has 4/],
  [',a,b\n0,1.5,2', /may only number the rows/],
  ['1e50', /float32 cannot hold '1e50'/],
  ['1,"2\n3,4', /line 1: a quote is not closed/],
  ['y\n1\n""\n3', /line 3, column 1: the cell is empty/],
  ['y\n""\n3', /line 2, column 1: the cell is empty/],
  ['1 2 3\n4 "" 6', /line 2, column 2: the cell is empty/],
  ['1\n#N/A\n3', /line 2.*no value/],
  ['1,3|4,0.5\n2,5|6,0.7', /separated by '\|' or by ','. Set delimiter/],
  ['a,b', /no row has a number/],
  ['', /it is empty/],
  [Buffer.from('\ufeff1,2', 'utf16le'), /CSV UTF-8/],
];
for (const [text, pattern] of REFUSED) test(`refuses: ${pattern.source}`, () => rejects(load(text), pattern));

test('options settle what is ambiguous', async () => {
  assert.deepEqual(await read('1,250;5', { decimal: ',' }), [[1.25, 5]]);
  assert.deepEqual(await read('1,250;5', { decimal: '.' }), [[1250, 5]]);
  assert.deepEqual(await read('height\n1,5\n2,25', { decimal: ',' }), [[1.5], [2.25]]);
  assert.deepEqual(await read('title\n1,5', { delimiter: ',' }), [[1, 5]]);
  assert.deepEqual(await read('name,2020\n1,2', { skipRows: 1 }), [[1, 2]]);
  assert.deepEqual(await read('Kind,Width,Height\ncat,1,2', { columns: ['height', 1] }), [[2, 1]]);
  await rejects(load('width,b\n1,2', { columns: ['widht'] }), /Did you mean 'width'/);
  await rejects(tf.io.loadCsv(fixture('numpy-matrix.npy')), /is a .npy file/);
});

test('integers are exact or refused', async () => {
  assert.deepEqual(await read('9007199254740993,2.0', { dtype: 'int64' }), [[9007199254740993n, 2n]]);
  await rejects(load('1\n256', { dtype: 'uint8' }), /line 2, column 1: uint8 cannot hold '256'/);
  await rejects(load('1.5', { dtype: 'int32' }), /int32 cannot hold '1.5'/);
});

test('a delimiter within cells does not cut them', async () => {
  for (const [outer, inner] of [',|', ',;', ',\t', ';|', '|;', '\t;']) {
    const text = `id_tags_x\n1_3${inner}4_5\n2_5${inner}6_7\n`.replaceAll('_', outer);
    assert.deepEqual((await read(text, { columns: [0, 'x'] })).flat(), [1, 5, 2, 7], text);
    assert.deepEqual((await read(text, { dtype: 'string' }))[1], ['1', `3${inner}4`, '5'], text);
  }
  await rejects(load('1,3|4\n2,5|6', { columns: [0] }), /separated by '\|' or by ','/);
  assert.deepEqual(await read('1,"3;4",5', { columns: [0, 2] }), [[1, 5]]);
  await rejects(load('a,b\n1,2\n3,4,5', { columns: [1] }), /names 2 columns, but a row has 3, on line 3/);
});

test("a comment may name the columns, and a text's # is no comment", async () => {
  assert.deepEqual(await read('# run 1\n# x y\n1 2\n', { columns: ['y'] }), [[2]]);
  assert.deepEqual(await read('#,x\n1,2.5\n', { columns: ['#', 'x'] }), [[1, 2.5]]);
  assert.deepEqual(await read('colour,x\n#f00,1\n#0f0,2\n', { columns: ['x'] }), [[1], [2]]);
  assert.deepEqual(await read('# note\ntag,x\n# a,1\nb,2\n# end', { columns: ['x'] }), [[1], [2]]);
  assert.deepEqual(await read('nan 2 # c\n3 4'), [
    [NaN, 2],
    [3, 4],
  ]);
  assert.deepEqual(await read('1 #N/A 2\n3 4 5', { empty: 0 }), [
    [1, 0, 2],
    [3, 4, 5],
  ]);
  assert.deepEqual(await read('n, colour, x\n1, #f00, 2', { columns: ['x'] }), [[2]]);
  assert.deepEqual(await read('# a\nb', { dtype: 'string' }), [['# a'], ['b']]);
});

test('empty says what an empty cell means', async () => {
  assert.deepEqual((await read('a,b\n1,\nNA,4\n?,""', { empty: NaN })).flat(), [1, NaN, NaN, 4, NaN, NaN]);
  assert.deepEqual((await read('a,b\n1,\n,4', { empty: { A: -1, b: 0.5 } })).flat(), [1, 0.5, -1, 4]);
  assert.deepEqual(await read('name,age\nBo,\nAda,36', { columns: ['age'], empty: 0 }), [[0], [36]]);
  assert.deepEqual(await read('a,,b\nc,d,e', { dtype: 'string', empty: '?', header: true }), [
    ['c', 'd', 'e'],
  ]);
  await rejects(load('1,\n2,3', { dtype: 'int32', empty: NaN }), /line 1, column 2: int32 cannot hold NaN/);
  await rejects(load('a,b,c\n1,2,3\n4,5', { empty: 0 }), /line 3, column 3.*the row ends/);
  await rejects(load('1', { empty: [] }), /empty is a number or a string/);
});

async function readColumns(text, options = {}) {
  const columns = await tf.io.loadCsvColumns(new Blob([text]), options);
  return Object.entries(columns).map(([name, array]) => [name, array.dtype, ...array.tolist()]);
}

test('columns come by name, each with its dtype', async () => {
  const text = 'Passengers;;\nName;Age;Fare\nBo;;7,25\nNone;36;\n;4;8\n';
  assert.deepEqual(await readColumns(text, { dtype: { age: 'int32' }, empty: -1 }), [
    ['Name', 'string', 'Bo', 'None', ''],
    ['Age', 'int32', -1, 36, 4],
    ['Fare', 'float32', 7.25, -1, 8],
  ]);
  assert.deepEqual(await readColumns(text, { columns: ['name'], empty: { name: '?' } }), [
    ['name', 'string', 'Bo', 'None', '?'],
  ]);
  assert.deepEqual(await readColumns('n, city\n1, New York\n2, "a,\n b"'), [
    ['n', 'float32', 1, 2],
    ['city', 'string', 'New York', 'a,\n b'],
  ]);
  assert.deepEqual(await readColumns('# x\n1\n'), [['x', 'float32', 1]]);
  assert.deepEqual(await readColumns('a,1\n', { header: false, dtype: { 1: 'bool' } }), [
    ['0', 'string', 'a'],
    ['1', 'bool', true],
  ]);
  assert.deepEqual(await readColumns('a,2020\nb,1', { header: true, columns: [1] }), [
    ['2020', 'float32', 1],
  ]);
  await rejects(readColumns('a,1\nb,2'), /line 1, column 2: a header is expected/);
  await rejects(readColumns('x,x\n1,2'), /two columns are named 'x'/);
  await rejects(readColumns('x\n1\n2\n3o'), /line 4, column 1: '3o' is not a number/);
  await rejects(readColumns(text, { dtype: { aeg: 'int32' } }), /no column is named 'aeg'/);
  await rejects(readColumns(Buffer.from('name\nZo\xeb', 'latin1')), /CSV UTF-8/);
});

test('long whole numbers keep their digits', async () => {
  assert.deepEqual(await readColumns('n,time,id\n16777216,1700000001,9007199254740993'), [
    ['n', 'float32', 16777216],
    ['time', 'float64', 1700000001],
    ['id', 'string', '9007199254740993'],
  ]);
});

test('a row of totals is read only when asked for', async () => {
  const text = 'name;n;x\nAda;1;0,5\nBo;2;1,25\n\nTOTAL:;;1,75\n';
  await rejects(readColumns(text, { empty: 0 }), /line 5 has the totals.*skipFooter to 1/);
  await rejects(load(text, { columns: ['x'] }), /line 5 has the totals/);
  assert.deepEqual(await read(text, { columns: ['x'], skipFooter: 1 }), [[0.5], [1.25]]);
  assert.deepEqual(await read(text, { columns: ['x'], skipFooter: 0 }), [[0.5], [1.25], [1.75]]);
  assert.deepEqual(await read('firm,x\nShell,3\nTotal,2', { columns: ['x'] }), [[3], [2]]);
  await rejects(load('1', { skipFooter: -1 }), /skipFooter is a count/);
  await rejects(load('1', { skipFooter: 2 }), /no rows/);
});

test('dashes below the header are not taken for empty cells', async () => {
  for (const dashes of ['-,-', ',-', '---,---'])
    await rejects(readColumns(`name,x\n${dashes}\nAda,1`, { empty: 0 }), /line 2 has only dashes/);
  await rejects(load('a,b\n-,-\n1,2', { empty: 0 }), /line 2 has only dashes/);
  assert.deepEqual((await read('a,b\n1,2\n-,-', { empty: 0 })).flat(), [1, 2, 0, 0]);
});

const matrixShapes = fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 2, maxLength: 2 });

test('any matrix comes back', () =>
  forAll(anyArray(matrixShapes), async (array) =>
    assert.deepEqual(contents(await tf.io.loadCsv(await tf.io.saveCsv(array), array.dtype)), contents(array)),
  ));

test('strings come back, however much they look like CSV', () => {
  const unit = fc.constantFrom(...'",;|\t \r\n\'=-@#1a\0\ufffd', '\r\n', 'sep=;', '```');
  const matrices = matrixShapes.chain(([rows, columns]) =>
    fc.array(fc.array(fc.string({ unit, maxLength: 3 }), { minLength: columns, maxLength: columns }), {
      minLength: rows,
      maxLength: rows,
    }),
  );
  return forAll(matrices, async (words) =>
    assert.deepEqual(await read(await tf.io.saveCsv(words), { dtype: 'string' }), words),
  );
});

test('numbers are written short, and text stays text', async () => {
  assert.equal(await written([[[0.1, -Infinity]], [[NaN, 3]]]), '0.1,-inf\nnan,3\n');
  assert.equal(await written(['=1+1', '@a\nb', 'say "é", twice']), `"'=1+1"\n"'@a\nb"\n"say ""é"", twice"\n`);
  const words = [
    ['a, b', ' é'],
    ['', '"'],
  ];
  assert.deepEqual((await tf.io.loadCsv(await tf.io.saveCsv(words), 'string')).tolist(), words);
});
