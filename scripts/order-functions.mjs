// Names an engine's functions so that wasm-opt's --reorder-functions-by-name puts alike ones side by side: gzip
// finds repeats only within 32 KB, and spends fewer bits on near ones. Usage: order-functions.mjs FILE
import { readFileSync, writeFileSync } from 'node:fs';
import {
  CODE,
  CUSTOM,
  IMPORT,
  join,
  number,
  readSections,
  reader,
  sized,
  writeSections,
} from './wasm-sections.mjs';

const PHRASE_BYTES = 5;
const FADE_BYTES = 16_000;
const FUNCTION_NAMES = 1;

function phrasesOf(body) {
  const text = body.toString('latin1');
  return new Set(Array.from(text.slice(PHRASE_BYTES - 1), (_, at) => text.slice(at, at + PHRASE_BYTES)));
}

// Takes next the function with most phrases in common, for its size, with those taken last. Rare phrases count more.
function byLikeness(bodies) {
  const functions = bodies.map((body, index) => ({
    index,
    size: body.length,
    phrases: phrasesOf(body),
    score: 0,
  }));
  const uses = new Map();
  for (const each of functions) {
    for (const phrase of each.phrases) {
      if (!uses.has(phrase)) uses.set(phrase, { users: [], weight: 0 });
      uses.get(phrase).users.push(each);
    }
  }
  const order = [];
  for (let position = 0; functions.length;) {
    const next = functions.reduce((a, b) => (b.score / b.size > a.score / a.size ? b : a));
    functions.splice(functions.indexOf(next), 1);
    order.push(next.index);
    position += next.size;
    const weight = Math.exp(position / FADE_BYTES);
    for (const phrase of next.phrases) {
      const use = uses.get(phrase);
      const gain = (weight - use.weight) / Math.sqrt(use.users.length);
      for (const user of use.users) user.score += gain;
      use.weight = weight;
    }
  }
  return order;
}

const file = process.argv[2];
const wasm = readFileSync(file);
const sections = readSections(wasm);
const code = reader(sections.find(({ id }) => id === CODE).content);
const bodies = Array.from({ length: code.number() }, () => code.take(code.number()));
const imported = reader(sections.find(({ id }) => id === IMPORT).content).number(); // all are functions
const order = byLikeness(bodies);
const names = bodies.map((_, index) =>
  join(number(imported + index), sized(String(order.indexOf(index)).padStart(5, '0'))),
);
const content = join(sized('name'), [FUNCTION_NAMES], sized(join(number(names.length), ...names)));
writeFileSync(file, writeSections([...sections, { id: CUSTOM, content }]));
