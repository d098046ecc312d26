// What the built-in NumPy asks of JavaScript. python/numpy/_native.py is the other half. Requests are JSON, and name
// arrays by their addresses in Python's memory, because a proxy for each would cost more than a small op does.
import { compute, type Computation } from './compute.js';
import { move, select, type Move, type Selection } from './strided.js';

/** Pyodide's proxy of a Python buffer. */
interface Anchor {
  copy(): Anchor;
  getBuffer(type: 'u8'): { data: Uint8Array; release(): void };
}

export function makeNumpyHost() {
  let anchor: Anchor;
  let bytes: Uint8Array = new Uint8Array();

  /** All of Python's memory. A view of it is emptied when it grows. */
  function heap(): Uint8Array {
    if (!bytes.length) {
      const view = anchor.getBuffer('u8');
      bytes = new Uint8Array(view.data.buffer);
      view.release();
    }
    return bytes;
  }

  return {
    /** Takes any buffer of Python's, by which to find its memory. */
    attach(buffer: Anchor): void {
      anchor = buffer.copy();
    },
    move: (request: string) => move(heap(), JSON.parse(request) as Move),
    select: (request: string) => select(heap(), JSON.parse(request) as Selection),
    /** Gives the engine's complaint, if it has one. */
    compute(request: string): string {
      try {
        compute(heap(), JSON.parse(request) as Computation);
        return '';
      } catch (error) {
        return (error as Error).message;
      }
    },
  };
}
