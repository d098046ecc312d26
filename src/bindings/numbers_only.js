// An Emscripten library. Only numbers cross the boundary, by value, to functions that have no overloads, so these
// parts of embind shrink to what that needs.
/* global addToLibrary */
const helpers = {
  integerReadValueFromPointer: '() => {}',
  floatReadValueFromPointer: '() => {}',
  exposePublicSymbol: '() => {}',
  throwUnboundTypeError: '() => {}',
  replacePublicSymbol: '(name, value) => { Module[name] = value; }',
  getTypeName: '() => {}',
  getFunctionName: '(name) => name',
  createNamedFunction: '(name, body) => body',
};
for (const [name, code] of Object.entries(helpers))
  addToLibrary({ [`$${name}`]: code, [`$${name}__deps`]: [] });
// The integers' code uses GenericWireTypeSize without asking for it.
addToLibrary({ $integerReadValueFromPointer__deps: ['$GenericWireTypeSize'] });
