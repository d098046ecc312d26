// Which checkpoint is meant. Its files share a prefix, and the file `checkpoint` lists those of a folder.
import { prefixErrors } from '../../base/blame.js';
import { describe } from '../../base/describe.js';
import { NotFoundError, UnimplementedError } from '../../base/errors.js';
import { decodeText } from '../../engine/engine.js';
import { encodeText } from '../../engine/stage.js';
import type { Folder } from '../folders/folder.js';
import { splitPath, unzipped, type Place } from '../folders/locate.js';
import { readText } from '../readers/text.js';
import { Bundle } from './bundle.js';
import { CHECKPOINT_PART, CHECKPOINT_STATE, type CheckpointState } from './messages.js';
import { endsAsTable } from './table.js';

export const STATE_FILE = 'checkpoint';
const SAVED_MODEL_PREFIX = 'variables/variables';

/** The prefixes that the folder's list has, oldest first. It often has paths on its author's machine, so only names count. */
export function listedPrefixes(folder: Folder): string[] {
  if (!folder.has(STATE_FILE)) return [];
  const text = decodeText(folder.read(STATE_FILE));
  const state = prefixErrors(
    `the file '${STATE_FILE}'`,
    () => readText(text, CHECKPOINT_STATE) as CheckpointState,
  );
  const paths = [...(state.allModelCheckpointPaths ?? []), state.modelCheckpointPath ?? ''];
  return [...new Set(paths.map((path) => splitPath(path)[1]).reverse())].reverse().filter(Boolean);
}

export function stateFile(prefixes: readonly string[]): Uint8Array {
  const lines = [
    `model_checkpoint_path: ${JSON.stringify(prefixes.at(-1))}`,
    ...prefixes.map((prefix) => `all_model_checkpoint_paths: ${JSON.stringify(prefix)}`),
  ];
  return encodeText(`${lines.join('\n')}\n`);
}

/** The newest that is listed and there, or else the one with the highest number. */
function newestIn(folder: Folder): string | undefined {
  const listed = listedPrefixes(folder).findLast((prefix) => folder.has(`${prefix}.index`));
  const parts = folder.list().filter((name) => CHECKPOINT_PART.test(name));
  const indexes = parts.filter((name) => name.endsWith('.index'));
  const prefixes = (indexes.length ? indexes : parts).map((name) => name.replace(CHECKPOINT_PART, ''));
  return listed ?? prefixes.sort(new Intl.Collator('en', { numeric: true }).compare).at(-1);
}

/** From a prefix, one of its files, its folder, a zip archive of that, or a SavedModel's folder. */
export function findPrefix(place: Place): { folder: Folder; prefix: string } {
  const { folder, name } = unzipped(place);
  if (name === undefined || (name === STATE_FILE && folder.has(name))) {
    const prefix = newestIn(folder) ?? (folder.has(`${SAVED_MODEL_PREFIX}.index`) && SAVED_MODEL_PREFIX);
    if (prefix) return { folder, prefix };
    const [only, second] = folder.list();
    if (only?.endsWith('/') && !second) return findPrefix({ folder: folder.folder(only) });
    throw new NotFoundError(
      `it holds no checkpoint's .index file, but ${only ? describe(folder.list()) : 'nothing'}`,
    );
  }
  const prefix = name.replace(CHECKPOINT_PART, '');
  if (prefix === name && !folder.has(`${prefix}.index`) && folder.has(prefix)) {
    if (!endsAsTable(folder.read(prefix, Math.max(folder.size(prefix) - 8, 0))))
      throw new NotFoundError(`it is not a checkpoint, which would have '${prefix}.index' and .data files`);
    throw new UnimplementedError(
      'it is a checkpoint in the single-file format of TensorFlow before 0.12. Restore and save it with a later one',
    );
  }
  return { folder, prefix };
}

export function openBundle(place: Place): Bundle {
  const { folder, prefix } = findPrefix(place);
  return new Bundle(folder, prefix);
}
