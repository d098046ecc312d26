// A tensor's address is good only while it is pinned. Whatever else is made or run meanwhile, callbacks included,
// cannot park it.
import { setWord, type Pointer } from '../engine/engine.js';
import { stageBytes, stageMark, unstage } from '../engine/stage.js';

export interface Pinnable {
  /** @internal Brings parked elements back, and gives the core's object. Each call that returns needs an `unpin`. */
  pin(): Pointer;
  /** @internal */
  unpin(): void;
}

/** Lends `use` the address of one item. */
export function withPinned<R>(item: Pinnable, use: (pointer: Pointer) => R): R {
  const pointer = item.pin();
  try {
    return use(pointer);
  } finally {
    item.unpin();
  }
}

/** Lends `use` a C array of the items' addresses, where a plain address stands for itself. It may stage more. */
export function withAllPinned<R>(items: readonly (Pinnable | Pointer)[], use: (list: Pointer) => R): R {
  const mark = stageMark();
  let count = 0;
  try {
    const list = stageBytes(items.length * 4);
    for (const item of items) {
      setWord(list + 4 * count, typeof item === 'number' ? item : item.pin());
      count++;
    }
    return use(list);
  } finally {
    while (count--) {
      const item = items[count];
      if (typeof item === 'object') item.unpin();
    }
    unstage(mark);
  }
}
