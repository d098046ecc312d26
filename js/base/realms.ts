// An iframe, jsdom and node:vm each have classes of their own, whose instances `instanceof` does not know. Their
// tags are the same everywhere.

const tagOf = (value: unknown): unknown =>
  (value as { [Symbol.toStringTag]?: unknown } | null | undefined)?.[Symbol.toStringTag];

const tagged =
  <T>(...tags: string[]) =>
  (value: unknown): value is T =>
    tags.includes(tagOf(value) as string);

export const isBuffer = tagged<ArrayBufferLike>('ArrayBuffer', 'SharedArrayBuffer');
export const isBytes = tagged<Uint8Array>('Uint8Array');
export const isBlob = tagged<Blob>('Blob', 'File');
export const isUrl = tagged<URL>('URL');
export const isMap = tagged<Map<unknown, unknown>>('Map');
export const isSet = tagged<Set<unknown>>('Set');
export const isPromise = tagged<Promise<unknown>>('Promise');

export const isArrayOfType = (value: unknown, type: { name: string }): boolean =>
  ArrayBuffer.isView(value) && tagOf(value) === type.name;
