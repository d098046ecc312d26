// Writes what Python's functions are made from: for each name, the parameters and description of all that bear it.
// Usage: signatures.mjs FILE
import { writeFileSync } from 'node:fs';
import { readEntries } from '../reference/entries.mjs';

/** Parameters that hold tensors, though their generic types do not say so. */
const UNTYPED_NESTS = new Set(['loopVars', 'elems', 'initializer']);

const rows = {};

/** `owner` is the class of a method. Where a tensor is wanted, Python's `3.0` must not arrive as JavaScript's `3`. */
function add(name, { call, text, owner }) {
  if (!call) return;
  const parameters = call.parameters.map((parameter) => parameter.name.replace('?', ''));
  const row = {
    parameters,
    tensors: parameters.filter((_, i) => call.parameters[i].takesTensors || UNTYPED_NESTS.has(parameters[i])),
    defaults: call.parameters
      .filter(({ name }) => name.endsWith('?'))
      .map(({ fallback }) => fallback ?? 'null'),
    text,
    owner,
    tuple: call.returnsTuple || undefined,
  };
  if (!Object.hasOwn(rows, name)) rows[name] = [];
  rows[name].push(row);
}

for (const entry of readEntries()) {
  const names = new Set([entry.name, ...entry.aliases].map((path) => path.split('.').at(-1)));
  for (const name of names) add(name, entry);
  for (const member of entry.members) add(member.name, member);
}
writeFileSync(process.argv[2], JSON.stringify(rows));
