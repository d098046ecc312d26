// A framework also imports a page's modules on its server, which has no DOM. There the elements do nothing.

export const ElementBase: typeof HTMLElement = globalThis.HTMLElement ?? class {};

export function defineElement(name: string, Class: CustomElementConstructor): void {
  // A page may hold two copies of this script.
  if (globalThis.customElements && !customElements.get(name)) customElements.define(name, Class);
}
