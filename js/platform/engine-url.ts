// Bundlers recognise this form of `new URL` and copy the files along, so each name is spelt out.
export function engineUrl(isRelaxed: boolean): URL {
  if (IS_CORE_ENTRY) {
    return HAS_RELAXED_ENGINE && isRelaxed
      ? new URL('./tensorscope-core-relaxed.wasm', import.meta.url)
      : new URL('./tensorscope-core.wasm', import.meta.url);
  } else {
    return HAS_RELAXED_ENGINE && isRelaxed
      ? new URL('./tensorscope-relaxed.wasm', import.meta.url)
      : new URL('./tensorscope.wasm', import.meta.url);
  }
}
