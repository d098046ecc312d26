// What the engine's text ops ask of JavaScript. src/ops/extra/text/support.c is the other end.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import type { Shape } from '../../base/shape.js';
import {
  decodeText,
  engine,
  interruption,
  readArray,
  readText,
  u32,
  type Pointer,
} from '../../engine/engine.js';
import { encodeText } from '../../engine/stage.js';
import { download, readRaw, shapeAt, upload, uploadRaw } from '../../engine/transfer.js';
import { readBytes } from '../../io/files/files.js';
import { compileRe2, replaceMatches } from './re2.js';

const textsAt = (tensor: Pointer): string[] => download(tensor) as string[];
const scalarAt = (tensor: Pointer): string => textsAt(tensor)[0] ?? '';

const mapBytes = (tensor: Pointer, change: (bytes: Uint8Array) => Uint8Array): Pointer =>
  uploadRaw('string', shapeAt(tensor) as Shape, (readRaw(tensor) as Uint8Array[]).map(change));

const replacing = (all: boolean) => (input: Pointer, pattern: Pointer, rewrite: Pointer) => {
  const compiled = compileRe2(scalarAt(pattern), false);
  const replacement = scalarAt(rewrite);
  return mapBytes(input, (bytes) => {
    const text = decodeText(bytes);
    const changed = replaceMatches(text, compiled, replacement, all);
    return changed === text ? bytes : encodeText(changed);
  });
};

/** What can be taken from each line of a vocabulary file, besides a column. */
export const TextFileIndex = { WHOLE_LINE: -2, LINE_NUMBER: -1 } as const;

/** The lines of a file, without the empty ones at its end. */
export function readLines(path: string): string[] {
  const lines = new TextDecoder().decode(readBytes(path)).split(/\r?\n/);
  return lines.slice(0, lines.findLastIndex(Boolean) + 1);
}

function textColumn(filename: Pointer, delimiter: Pointer, settings: Pointer): Pointer {
  const [index = 0, wanted = -1, offset = 0] = Array.from(download(settings) as BigInt64Array, Number);
  const [path, separator] = [scalarAt(filename), scalarAt(delimiter)];
  const lines = readLines(path);
  if (wanted > lines.length)
    throw new InvalidArgumentError(
      `${path} has ${lines.length} lines, but the vocabulary's size is ${wanted}`,
    );
  const cells = lines.slice(0, wanted < 0 ? undefined : wanted).map((line, i) => {
    if (!line) throw new InvalidArgumentError(`line ${i + 1} of ${path} is empty`);
    if (index === TextFileIndex.LINE_NUMBER) return String(i + offset);
    const cell = index === TextFileIndex.WHOLE_LINE ? line : line.split(separator)[index];
    if (cell !== undefined) return cell;
    throw new InvalidArgumentError(
      `line ${i + 1} of ${path} has no column ${index} when it is split at ${describe(separator)}: ${describe(line)}`,
    );
  });
  return upload('string', [cells.length], cells);
}

const SERVICES = {
  replaceAll: replacing(true),
  replaceFirst: replacing(false),
  fullMatch(input: Pointer, pattern: Pointer): Pointer {
    const compiled = compileRe2(scalarAt(pattern), true);
    const matches = Uint8Array.from(textsAt(input), (text) => Number(compiled.test(text)));
    return upload('bool', shapeAt(input) as Shape, matches);
  },
  textColumn,
};

function serveText(service: Pointer, tensors: Pointer, count: number): Pointer {
  try {
    const services: Record<string, (...tensors: Pointer[]) => Pointer> = SERVICES;
    const serve = services[readText(service)] as (typeof services)[string];
    return serve(...readArray(tensors, count, 4, u32));
  } catch (error) {
    // An exception must not unwind through C.
    interruption.push(error);
    return 0;
  }
}
Object.assign(engine, { serveText });
