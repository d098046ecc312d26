// What the commands share.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs, type ParseArgsConfig } from 'node:util';
import type { Graph } from '../runtime/graph.js';
import { io } from '../index.js';

export interface Command {
  help: string;
  run(args: string[]): Promise<void>;
}

/** The command line is wrong, as opposed to a file that it names. */
export class UsageError extends Error {}

type Options = NonNullable<ParseArgsConfig['options']>;
type Values<O extends Options> = ReturnType<typeof parseArgs<{ options: O }>>['values'];

/** The options, and the one other argument. A folder stands for the TF.js model in it. */
export function parse<const O extends Options>(
  args: string[],
  options: O,
): { values: Values<O>; model: string | undefined } {
  let parsed;
  try {
    parsed = parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new UsageError((error as Error).message.replace(/\. To specify a positional.*/s, ''));
  }
  const [model, extra] = parsed.positionals;
  if (extra !== undefined) throw new UsageError(`name one model only; '${extra}' is left over`);
  return { values: parsed.values, model: model && isFolder(model) ? modelIn(model) : model };
}

function statOf(path: string) {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export const isFile = (path: string): boolean => !!statOf(path)?.isFile();
const isFolder = (path: string): boolean => !!statOf(path)?.isDirectory();

/** A SavedModel is looked for so that the loader can say what to do with it. */
const modelIn = (folder: string): string =>
  join(folder, ['model.json', 'saved_model.pb'].find((name) => isFile(join(folder, name))) ?? 'model.json');

export function loadModel(model: string | undefined): Promise<Graph> {
  if (!model) throw new UsageError('name a model: a .pb, .pbtxt or model.json');
  return io.loadGraph(model);
}

export function wholeNumber(option: string, text: string, most = Number.MAX_SAFE_INTEGER): number {
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw new UsageError(
    `--${option} takes a whole number${most < Number.MAX_SAFE_INTEGER ? ` up to ${most}` : ''}, not '${text}'`,
  );
}

/** Names come from files, and must not be able to steer the terminal. */
export const printable = (text: string): string =>
  text.replace(/[^\P{Cc}\n]/gu, (char) => `\\x${char.charCodeAt(0).toString(16).padStart(2, '0')}`);
