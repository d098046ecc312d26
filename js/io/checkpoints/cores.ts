// All that the entry points load. Each function is synchronous; `readFrom` waits for the files that one lacks.
import { blamed } from '../../base/blame.js';
import { Pending, whenReady } from '../common/pending.js';
import { blame } from '../common/sources.js';
import { labelOf, locate, type Place } from '../folders/locate.js';

export { openBundle } from '../bundles/prefixes.js';
export { RestoreStatus } from '../objects/restore-objects.js';
export { CheckpointReader, latestIn, writeCheckpoint, writeObjects } from './files.js';
export { importMetaGraph, isBundle, loadIntoSession, restoreSession, saveSession } from './sessions.js';
export { exportModel, loadObjects, saveObjects } from './saved-models.js';

export function readFrom<R>(owner: string, source: unknown, read: (place: Place) => R): Promise<R> {
  const place = locate(source);
  const label = `${owner}: ${labelOf(source)}`;
  return whenReady(() => {
    try {
      return read(place);
    } catch (error) {
      if (!(error instanceof Pending)) throw blamed(label, error);
      throw new Pending(label, () => error.fetch().catch(blame(label)));
    }
  });
}
