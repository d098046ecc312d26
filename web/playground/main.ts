// The page around the workbench: lessons, addresses, saved edits and sharing.
import { acceptDrops } from '../open/dropped.js';
import { kindOfFeed } from '../model/feed-source.js';
import { programForFiles } from './model-program.js';
import { Workbench } from '../workbench/workbench.js';
import { packCode } from './link.js';
import { editsKey, LESSONS, programAt, SCRATCH, usualProgram, type Program } from './programs.js';
import { recall, remember } from './storage.js';

const part = <E extends HTMLElement = HTMLButtonElement>(selector: string): E =>
  document.querySelector(selector) as E;

const menu = part<HTMLSelectElement>('#lessons');
const notice = part('#notice');
let current: Program = SCRATCH;

function tell(message: string): void {
  notice.hidden = !message;
  part('#notice p').textContent = message;
}
part('#dismiss').onclick = () => tell('');

// ---- Programs

const workbench = new Workbench(part('#workbench'), {
  layout: 'page',
  onEdit(code) {
    if (!remember(editsKey(current), code === current.code ? null : code))
      tell(
        'This browser is not saving your edits: its storage is full or switched off. Use Share to keep them.',
      );
  },
  onRunAsked: () => current.isForeign && tell(''),
});

function fillMenu(): void {
  const option = ({ title, fragment }: Program, number?: number): HTMLOptionElement =>
    new Option(number === undefined ? title : `${number + 1}. ${title}`, fragment);
  menu.replaceChildren(
    ...LESSONS.map(option),
    option(SCRATCH),
    ...(current.isForeign || current.files ? [option(current)] : []),
  );
  menu.value = current.fragment;
  part('#previous').disabled = menu.selectedIndex === 0;
  part('#next').disabled = menu.selectedIndex === menu.length - 1;
}

async function openAddress(): Promise<void> {
  const { hash } = location;
  let complaint = '';
  const program = await programAt(hash.slice(1)).catch((error: Error) => {
    complaint = error.message;
    return usualProgram();
  });
  if (location.hash !== hash) return;
  current = program;
  if (!program.isForeign && !program.files) remember('opened', program.fragment);
  document.title = `${program.title} · tensorscope`;
  fillMenu();
  tell(
    program.isForeign
      ? 'This program came in a link, and has not been run. Read it, then press Run.'
      : complaint,
  );
  workbench.open(program.code, recall(editsKey(program)), program.files);
  if (!program.isForeign) workbench.run();
}

function step(by: number): void {
  menu.selectedIndex = Math.max(0, Math.min(menu.selectedIndex + by, menu.length - 1));
  location.hash = menu.value;
}
menu.onchange = () => step(0);
part('#previous').onclick = () => step(-1);
part('#next').onclick = () => step(1);
addEventListener('hashchange', () => void openAddress());
void openAddress();

// ---- Files

/** One picture, array or table is a feed. Anything else is taken for a model, whose loader says what is wrong. */
function take(files: File[], targets: EventTarget[] = []): void {
  const [first, second] = files;
  if (!first) return tell('There are no files in that.');
  if (!second && kindOfFeed(first)) {
    workbench.feedFile(first, targets);
    return tell('');
  }
  const hash = `#${programForFiles(files).fragment}`;
  if (location.hash !== hash) history.pushState(null, '', hash);
  void openAddress();
}

function takeOrTell(files: Promise<File[]>, targets?: EventTarget[]): void {
  files.then((all) => take(all, targets)).catch((error: Error) => tell(error.message));
}

const picker = part<HTMLInputElement>('#model-files');
part('#open').onclick = () => picker.click();
picker.onchange = () => {
  takeOrTell(Promise.resolve([...(picker.files ?? [])]));
  picker.value = '';
};
acceptDrops(takeOrTell);

// ---- Sharing

const dialog = part<HTMLDialogElement>('dialog');
const link = part<HTMLInputElement>('#link');

async function share(): Promise<void> {
  link.value = new URL(`#code=${await packCode(workbench.code)}`, location.href).href;
  part('#copied').textContent = '';
  dialog.showModal();
  link.select();
}

async function copyLink(): Promise<void> {
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    part('#copied').textContent = 'Copied';
  } catch {
    part('#copied').textContent = 'The link is selected: copy it with your keyboard';
  }
}

part('#share').onclick = () => share().catch((error: Error) => tell(error.message));
part('#copy').onclick = copyLink;
part('#close').onclick = () => dialog.close();
