// The page around the workbench: lessons, addresses, saved edits and sharing.
import { isModelName } from '../../js/inspect/portable.js';
import { acceptDrops, chosenFiles } from '../open/dropped.js';
import { feedAmong, isOnField } from '../open/feed-file.js';
import { programForFiles, sharingCaveat } from './model-program.js';
import { Workbench } from '../workbench/workbench.js';
import { hasCrashed, markEnded, markRunning } from './crash-guard.js';
import { isVersion1, languageOf, loadLanguage, showSwitch } from './languages.js';
import { packCode } from './link.js';
import {
  editedSharedPrograms,
  lessonsIn,
  programAt,
  scratchIn,
  sharedFragment,
  twinOf,
  usualProgram,
  type Program,
} from './programs.js';
import { addData, dataFiles, programForPython, pythonAmong } from './python-files.js';
import { SavedEdits } from './saved-edits.js';
import { allTabs } from '../storage.js';

const part = <E extends HTMLElement = HTMLButtonElement>(selector: string): E =>
  document.querySelector(selector) as E;

const menu = part<HTMLSelectElement>('#lessons');
const notice = part('#notice');
let current: Program = scratchIn('javascript');
let edits: SavedEdits | undefined;
/** On its way to the other language's editor, which it must reach even if storage is off. */
let pasted: SavedEdits | undefined;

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
  takesPaste,
  dataFiles,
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

function goTo({ fragment }: Program): void {
  if (location.hash !== `#${fragment}`) history.pushState(null, '', `#${fragment}`);
  openOrTell();
}

/** A program in the other language becomes the visitor's own program there, whose earlier text is set aside. */
function takesPaste(code: string): boolean {
  const language = languageOf(code);
  if (!language || language === current.language) return false;
  const scratch = scratchIn(language);
  const saved = new SavedEdits(scratch, () => tell(NOTICES.unsaved));
  const earlier = saved.text;
  saved.save(code.replace(/\r\n?/g, '\n'));
  if (earlier !== scratch.code) saved.setAside({ code: earlier, source: 'swap' });
  pasted = saved;
  goTo(scratch);
  return true;
}

function fillMenu(lessons: Program[]): void {
  const others = [scratchIn(current.language), ...editedSharedPrograms()];
  if (![...lessons, ...others].some(({ fragment }) => fragment === current.fragment)) others.push(current);
  menu.replaceChildren(
    ...lessons.map(({ title, fragment }, i) => new Option(`${i + 1}. ${title}`, fragment)),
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
  const saved =
    pasted?.id === program.fragment ? pasted : new SavedEdits(program, () => tell(NOTICES.unsaved));
  pasted = undefined;
  const [reason, language, lessons] = await Promise.all([
    reasonToWait(program, saved),
    loadLanguage(program.language),
    lessonsIn(program.language),
  ]);
  if (location.hash !== hash) return;
  // An address with no fragment means what was open last, which Back would find to be the next lesson.
  if (!hash) history.replaceState(null, '', `#${program.fragment}`);
  [current, edits] = [program, saved];
  if (!program.isForeign && !program.fingerprint) allTabs.set('opened', program.fragment);
  document.title = `${program.title} · tensorscope`;
  fillMenu(lessons);
  showSwitch(saved.id, program.language, new URLSearchParams(hash).get('tf') === '1', {
    onLanguage: (name) => (location.hash = twinOf(program, name)),
    onVersion: () => workbench.runAgain(),
  });
  tell([complaint, reason ?? (saved.hasRival && NOTICES.otherTab)].filter(Boolean).join(' '));
  workbench.open({
    language,
    original: program.code,
    edited: saved.text,
    files: program.files,
    versions: saved,
  });
  if (!reason) workbench.run();
}

function openOrTell(): void {
  openAddress().catch((error: Error) =>
    tell(`The program could not be opened. Reload the page to try again. ${error.message}`),
  );
}

function step(by: number): void {
  menu.selectedIndex = Math.max(0, Math.min(menu.selectedIndex + by, menu.length - 1));
  location.hash = menu.value;
}
menu.onchange = () => step(0);
part('#previous').onclick = () => step(-1);
part('#next').onclick = () => step(1);
addEventListener('hashchange', openOrTell);
openOrTell();

// ---- Files

/** In Python, files are the program's data, unless they are a model that it does not name, or feed a placeholder. */
function areData(files: File[], feed: File | undefined): boolean {
  if (current.language !== 'python') return false;
  if (files.some(({ name }) => workbench.code.includes(name))) return true;
  return feed ? !workbench.hasFeeds : !files.some(({ name }) => isModelName(name));
}

async function take(files: File[], targets: EventTarget[] = []): Promise<void> {
  if (!files.length) return tell('There are no files in that.');
  const feed = feedAmong(files, targets);
  if (feed && isOnField(targets)) return tell(await workbench.feedFile(feed, targets));
  const python = pythonAmong(files);
  if (python) return goTo(await programForPython(python, files));
  if (areData(files, feed)) {
    const [first, ...rest] = addData(files);
    const more = rest.length ? ` and ${rest.length} more` : '';
    tell(`Programs can read '${first}'${more} until the page is reloaded. Nothing was uploaded.`);
    return workbench.runAgain();
  }
  if (feed) return tell(await workbench.feedFile(feed, targets));
  goTo(await programForFiles(files));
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
  const fragment = sharedFragment(await packCode(workbench.code), current.language);
  const version = current.language === 'python' && isVersion1() ? '&tf=1' : '';
  link.value = new URL(`#${fragment}${version}`, location.href).href;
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
