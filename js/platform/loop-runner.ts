// Compiles and runs the loops that src/session/plan/loop_code.c writes. Each thread has a runner of its own.

type Loop = (bytes: number, operands: number) => void;
export type LoopRunner = (module: number, length: number, bytes: number, operands: number) => boolean;

/** Where a loop's module says whether the memory that it imports is shared. */
const MEMORY_FLAGS_AT = 24;

export function loopRunner(memory: WebAssembly.Memory): LoopRunner {
  const loops = new Map<number, Loop | null>();
  function compile(address: number, length: number): Loop | null {
    try {
      const bytes = new Uint8Array(memory.buffer, address, length).slice();
      if (memory.buffer[Symbol.toStringTag] !== 'ArrayBuffer') bytes[MEMORY_FLAGS_AT] = 3;
      return new WebAssembly.Instance(new WebAssembly.Module(bytes), { m: { m: memory } }).exports.f as Loop;
    } catch {
      return null; // The host is out of room for code, and the ops' own loops do the work.
    }
  }
  return (module, length, bytes, operands) => {
    let loop = loops.get(module);
    if (loop === undefined) loops.set(module, (loop = compile(module, length)));
    loop?.(bytes, operands);
    return loop !== null;
  };
}
