// Tells apart models of one name, by how their files begin. `crypto.subtle` would be missing on plain HTTP.
const SAMPLE_BYTES = 2 ** 20;

const FNV_START = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

async function hashOfStart(stream: ReadableStream<Uint8Array>): Promise<number> {
  const reader = stream.getReader();
  let hash = FNV_START;
  for (let left = SAMPLE_BYTES; left > 0;) {
    const { value } = await reader.read();
    if (!value) break;
    for (const byte of value.subarray(0, left)) hash = Math.imul(hash ^ byte, FNV_PRIME);
    left -= value.length;
  }
  await reader.cancel();
  return hash;
}

/** The files' order does not matter. One that cannot be read counts for nothing: the loader will say what is wrong. */
export async function fingerprintOf(contents: (ReadableStream<Uint8Array> | null)[]): Promise<string> {
  let sum = 0;
  for (const stream of contents) if (stream) sum += await hashOfStart(stream).catch(() => 0);
  return (sum >>> 0).toString(36);
}
