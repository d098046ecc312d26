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

test('any matrix of numbers comes back', () =>
  forAll(
    anyArray(fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 2, maxLength: 2 })),
    async (array) => {
      fc.pre(array.dtype !== 'string');
      assert.deepEqual(
        contents(await tf.io.loadCsv(await tf.io.saveCsv(array), array.dtype)),
        contents(array),
      );
    },
  ));

test('numbers are written short, and text stays text', async () => {
  assert.equal(await written([[[0.1, -Infinity]], [[NaN, 3]]]), '0.1,-inf\nnan,3\n');
  assert.equal(await written(['=1+1', '@a\nb', 'say "é", twice']), `"'=1+1"\n"'@a\nb"\n"say ""é"", twice"\n`);
  const words = [
    ['a, b', ' é'],
    ['', '"'],
  ];
  assert.deepEqual((await tf.io.loadCsv(await tf.io.saveCsv(words), 'string')).tolist(), words);
});
