// A program in an address: `#code=1.DATA`, where 1 is the format and DATA is zlib-compressed UTF-8 in base64url.
// zlib's checksum is what reveals a link that was cut short or altered.
const FORMAT = '1';
const MAX_BYTES = 2 ** 20;

class LinkError extends Error {}

function limited(): TransformStream<Uint8Array, Uint8Array> {
  let bytes = 0;
  return new TransformStream({
    transform(chunk, output) {
      if ((bytes += chunk.length) > MAX_BYTES) throw new LinkError('A link can hold at most 1 MB of code.');
      output.enqueue(chunk);
    },
  });
}

async function bytesOf(stream: ReadableStream<Uint8Array>): Promise<Uint8Array> {
  const chunks: BlobPart[] = [];
  await stream.pipeTo(new WritableStream({ write: (chunk) => void chunks.push(chunk as BlobPart) }));
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

export async function packCode(code: string): Promise<string> {
  const plain = new Blob([code]).stream().pipeThrough(limited()) as ReadableStream<BufferSource>;
  const bytes = await bytesOf(plain.pipeThrough(new CompressionStream('deflate')));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return `${FORMAT}.${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

/** Throws an error whose message is meant for the visitor. */
export async function unpackCode(packed: string): Promise<string> {
  const [, format = FORMAT, data = ''] = /^(\d+)\.(.*)$/.exec(packed) ?? [];
  if (format !== FORMAT)
    throw new LinkError('This link is in a format that only a newer playground can read.');
  try {
    const bytes = Uint8Array.from(atob(data.replaceAll('-', '+').replaceAll('_', '/')), (c) =>
      c.charCodeAt(0),
    );
    const plain = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
    return new TextDecoder('utf-8', { ignoreBOM: true }).decode(await bytesOf(plain.pipeThrough(limited())));
  } catch (cause) {
    if (cause instanceof LinkError) throw cause;
    throw new LinkError('This link is damaged, perhaps cut short on its way here. Ask for it again.', {
      cause,
    });
  }
}
