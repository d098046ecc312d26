// A model is opened by a short program, which the visitor can then add to. Errors are for the visitor.
import { likeliestModels, servedName } from '../../js/inspect/portable.js';
import { fingerprintOf } from './fingerprint.js';
import type { Program } from './programs.js';

function program(fragment: string, title: string, source: string, files: File[]): Program {
  const code = `import * as tf from 'tensorscope';

const graph = await tf.io.loadGraph(${source}, showProgress);
console.log(graph);
`;
  return { fragment, title: title.slice(0, 80), code, files };
}

/** The latest that came as files, for the browser's Back button. */
let latest: Program | undefined;

export async function programForFiles(files: File[]): Promise<Program> {
  const [likeliest] = likeliestModels(files.map((file) => file.name));
  const graph = files.find((file) => file.name === likeliest) ?? files[0];
  const name = graph?.name ?? '';
  const parts = files.filter((file) => file === graph || /\.bin$|shard/i.test(file.name));
  const fingerprint = await fingerprintOf(parts.map((file) => file.stream()));
  return (latest = { ...program(`opened=${encodeURIComponent(name)}`, name, 'files', files), fingerprint });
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
  const title = servedName(url.pathname.slice(url.pathname.lastIndexOf('/') + 1));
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
    ? `The link does not hold the model's files, so the program cannot run from it. Send '${title}' and its weights too, to be dropped on the page, or put them on the web and give loadGraph their address.`
    : `The link holds only the model's address, so it works only for those who can reach ${location.host}.`;
}
