// All that the entry points load. Each function is synchronous; `readFrom` waits for the files that one lacks.
import { whenReady } from '../common/pending.js';
import { blame } from '../common/sources.js';
import { labelOf, locate, type Place } from '../folders/locate.js';

export { openBundle } from '../bundles/prefixes.js';
export { RestoreStatus } from '../objects/restore-objects.js';
export { CheckpointReader, latestIn, writeCheckpoint, writeObjects } from './files.js';
export { importMetaGraph, isBundle, loadIntoSession, restoreSession, saveSession } from './sessions.js';
export { exportModel, loadObjects, saveObjects } from './saved-models.js';

export async function readFrom<R>(owner: string, source: unknown, read: (place: Place) => R): Promise<R> {
  const place = locate(source);
  return whenReady(() => read(place)).catch(blame(`${owner}: ${labelOf(source)}`));
}
