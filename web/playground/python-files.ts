// Dropped Python programs, and the data that Python programs can read until the page is reloaded.
import { fingerprintOf } from './fingerprint.js';
import { keepOpened } from './model-program.js';
import type { Program } from './programs.js';

const MAX_PROGRAM_BYTES = 2 ** 20;

const isNotebook = (file: File): boolean => /\.ipynb$/i.test(file.name);

/** By name, which for a file of a folder is its path. */
const data = new Map<string, File>();

export const dataFiles = (): File[] => [...data.values()];

/** Gives their paths in the working folder, which are those below `folder`. */
export function addData(files: readonly File[], folder = ''): string[] {
  return files.map((file) => {
    const path = file.name.startsWith(folder) ? file.name.slice(folder.length) : file.name;
    data.set(path, new File([file], path));
    return path;
  });
}

/** Of several, a notebook or main.py, or else the outermost. */
export function pythonAmong(files: readonly File[]): File | undefined {
  const rank = (file: File): number =>
    2 * file.name.split('/').length - Number(isNotebook(file) || /(^|\/)main\.py$/.test(file.name));
  return files.filter((file) => /\.(py|ipynb)$/i.test(file.name)).sort((a, b) => rank(a) - rank(b))[0];
}

/** The files that came with it become its data. Errors are for the visitor. */
export async function programForPython(file: File, files: readonly File[]): Promise<Program> {
  const text = await file.text();
  const code = isNotebook(file)
    ? (await import('../python/notebook.js')).notebookAsProgram(text, file.name)
    : text;
  if (code.length > MAX_PROGRAM_BYTES) throw new Error(`'${file.name}' has more than 1 MB of code.`);
  addData(files, file.name.replace(/[^/]*$/, ''));
  return keepOpened({
    fragment: `opened=${encodeURIComponent(file.name)}`,
    title: file.name.slice(0, 80),
    code: code.replace(/\r\n?/g, '\n'),
    language: 'python',
    fingerprint: await fingerprintOf([new Blob([code]).stream()]),
  });
}
