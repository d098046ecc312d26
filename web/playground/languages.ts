// The playground's languages: telling them apart, and the switch between them.
import { javascript } from '../javascript/language.js';
import type { Language } from '../workbench/language.js';
import { PYTHON_OPTIONS } from './python-options.js';
import { allTabs } from '../storage.js';

export type LanguageName = 'javascript' | 'python';

/** Lines that only a program in that language has. */
const SIGNS: [LanguageName, RegExp][] = [
  ['javascript', /^\s*(import .* from ['"]|(const|let) [\w${[].*=|console\.log\()/m],
  [
    'python',
    /^\s*(import [\w.]+( as \w+)?(, *[\w.]+)*|from [\w.]+ import .*|(def|class|with|for) \w.*:|print\(.*)\s*(#.*)?$/m,
  ],
];

export const languageOf = (code: string): LanguageName | undefined =>
  SIGNS.find(([, sign]) => sign.test(code))?.[0];

const buttons = [...document.querySelectorAll<HTMLButtonElement>('#languages button')];
const versionMenu = document.querySelector('#version') as HTMLSelectElement;

export const isVersion1 = (): boolean => versionMenu.value === '1';

export async function loadLanguage(name: LanguageName): Promise<Language> {
  if (name === 'javascript') return javascript;
  return (await import('../python/language.js')).python(PYTHON_OPTIONS, isVersion1);
}

export interface SwitchActions {
  onLanguage: (name: LanguageName) => void;
  onVersion: () => void;
}

/** Shows a program's language, and the version that was chosen for it, here or else by its link. */
export function showSwitch(
  id: string,
  language: LanguageName,
  linksToVersion1: boolean,
  actions: SwitchActions,
): void {
  for (const button of buttons) {
    const name = button.value as LanguageName;
    button.setAttribute('aria-pressed', String(name === language));
    button.onclick = () => name !== language && actions.onLanguage(name);
  }
  versionMenu.hidden = language !== 'python';
  versionMenu.value = allTabs.get(`tensorflow.${id}`) ?? (linksToVersion1 ? '1' : '2');
  versionMenu.onchange = () => {
    allTabs.set(`tensorflow.${id}`, versionMenu.value);
    actions.onVersion();
  };
}
