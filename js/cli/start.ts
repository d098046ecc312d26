#!/usr/bin/env node
// The command's entry. It sets V8 up before any WebAssembly is loaded.
import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';

// Node 20 optimises code several times sooner than later versions do, and on four threads however few cores there are.
// On one core, that takes most of a short program's time. These budgets are about those of later versions.
if (process.versions.node.startsWith('20.')) {
  setFlagsFromString('--wasm-tiering-budget=13000000');
  setFlagsFromString('--interrupt-budget=600000');
  setFlagsFromString(`--wasm-num-compilation-tasks=${availableParallelism()}`);
}

await import('./main.js');
