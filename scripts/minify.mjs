// Plugins that prepare a browser's bundle for the minifier. Each keeps the source map true.
import { RolldownMagicString } from 'rolldown';

/** A plugin that edits each chunk's top-level statements before the chunk is minified. */
const editing = (name, edit) => ({
  name,
  renderChunk(code) {
    const text = new RolldownMagicString(code);
    edit(this.parse(code).body, text, code);
    if (!text.hasChanged()) return null;
    return { code: text.toString(), map: text.generateMap({ hires: 'boundary' }).toString() };
  },
});

const isNamespace = ({ declarations }) => declarations?.[0].init?.callee?.name === '__exportAll';

/**
 * Namespaces repeat each other's names, and gzip finds repeats only within 32 KB. A namespace holds only getters, so
 * they may all stand just before the first statement that names one. In an entry, that is the list of exports.
 */
export const gatherNamespaces = editing('gather-namespaces', (statements, text, code) => {
  const namespaces = statements.filter(isNamespace);
  const names = new Set(namespaces.map(({ declarations }) => declarations[0].id.name));
  const wordsOf = ({ start, end }) => code.slice(start, end).split(/[^\w$]+/);
  const firstUse = statements.find(
    (each) => !isNamespace(each) && wordsOf(each).some((word) => names.has(word)),
  );
  for (const { start, end } of firstUse ? namespaces : []) text.move(start, end, firstUse.start);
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
