const MAX_FILES = 10_000;

async function entriesIn(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // Each call gives only some.
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) => {
      reader.readEntries(resolve, reject);
    });
    if (!more.length) return entries;
    entries.push(...more);
  }
}

/** A file's own name has no folders, and only that survives the way to a worker in every browser. */
const named = (file: File, path: string): File =>
  path === file.name ? file : new File([file], path, { type: file.type, lastModified: file.lastModified });

function checkCount(count: number): void {
  if (count > MAX_FILES) throw new Error("That folder holds too many files. Open only the model's.");
}

/** What a file dialog gave. Those of a folder are named by their paths. */
export function chosenFiles(files: File[]): File[] {
  checkCount(files.length);
  return files.map((file) => named(file, file.webkitRelativePath || file.name));
}

/** The dropped files, with those in any dropped folders named by their paths. Call it during the event. */
async function droppedFiles({ items, files }: DataTransfer): Promise<File[]> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!entries.some((entry) => entry.isDirectory)) return [...files];
  const found: File[] = [];
  for (const entry of entries) {
    checkCount(entries.length);
    if (entry.isDirectory) {
      entries.push(...(await entriesIn(entry as FileSystemDirectoryEntry)));
      continue;
    }
    const file = await new Promise<File>((resolve, reject) => {
      (entry as FileSystemFileEntry).file(resolve, reject);
    });
    found.push(named(file, entry.fullPath.replace(/^\//, '')));
  }
  return found;
}

/** Takes off the folders that all the files are in, and gives their path. */
export function withoutCommonFolder(files: File[]): { folder: string; files: File[] } {
  let folder = files[0]?.name.replace(/[^/]*$/, '') ?? '';
  while (!files.every(({ name }) => name.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, '');
  return { folder, files: files.map((file) => named(file, file.name.slice(folder.length))) };
}

/** Takes files dropped anywhere on the page, which has the class `dropping` while some are held over it. */
export function acceptDrops(take: (files: Promise<File[]>, targets: EventTarget[]) => void): void {
  const { classList } = document.body;
  const listen = (type: 'dragover' | 'drop' | 'dragleave', react: (event: DragEvent) => void): void => {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      // The editor would paste a dropped file, and the browser would leave the page for it.
      event.preventDefault();
      event.stopPropagation();
      classList.toggle('dropping', type === 'dragover');
      react(event);
    };
    addEventListener(type, listener, { capture: true });
  };
  listen('dragover', () => undefined);
  listen('dragleave', () => undefined);
  listen('drop', (event) => {
    take(droppedFiles(event.dataTransfer as DataTransfer), event.composedPath());
  });
}
