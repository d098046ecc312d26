// What `tensorscope/core` leaves out, read from the sources, since a quick build does not make that entry.
import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const { metafile } = await build({
  absWorkingDir: ROOT,
  entryPoints: ['js/core.ts'],
  bundle: true,
  write: false,
  metafile: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
  external: ['*/embedded-engine.js'],
  logLevel: 'error',
});

/** The modules that the core entry reaches, by their paths from the root. */
export const CORE_FILES = new Set(Object.keys(metafile.inputs));

const opsIn = (isExtra) =>
  readdirSync(join(ROOT, 'src'), { recursive: true })
    .filter((path) => path.split(sep).includes('extra') === isExtra && path.endsWith('.c'))
    .flatMap((path) => [...readFileSync(join(ROOT, 'src', path), 'utf8').matchAll(/\{"([A-Z]\w*)",/g)])
    .map(([, type]) => type);

const CORE_OPS = new Set(opsIn(false));

/** The ops that only folders named `extra` have. Those also list some of the core's, for their complex forms. */
export const EXTRA_OPS = new Set(opsIn(true).filter((type) => !CORE_OPS.has(type)));
