import type { LayoutAnswer, Level } from './layout-types.js';
import { placeLevels } from './layout.js';

const answer = (message: LayoutAnswer): void => postMessage(message);

onmessage = async ({ data: { id, levels } }: MessageEvent<{ id: number; levels: Level[] }>) =>
  answer({ id, placed: await placeLevels(levels).catch(() => null) });
answer('ready');
