// Bundlers recognise this form of `new URL` and copy the file along.
export async function readEngine(): Promise<BufferSource> {
  const url = new URL('./tensorscope.wasm', import.meta.url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.href} answered with status ${String(response.status)}`);
  return response.arrayBuffer();
}

/** A browser has no paths: it takes them as addresses. */
export const readLocalFile = undefined;
