// Bundlers recognise this form of `new URL` and copy the files along, so each name is spelt out. The choice is
// made from a list, since a minifier would move a condition inside the call, where bundlers cannot follow it.
export function engineUrl(isRelaxed: boolean): URL {
  const [plain, relaxed] = IS_CORE_ENTRY
    ? [
        new URL('./tensorscope-core.wasm', import.meta.url),
        HAS_RELAXED_ENGINE && new URL('./tensorscope-core-relaxed.wasm', import.meta.url),
      ]
    : [
        new URL('./tensorscope.wasm', import.meta.url),
        HAS_RELAXED_ENGINE && new URL('./tensorscope-relaxed.wasm', import.meta.url),
      ];
  return isRelaxed && relaxed ? relaxed : plain;
}
