// A box for a tensor's name, which offers the names that contain what has been typed.
import { html } from '../ui/dom.js';

const MAX_OFFERS = 50;

export function lookupBox(
  names: () => string[],
  find: (name: string) => void,
): { box: HTMLElement; input: HTMLInputElement } {
  const offers = html('datalist', { id: 'tensor-names' });
  const input = html('input', {
    list: offers.id,
    'aria-label': 'Tensor name',
    spellcheck: 'false',
    autocomplete: 'off',
    autocapitalize: 'off',
    enterkeyhint: 'go',
  });
  function offer(): void {
    const typed = input.value.trim().toLowerCase();
    const matches = names().filter((name) => name.toLowerCase().includes(typed));
    offers.replaceChildren(...matches.slice(0, MAX_OFFERS).map((name) => html('option', { value: name })));
  }
  // A name copied out of code brings its quotes along.
  const submit = (): void => find(input.value.trim().replace(/^(['"`])(.*)\1$/, '$2'));
  input.onfocus = offer;
  input.oninput = (event) => {
    const isOfferTaken = !(event instanceof InputEvent) || event.inputType === 'insertReplacementText';
    if (isOfferTaken) submit();
    else offer();
  };
  input.onkeydown = ({ key }) => {
    if (key === 'Enter') submit();
  };
  return { box: html('div', { class: 'lookup' }, input, offers), input };
}
