// A model is opened by a short program, which the visitor can then add to. Errors are for the visitor.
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

export function programForFiles(files: File[]): Program {
  const { name = '' } = files.find((file) => /\.(pb|pbtxt|json)$/i.test(file.name)) ?? files[0] ?? {};
  return (latest = program(`opened=${encodeURIComponent(name)}`, name, 'files', files));
}

export function reopenedProgram(name: string): Program {
  if (latest?.fragment === `opened=${encodeURIComponent(name)}`) return latest;
  throw new Error(
    `A page cannot keep files. Open '${name.slice(0, 80)}' again; your edits to its program are kept.`,
  );
}

export function programForAddress(address: string): Program {
  const url = URL.canParse(address, location.href) ? new URL(address, location.href) : undefined;
  if (url?.origin !== location.origin || !address)
    throw new Error(
      'A link can open only a model on this site. Download the model, and drop it on the page.',
    );
  const title = address.slice(address.lastIndexOf('/') + 1);
  return program(`model=${encodeURIComponent(address)}`, title, JSON.stringify(url.href), []);
}
