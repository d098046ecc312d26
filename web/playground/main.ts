// The page around the workbench: lessons, addresses, saved edits and sharing.
import { acceptDrops, chosenFiles } from '../open/dropped.js';
import { feedAmong } from '../open/feed-file.js';
import { programForFiles, sharingCaveat } from './model-program.js';
import { Workbench } from '../workbench/workbench.js';
import { hasCrashed, markEnded, markRunning } from './crash-guard.js';
import { packCode } from './link.js';
import { editedSharedPrograms, LESSONS, programAt, SCRATCH, usualProgram, type Program } from './programs.js';
import { SavedEdits } from './saved-edits.js';
import { allTabs } from './storage.js';

const part = <E extends HTMLElement = HTMLButtonElement>(selector: string): E =>
  document.querySelector(selector) as E;

const menu = part<HTMLSelectElement>('#lessons');
const notice = part('#notice');
let current: Program = SCRATCH;
let edits: SavedEdits | undefined;

const NOTICES = {
  foreign: 'This program came in a link, and has not been run. Read it, then press Run.',
  foreignEdited:
    'This is your edited copy of a program that came in a link. It has not been run: read it, then press Run.',
  crashed:
    'This program has not been run, because it was running when the page last crashed or was shut down. Check it, then press Run.',
  otherTab: 'This program was changed in another tab. Nothing is lost: see “Other versions” above the code.',
  unsaved:
    'This browser is not saving your edits: its storage is full or switched off. Use Share to keep them.',
};

function tell(message: string): void {
  notice.hidden = !message;
  part('#notice p').textContent = message;
  part('#original').hidden = message !== NOTICES.foreignEdited;
}
part('#dismiss').onclick = () => tell('');

function withdraw(...messages: string[]): void {
  if (messages.includes(part('#notice p').textContent)) tell('');
}

// ---- Programs

const workbench = new Workbench(part('#workbench'), {
  layout: 'page',
  onEdit(code) {
    edits?.save(code);
    if (code === current.code && !part('#original').hidden) tell(NOTICES.foreign);
  },
  onRunAsked: () => withdraw(NOTICES.foreign, NOTICES.foreignEdited, NOTICES.crashed),
  onStart: () => edits && markRunning(edits.id),
  onEnd: markEnded,
});
part('#original').onclick = () => workbench.versions.reset();

addEventListener('storage', ({ key }) => {
  if (!edits || !key?.endsWith(`.${edits.id}`)) return;
  edits.protectOwnText();
  workbench.versions.refresh();
  if (key.endsWith(`.code.${edits.id}`) && edits.hasRival) tell(NOTICES.otherTab);
});

function fillMenu(): void {
  const others = [SCRATCH, ...editedSharedPrograms()];
  if (![...LESSONS, ...others].some(({ fragment }) => fragment === current.fragment)) others.push(current);
  menu.replaceChildren(
    ...LESSONS.map(({ title, fragment }, i) => new Option(`${i + 1}. ${title}`, fragment)),
    ...others.map(({ title, fragment }) => new Option(title, fragment)),
  );
  menu.value = current.fragment;
  part('#previous').disabled = menu.selectedIndex === 0;
  part('#next').disabled = menu.selectedIndex === menu.length - 1;
}

/** Why the program waits for Run, if it does. */
async function reasonToWait(program: Program, saved: SavedEdits): Promise<string | undefined> {
  if (program.isForeign) return saved.text === program.code ? NOTICES.foreign : NOTICES.foreignEdited;
  return (await hasCrashed(saved.id)) ? NOTICES.crashed : undefined;
}

async function openAddress(): Promise<void> {
  const { hash } = location;
  let complaint = '';
  const program = await programAt(hash.slice(1)).catch((error: Error) => {
    complaint = error.message;
    return usualProgram();
  });
  const saved = new SavedEdits(program, () => tell(NOTICES.unsaved));
  const reason = await reasonToWait(program, saved);
  if (location.hash !== hash) return;
  // An address with no fragment means what was open last, which Back would find to be the next lesson.
  if (!hash) history.replaceState(null, '', `#${program.fragment}`);
  [current, edits] = [program, saved];
  if (!program.isForeign && !program.files) allTabs.set('opened', program.fragment);
  document.title = `${program.title} · tensorscope`;
  fillMenu();
  tell([complaint, reason ?? (saved.hasRival && NOTICES.otherTab)].filter(Boolean).join(' '));
  workbench.open(program.code, saved.text, program.files, saved);
  if (!reason) workbench.run();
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

async function take(files: File[], targets: EventTarget[] = []): Promise<void> {
  if (!files.length) return tell('There are no files in that.');
  const feed = feedAmong(files, targets);
  if (feed) return tell(await workbench.feedFile(feed, targets));
  const hash = `#${(await programForFiles(files)).fragment}`;
  if (location.hash !== hash) history.pushState(null, '', hash);
  void openAddress();
}

function takeOrTell(files: Promise<File[]>, targets?: EventTarget[]): void {
  files.then((all) => take(all, targets)).catch((error: Error) => tell(error.message));
}

for (const [button, input] of [
  ['#open', '#model-files'],
  ['#open-folder', '#model-folder'],
] as const) {
  const picker = part<HTMLInputElement>(input);
  part(button).onclick = () => picker.click();
  picker.onchange = () => {
    takeOrTell(Promise.resolve([...(picker.files ?? [])]).then(chosenFiles));
    picker.value = '';
  };
}
acceptDrops(takeOrTell);

// ---- Sharing

const dialog = part<HTMLDialogElement>('dialog');
const link = part<HTMLInputElement>('#link');

async function share(): Promise<void> {
  link.value = new URL(`#code=${await packCode(workbench.code)}`, location.href).href;
  part('#copied').textContent = '';
  part('#share-caveat').textContent = sharingCaveat(current);
  part('#share-caveat').hidden = !current.files;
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
