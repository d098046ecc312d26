// Makes one classic script of a bundle: for a page opened from disk, where modules and fetch are refused, and for a
// worker that users' bundlers copy alone.
import { writeFile } from 'node:fs/promises';
import { transform } from 'esbuild';
import { rollup } from 'rollup';

export async function writeStandalone(entry, file) {
  const bundle = await rollup({ input: entry });
  const { output } = await bundle.generate({ inlineDynamicImports: true });
  // The library awaits its engine, which a classic script can do only inside a function.
  const script = `globalThis.tensorscope = (async () => { let library; const receive = (tf) => (library = tf); ${output[0].code}; return library; })();`;
  await writeFile(file, (await transform(script, { minify: true, target: 'es2022' })).code);
}
