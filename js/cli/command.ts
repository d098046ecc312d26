// What the commands share.
import { statSync } from 'node:fs';
import { parseArgs, type ParseArgsConfig } from 'node:util';
import type { LoadedModel } from '../io/model/loaded-model.js';
import { io } from '../index.js';

export interface Command {
  help: string;
  run(args: string[]): Promise<void>;
}

/** The command line is wrong, as opposed to a file that it names. */
export class UsageError extends Error {}

type Options = NonNullable<ParseArgsConfig['options']>;
type Values<O extends Options> = ReturnType<typeof parseArgs<{ options: O }>>['values'];

/** The options, and the one other argument. */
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
  return { values: parsed.values, model };
}

function statOf(path: string) {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export const isFile = (path: string): boolean => !!statOf(path)?.isFile();

export const MODEL_OPTIONS = { signature: { type: 'string' }, tags: { type: 'string' } } as const;

export const MODEL_HELP = `MODEL is a SavedModel's folder or zip, a checkpoint's folder or prefix, a .keras or .h5 file,
a TF.js model.json, or a frozen .pb or .pbtxt. For a SavedModel:
  --signature KEY     the signature to use (default: serving_default)
  --tags A,B          the graph to open, if it has several (default: serve)`;

export function loadModel(
  model: string | undefined,
  { signature, tags }: Values<typeof MODEL_OPTIONS>,
): Promise<LoadedModel> {
  if (!model)
    throw new UsageError(
      'name a model: a SavedModel, a checkpoint, a .keras, .h5 or .pb file, or a model.json',
    );
  return io.loadModel(model, { signature, tags, compile: false });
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
