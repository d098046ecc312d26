// Rewrites the engine so that several threads can instantiate it on one memory. The memory becomes an import,
// and the data moves to a custom section, which js/engine/load.ts copies in once: as data segments, it would be
// written again by each thread that starts. Emscripten's own threaded build would need a download of its own,
// and would put a lock in malloc.
import {
  CUSTOM,
  DATA,
  DATA_COUNT,
  IMPORT,
  MEMORY,
  join,
  number,
  readSections,
  reader,
  sized,
  writeSections,
} from './wasm-sections.mjs';

const I32_CONST = 0x41;

// The pages that the memory starts with, the address of the data, and the data.
function memoryImage(limits, data) {
  const segments = Array.from({ length: data.number() }, () => {
    if (data.number() !== 0 || data.number() !== I32_CONST) throw new Error('a data segment has no address');
    const address = data.number();
    data.take(1);
    return { address, bytes: data.take(data.number()) };
  });
  const start = Math.min(...segments.map(({ address }) => address));
  const image = Buffer.alloc(Math.max(...segments.map(({ address, bytes }) => address + bytes.length)));
  for (const { address, bytes } of segments) image.set(bytes, address);
  limits.take(1);
  return join(Uint32Array.of(limits.number(), start).buffer, image.subarray(start));
}

export function shareMemory(wasm) {
  const sections = readSections(wasm);
  const find = (wanted) => sections.find(({ id }) => id === wanted);

  const limits = find(MEMORY).content.subarray(1);
  const imports = reader(find(IMPORT).content);
  const count = imports.number();
  find(IMPORT).content = join(number(count + 1), sized('heap'), sized('memory'), [2], limits, imports.take());
  const image = memoryImage(reader(limits), reader(find(DATA).content));
  sections.push({ id: CUSTOM, content: join(sized('image'), image) });
  return writeSections(sections.filter(({ id }) => ![MEMORY, DATA, DATA_COUNT].includes(id)));
}
