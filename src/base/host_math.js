// An Emscripten library for host_math.c. Each import is Math's own function, which engines call without a wrapper.
/* global addToLibrary */
for (const name of 'sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp expm1 log log1p atan2 pow'.split(
  ' ',
)) {
  addToLibrary({ [`host_${name}`]: `Math.${name}` });
}
