// Light or dark: the visitor's choice, or else the system's.
import { allTabs } from '../storage.js';

const toggle = document.querySelector('#theme') as HTMLButtonElement;
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

function showTheme(theme: string | null): void {
  const isDark = theme ? theme === 'dark' : systemIsDark.matches;
  document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
  toggle.ariaPressed = String(isDark);
}
showTheme(allTabs.get('theme'));
systemIsDark.onchange = () => showTheme(allTabs.get('theme'));
toggle.onclick = () => {
  const theme = document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark';
  allTabs.set('theme', theme);
  showTheme(theme);
};
