// An Emscripten library. Only numbers cross the boundary, by value, to functions that have no overloads, so embind
// needs no registry of types and no converters: a function is its invoker, with an integer result made unsigned.
/* global addToLibrary, HEAPU8, Module, asciiAt, wasmTable */
addToLibrary({
  _embind_register_function__deps: ['$asciiAt', '$wasmTable'],
  _embind_register_function: (name, _count, _types, signature, invoker, target, _isAsync, _isNonnull) => {
    const invoke = wasmTable.get(invoker);
    Module[asciiAt(name)] = asciiAt(signature).startsWith('d')
      ? (...args) => invoke(target, ...args)
      : (...args) => invoke(target, ...args) >>> 0;
  },
  $asciiAt: (text) => String.fromCharCode(...HEAPU8.subarray(text, HEAPU8.indexOf(0, text))),
});
