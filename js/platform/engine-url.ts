// Bundlers recognise this form of `new URL` and copy the files along.
export const engineUrl = (isRelaxed: boolean): URL =>
  HAS_RELAXED_ENGINE && isRelaxed
    ? new URL('./tensorscope-relaxed.wasm', import.meta.url)
    : new URL('./tensorscope.wasm', import.meta.url);
