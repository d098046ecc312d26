// An Emscripten library. Only numbers cross the boundary, so embind's code for its other built-in types is left out.
// bool's stays: the integers' code relies on what it brings along.
/* global addToLibrary */
for (const type of ['bigint', 'std_string', 'std_wstring', 'emval', 'memory_view']) {
  const name = `_embind_register_${type}`;
  addToLibrary({ [name]: '(a, b, c, d, e) => {}', [`${name}__deps`]: [] });
}
