// Plugins that prepare a browser's bundle for the minifier. Each keeps the source map true.
import { RolldownMagicString } from 'rolldown';

/** A plugin that edits each chunk's top-level statements before the chunk is minified. */
const editing = (name, edit) => ({
  name,
  renderChunk(code) {
    const text = new RolldownMagicString(code);
    edit(this.parse(code).body, text);
    if (!text.hasChanged()) return null;
    return { code: text.toString(), map: text.generateMap({ hires: 'boundary' }).toString() };
  },
});

const isNamespace = ({ declarations }) => declarations?.[0].init?.callee?.name === '__exportAll';

/**
 * Namespaces repeat each other's names, and gzip finds repeats only within 32 KB. They may all move up to the first,
 * because a namespace holds only getters.
 */
export const gatherNamespaces = editing('gather-namespaces', (statements, text) => {
  const namespaces = statements.filter(isNamespace);
  const first = namespaces[0];
  for (const { start, end } of namespaces.slice(1)) text.move(start, end, first.start);
});

/**
 * Where two modules' classes share a name, the bundler calls one `Name$1`. Its own `keepNames` would restore the
 * names of private functions too, which then cannot be inlined.
 */
export const restoreClassNames = editing('restore-class-names', (statements, text) => {
  for (const statement of statements) {
    const { id, init = statement } = statement.declarations?.[0] ?? statement;
    const [name, suffix] = id?.name?.split('$') ?? [];
    if (suffix && init?.body?.type === 'ClassBody')
      text.appendLeft(
        init.body.start + 1,
        `static { Object.defineProperty(this, 'name', { value: '${name}' }); }`,
      );
  }
});
