// Writes what tests/recorder/graph_files.py gives to TensorFlow. Usage: write-exports.mjs FOLDER
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as tf from 'tensorscope';
import { builders } from './built-here.mjs';

const write = (name, graph) => writeFileSync(join(process.argv[2], name), tf.io.encodeGraph(graph));
const fixtures = new URL('fixtures/', import.meta.url);

for (const [name, build] of Object.entries(builders)) write(`${name}.pb`, build());
for (const name of readdirSync(fixtures))
  write(`${name}.again`, await tf.io.loadGraph(new URL(name, fixtures)));
