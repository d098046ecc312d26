// An esbuild plugin that builds namespaces such as tf.math without spelling their names again. Most functions know
// their own name, from their signature, so they are only listed. A namespace that extends another with `export *`,
// as compat.v1 does tf, becomes a copy of the other with its own names laid over it.
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

const BUILDER = resolve('js/namespaces/namespace-of.ts');
const NAMESPACE = /^export \* as (\w+) from '(.+)\.js';$/gm;
const EXTENDS = /^export \* from '(.+)\.js';$/m;

const beside = (file, target) => resolve(dirname(file), `${target}.ts`);

/** For the file of each namespace in or below `members`: what it exports, and the file that it extends. */
function survey(file, members, found = new Map()) {
  const source = readFileSync(file, 'utf8');
  const [, base] = EXTENDS.exec(source) ?? [];
  found.set(file, { members, base: base && beside(file, base) });
  for (const [, name, target] of source.matchAll(NAMESPACE))
    survey(beside(file, target), members[name], found);
  return found;
}

const importOf = (name, file) => `import ${name} from ${JSON.stringify(`namespace:${file}`)};`;

function namespaceModule(file, namespaces) {
  const { members, base } = namespaces.get(file);
  const inherited = namespaces.get(base)?.members;
  const own = Object.entries(members).filter(([name, value]) => inherited?.[name] !== value);
  const isLabelled = ([name, value]) => Object.hasOwn(value, 'signature') && value.name === name;
  const listed = own.filter(isLabelled).map(([name]) => `all.${name}`);
  const others = own.filter((entry) => !isLabelled(entry)).map(([name]) => `${name}: all.${name}`);
  return `import * as all from ${JSON.stringify(file)};
    import { namespaceOf } from ${JSON.stringify(BUILDER)};
    ${inherited ? importOf('base', base) : ''}
    export default namespaceOf([${listed}], { ${others} }${inherited ? ', base' : ''});`;
}

/**
 * `library` is the package as Node has loaded it, which tells what each namespace holds. With this plugin, the
 * default export of `namespace:FILE` is all that the file exports, as one object.
 */
export function listNamespaces(library) {
  const { compat: _, ...common } = library;
  const namespaces = survey(
    resolve('js/index.ts'),
    library,
    survey(resolve('js/namespaces/common.ts'), common),
  );
  return {
    name: 'list-namespaces',
    setup(bundler) {
      bundler.onResolve({ filter: /^namespace:/ }, ({ path }) => ({
        path: resolve(path.replace('namespace:', '')),
        namespace: 'namespace',
      }));
      bundler.onLoad({ filter: /./, namespace: 'namespace' }, ({ path }) => ({
        contents: namespaceModule(path, namespaces),
        resolveDir: dirname(path),
      }));
      bundler.onLoad({ filter: /js[\\/](namespaces[\\/]|index\.ts)/ }, ({ path }) => ({
        contents: readFileSync(path, 'utf8').replace(
          NAMESPACE,
          (_, name, target) => `${importOf(name, beside(path, target))} export { ${name} };`,
        ),
        loader: 'ts',
      }));
    },
  };
}
