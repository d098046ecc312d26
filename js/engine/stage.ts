// A stack in the engine's memory for the arguments of a call:
//   const mark = stageMark(); try { engine.f(stageText(name)); } finally { unstage(mark); }
import { checked, engine, type Pointer } from './engine.js';

const BLOCK_BYTES = 1 << 16;
const block = checked(engine.allocate(BLOCK_BYTES));
let top = 0;
/** What did not fit in the block, with the height at which it was asked for. */
const overflow: { height: number; address: Pointer }[] = [];

export const stageMark = (): number => top;

export function unstage(mark: number): void {
  top = mark;
  for (let last; overflow.length && (last = overflow.at(-1)) && last.height >= mark; overflow.pop()) {
    engine.free(last.address);
  }
}

export function staged<T>(action: () => T): T {
  const mark = top;
  try {
    return action();
  } finally {
    unstage(mark);
  }
}

export function stageBytes(bytes: number): Pointer {
  const height = top;
  if (height + bytes <= BLOCK_BYTES) {
    top += (bytes + 7) & ~7;
    return block + height;
  }
  const address = checked(engine.allocate(bytes));
  overflow.push({ height, address });
  top += 8;
  return address;
}

export function stagePointers(items: readonly ({ pointer: Pointer } | null)[]): Pointer {
  // Reading a pointer may grow the memory, so it comes before the view is taken.
  const pointers = items.map((item) => item?.pointer ?? 0);
  const address = stageBytes(pointers.length * 4);
  engine.HEAPU32.set(pointers, address >>> 2);
  return address;
}

export function stageDoubles(values: readonly number[]): Pointer {
  const address = stageBytes(values.length * 8);
  engine.HEAPF64.set(values, address >>> 3);
  return address;
}

const encoder = new TextEncoder();
export const encodeText = (text: string): Uint8Array => encoder.encode(text);

export function stageCopy(bytes: Uint8Array): Pointer {
  const address = stageBytes(bytes.length);
  engine.HEAPU8.set(bytes, address);
  return address;
}

/** A NUL would cut the text short, so it arrives as `\0`, which no name may hold. */
export const stageText = (text: string): Pointer =>
  stageCopy(encodeText(`${text.replaceAll('\0', '\\0')}\0`));

const interned = new Map<string, Pointer>();

/** A C string that is never freed, for the names of attributes. */
export function intern(text: string): Pointer {
  let address = interned.get(text);
  if (!address) {
    const bytes = encodeText(`${text}\0`);
    address = checked(engine.allocate(bytes.length));
    engine.HEAPU8.set(bytes, address);
    interned.set(text, address);
  }
  return address;
}
