// A program may load the library twice, as with both entries. Each copy has an engine of its own, so the objects of
// one mean nothing to the other, and are refused like any other stranger. This lets the refusal say why.

const OWNER = Symbol.for('tensorscope.copy');
const THIS_COPY = {};

/** Marks the instances of a class, and of its subclasses, as this copy's. */
export function markAsOwn({ prototype }: { prototype: object }): void {
  Object.defineProperty(prototype, OWNER, { value: THIS_COPY });
}

export const isFromAnotherCopy = (value: object): boolean => OWNER in value && value[OWNER] !== THIS_COPY;
