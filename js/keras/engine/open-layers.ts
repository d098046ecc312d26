// The layers that are being built or called at this moment, outermost first.
import { blamed } from '../../base/blame.js';
import { enterNameScope } from '../../ops/graph-control.js';
import { scopeName } from '../base/module.js';

interface Frame {
  readonly layer: { name: string };
  /** What the layers inside get unless they are told otherwise. */
  training: unknown;
  isCalling: boolean;
}

const frames: Frame[] = [];

export const isInsideCall = (): boolean => frames.some(({ isCalling }) => isCalling);

/** The names of the open layers, with this one last. */
export function pathOf(layer: Frame['layer']): string {
  const outer = frames.at(-1)?.layer === layer ? frames.slice(0, -1) : frames;
  return [...outer.map((frame) => frame.layer.name), layer.name].join('/');
}

/** Runs `body` in the layer's name scope, and blames the layer for its errors. */
export function insideLayer<R>(layer: Frame['layer'], body: (frame: Frame) => R): R {
  const outer = frames.at(-1);
  if (outer?.layer === layer) return body(outer);
  const frame = { layer, training: outer?.training, isCalling: false };
  const scope = enterNameScope(scopeName(layer.name));
  frames.push(frame);
  try {
    return body(frame);
  } catch (error) {
    throw blamed(layer.name, error);
  } finally {
    frames.pop();
    scope.undo();
  }
}
