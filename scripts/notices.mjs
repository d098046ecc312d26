// Gathers the licences of all that the bundles and the engine took from elsewhere.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

const read = (path) => readFileSync(path, 'utf8').trim();
const manifestOf = (folder) => JSON.parse(read(join(folder, 'package.json')));

/** A package's dependencies count too, since some come bundled inside it already. */
function packageFolders(modules) {
  const paths = modules.map((path) => relative('.', path));
  const folders = new Set(
    paths.flatMap((path) => /^node_modules\/(?:.*\/node_modules\/)?(?:@[^/]+\/)?[^/]+/.exec(path) ?? []),
  );
  for (const folder of folders) {
    for (const name of Object.keys(manifestOf(folder).dependencies ?? {})) {
      const nested = join(folder, 'node_modules', name);
      folders.add(existsSync(nested) ? nested : folder.replace(/(node_modules\/).*/, `$1${name}`));
    }
  }
  return [...folders].sort();
}

/** ECharts keeps a folder of licences. */
const filesIn = (folder, name) =>
  statSync(join(folder, name)).isDirectory()
    ? readdirSync(join(folder, name)).map((file) => join(name, file))
    : [name];

function packageNotice(folder) {
  const { name, version, license, author } = manifestOf(folder);
  const files = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .flatMap((file) => filesIn(folder, file));
  if (!files.length && !license) throw new Error(`${name} is bundled, but states no licence.`);
  const text = files.map((file) => read(join(folder, file))).join('\n\n');
  return [
    `${name} ${version}`,
    text || `By ${author?.name ?? author}, under the ${license} licence. It has no licence file.`,
  ];
}

/** The engine holds parts of Emscripten's runtime and of its C library. */
function toolchainNotices() {
  const emscripten = dirname(realpathSync(/^exec "([^"]+)"/m.exec(read('build/emcc'))[1]));
  return [
    ['Emscripten', read(join(emscripten, 'LICENSE'))],
    ['musl', read(join(emscripten, 'system/lib/libc/musl/COPYRIGHT'))],
  ];
}

/** `modules` are the paths of the bundled source files. */
export function noticesOf(modules) {
  const notices = [...toolchainNotices(), ...packageFolders(modules).map(packageNotice)];
  const sections = notices.map(([title, text]) => `${'='.repeat(80)}\n${title}\n\n${text}\n`);
  return [
    "tensorscope's files hold code from these projects, or from ones that depend on them.\n",
    ...sections,
  ].join('\n');
}
