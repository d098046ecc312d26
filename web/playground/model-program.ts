// A model is opened by a short program, which the visitor can then add to. Errors are for the visitor.
import { isModelName, likeliestModels, servedName } from '../../js/inspect/portable.js';
import { withoutCommonFolder } from '../open/dropped.js';
import { fingerprintOf } from './fingerprint.js';
import type { Program } from './programs.js';

function program(fragment: string, title: string, source: string, files: File[]): Program {
  const code = `import * as tf from 'tensorscope';

const model = await tf.io.loadModel(${source}, { onProgress: showProgress });
const { graph } = model;
console.log(model);
console.log(graph);
`;
  return { fragment, title: title.slice(0, 80), code, files, language: 'javascript' };
}

/** The latest that came as files, for the browser's Back button. */
let latest: Program | undefined;

export const keepOpened = (opened: Program): Program => (latest = opened);

const leafOf = (path: string): string => path.split('/').findLast(Boolean) ?? '';

/** Every SavedModel's file has the same name, and a checkpoint has no main file, so they go by their folder's. */
function mainFile(folder: string, files: File[]): { name: string; main: File | undefined } {
  const [likeliest] = likeliestModels(files.map((file) => leafOf(file.name)));
  const signs = [
    (name: string) => /^(saved_model\.pb(txt)?|model\.json)$/.test(name),
    (name: string) => /\.(meta|keras|h5|hdf5)$/i.test(name),
    (name: string) => name === likeliest,
    isModelName,
  ];
  const main = signs.flatMap((sign) => files.filter(({ name }) => sign(leafOf(name))))[0] ?? files[0];
  const own = leafOf(main?.name ?? '');
  return { main, name: (/^saved_model\.|\.(meta|index)$/.test(own) && leafOf(folder)) || own };
}

export async function programForFiles(given: File[]): Promise<Program> {
  const { folder, files } = withoutCommonFolder(given);
  const { name, main } = mainFile(folder, files);
  const parts = files.filter((file) => file === main || /\.bin$|shard|\.index$/i.test(leafOf(file.name)));
  const fingerprint = await fingerprintOf(parts.map((file) => file.stream()));
  return keepOpened({ ...program(`opened=${encodeURIComponent(name)}`, name, 'files', files), fingerprint });
}

export function reopenedProgram(name: string): Program {
  if (latest?.fragment === `opened=${encodeURIComponent(name)}`) return latest;
  throw new Error(
    `A page cannot keep files. Open '${name.slice(0, 80)}' again; your edits to its program are kept.`,
  );
}

export async function programForAddress(address: string): Promise<Program> {
  const url = URL.canParse(address, location.href) ? new URL(address, location.href) : undefined;
  if (url?.origin !== location.origin || !address)
    throw new Error(
      'A link can open only a model on this site. Download the model, and drop it on the page.',
    );
  const title = servedName(leafOf(url.pathname));
  // `tensorscope serve` gives every model.json the same address.
  const response = await fetch(url).catch(() => undefined);
  const fingerprint = await fingerprintOf([response?.ok ? response.body : null]);
  return {
    ...program(`model=${encodeURIComponent(address)}`, title, JSON.stringify(url.href), []),
    fingerprint,
  };
}

/** What whoever gets a link to this program will lack. */
export function sharingCaveat({ files, title }: Program): string {
  if (!files) return '';
  return files.length
    ? `The link does not hold the model's files, so the program cannot run from it. Send '${title}' and its weights too, to be dropped on the page, or put them on the web and give loadModel their address.`
    : `The link holds only the model's address, so it works only for those who can reach ${location.host}.`;
}
