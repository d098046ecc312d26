// An esbuild plugin. A namespace that extends another with `export *`, as compat.v1 does tf, would list all of that
// one's names again. Here it becomes a copy of the other with its own names laid over it.
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

const EXTENDS = /^export \* from '(\.\/.+)';$/m;
const NAMESPACE = /^export \* as (\w+) from '(.+)\.js';$/gm;

async function extendNamespaces(source, path) {
  for (const [line, name, target] of source.matchAll(NAMESPACE)) {
    const [, base] = EXTENDS.exec(await readFile(join(dirname(path), `${target}.ts`), 'utf8')) ?? [];
    if (!base) continue;
    source = source.replace(
      line,
      `import * as ${name}Base from './${join(dirname(target), base)}'; ` +
        `import * as ${name}Own from '${target}.js?own'; ` +
        `export const ${name} = Object.freeze({ ...${name}Base, ...${name}Own });`,
    );
  }
  return source;
}

export const spreadNamespaces = {
  name: 'spread-namespaces',
  setup(bundler) {
    bundler.onLoad({ filter: /js[\\/]namespaces[\\/]/ }, async ({ path, suffix }) => {
      const source = await readFile(path, 'utf8');
      const contents = await extendNamespaces(suffix ? source.replace(EXTENDS, '') : source, path);
      return contents === source ? undefined : { contents, loader: 'ts' };
    });
  },
};
