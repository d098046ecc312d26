// Reads and writes the outer layer of a .wasm file.
const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
export const [CUSTOM, IMPORT, MEMORY, CODE, DATA, DATA_COUNT] = [0, 2, 5, 10, 11, 12];

export function reader(bytes) {
  let at = 0;
  const take = (count = bytes.length - at) => bytes.subarray(at, (at += count));
  function number() {
    const byte = bytes[at++];
    return byte < 128 ? byte : byte - 128 + 128 * number();
  }
  return { take, number, isDone: () => at >= bytes.length };
}

export const number = (n) => (n < 128 ? [n] : [(n % 128) + 128, ...number(n >>> 7)]);
export const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
export const sized = (content) => join(number(content.length), content);

export function readSections(wasm) {
  const module = reader(wasm.subarray(HEADER.length));
  const sections = [];
  while (!module.isDone()) sections.push({ id: module.number(), content: module.take(module.number()) });
  return sections;
}

export const writeSections = (sections) =>
  join(HEADER, ...sections.map(({ id, content }) => join([id], sized(content))));
