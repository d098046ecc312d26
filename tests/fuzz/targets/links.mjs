// The playground's share links. A changed link gives the program that was shared, or a message for the visitor.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { transform } from 'esbuild';
import * as tf from 'tensorscope';
import { mutateBytes, mutateText } from '../mutate.mjs';

const read = (path) => readFileSync(new URL(`../../../web/${path}`, import.meta.url), 'utf8');
const { code } = await transform(read('playground/link.ts'), { loader: 'ts' });
export const { packCode, unpackCode } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
const lessons = JSON.parse(read('lessons/order.json')).map((id) => read(`lessons/${id}.js`));
const links = await Promise.all(lessons.map(packCode));

function asRefusal(error) {
  assert.match(error.message, /^(This|A) link /);
  throw new tf.errors.InvalidArgumentError(error.message);
}

export default async function (random) {
  const at = random.below(links.length);
  if (random.oneIn(8)) {
    const program = mutateText(random, lessons[at]).toWellFormed();
    assert.equal(await unpackCode(await packCode(program).catch(asRefusal)), program);
    return;
  }
  const link = random.oneIn(2)
    ? mutateText(random, links[at])
    : `1.${mutateBytes(random, Buffer.from(links[at].slice(2), 'base64url')).toString('base64url')}`;
  assert.equal(await unpackCode(link).catch(asRefusal), lessons[at]);
}
