// Bundles the playground, the elements and the example article into a folder that any file host can serve.
import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { build } from 'esbuild';

const COPIED = ['web/playground/icon.svg', 'web/demo/article.html'];
/** Loaded by the page only where no worker can start, or for Python. */
const ON_DEMAND = /graph\/layout\.ts$|python/;

async function readLessons(extension) {
  const ids = JSON.parse(await readFile('web/lessons/order.json', 'utf8'));
  const read = async (id) => {
    const code = await readFile(`web/lessons/${id}.${extension}`, 'utf8');
    return { id, title: /^(?:\/\/|#) (.*)/.exec(code)[1], code };
  };
  return Promise.all(ids.map(read));
}

const lessons = {
  name: 'lessons',
  setup(bundler) {
    bundler.onResolve({ filter: /^#(python-)?lessons$/ }, ({ path }) => ({
      path: path.slice(1),
      namespace: 'lessons',
    }));
    bundler.onLoad({ filter: /./, namespace: 'lessons' }, async ({ path }) => ({
      contents: JSON.stringify(await readLessons(path === 'lessons' ? 'js' : 'py')),
      loader: 'json',
    }));
  },
};

/**
 * None of this holds an engine, so the elements work on the tensors of whichever `tensorscope` a page imported.
 * Gives the paths of the modules that went in.
 */
export async function bundleSite(outdir, { dev }) {
  await mkdir(outdir, { recursive: true });
  const common = {
    outdir,
    bundle: true,
    minify: !dev,
    define: { IS_CORE_ENTRY: 'false' },
    logLevel: 'warning',
  };
  const [{ metafile }] = await Promise.all([
    build({
      ...common,
      entryPoints: {
        playground: 'web/playground/boot.ts',
        elements: 'web/elements.ts',
        'layout-worker': 'web/views/graph/layout-worker.ts',
      },
      chunkNames: '[name]-[hash]',
      loader: { '.css': 'text' },
      plugins: [lessons],
      splitting: true,
      format: 'esm',
      target: 'es2022',
      metafile: true,
    }),
    build({ ...common, entryPoints: ['web/playground/page.css'] }),
    ...COPIED.map((path) => copyFile(path, join(outdir, basename(path)))),
  ]);
  // Naming in the page what it will import spares a round trip for each level.
  const needed = new Set([`${outdir}/playground.js`]);
  for (const file of needed) {
    for (const { path } of metafile.outputs[file].imports) {
      if (!ON_DEMAND.test(metafile.outputs[path].entryPoint ?? '')) needed.add(path);
    }
  }
  const preloads = [...needed]
    .slice(1)
    .map((path) => `<link rel="modulepreload" href="${basename(path)}" />`);
  const page = await readFile('web/playground/index.html', 'utf8');
  await writeFile(join(outdir, 'index.html'), page.replace('</head>', `${preloads.join('')}</head>`));
  return Object.keys(metafile.inputs);
}
