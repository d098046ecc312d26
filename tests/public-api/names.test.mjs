// A program written against a listed name keeps working.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { compare, readList } from './list.mjs';
import { readSurface } from './surface.mjs';

const { broken, unlisted } = compare(readList(), readSurface(tf));

test('no public name has gone, and no parameter has moved', () => {
  assert.deepEqual(broken, []);
});

test('every public name is listed', () => {
  assert.ok(!unlisted.length, `run node tests/public-api/update.mjs to list these:\n${unlisted.join('\n')}`);
});

test('the comparison allows additions and nothing else', () => {
  const breaks = (now) => compare(['f($a, b?)'], [now]).broken.length > 0;
  const allowed = ['f($a, b?)', 'f(a?, b?)', 'f($x, b?)', 'f($a, b?, c?)', 'f($a, b?, $...rest)'];
  const refused = [
    'g($a, b?)',
    'f',
    'f($a)',
    'f($a, x?)',
    'f($a, $b?)',
    'f($x, b?, $a?)',
    'f($a, c?, b?)',
    'f($a, b)',
    'f($a, b?, c)',
  ];
  assert.deepEqual([...allowed, ...refused].filter(breaks), refused);
});
