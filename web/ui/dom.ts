// Elements are built from nodes and text, never from markup, so names and strings stay text.
export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

export function fill<E extends Element>(element: E, ...children: Child[]): E {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

export function setAttributes<E extends Element>(element: E, attributes: Attributes): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  return element;
}

export const html = <K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
) => fill(setAttributes(document.createElement(tag), attributes), ...children);

export const svg = <K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
) =>
  fill(setAttributes(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes), ...children);

export function button(label: Child, action: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const element = html('button', { type: 'button', ...attributes }, label);
  element.onclick = action;
  return element;
}

/** `path` is drawn with a pen on a grid of 16. */
export const iconButton = (label: string, path: string, action: () => void): HTMLButtonElement =>
  button(svg('svg', { viewBox: '0 0 16 16', 'aria-hidden': true }, svg('path', { d: path })), action, {
    class: 'icon',
    title: label,
    'aria-label': label,
  });

/** A constructed sheet, which a strict Content Security Policy allows where it blocks `<style>`. */
export function styleSheet(text: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  return sheet;
}

const URL_LIFETIME_MS = 60_000;

/** Has the browser save a file. */
export function download(content: BlobPart, name: string, type = 'application/octet-stream'): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  html('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFETIME_MS);
}
