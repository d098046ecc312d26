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

/** The dropped files, with those in any dropped folders. Call it during the event. */
async function droppedFiles({ items, files }: DataTransfer): Promise<File[]> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!entries.some((entry) => entry.isDirectory)) return [...files];
  const found: File[] = [];
  for (const entry of entries) {
    if (entries.length > MAX_FILES)
      throw new Error("That folder holds too many files. Drop only the model's.");
    if (entry.isDirectory) entries.push(...(await entriesIn(entry as FileSystemDirectoryEntry)));
    else
      found.push(
        await new Promise<File>((resolve, reject) => {
          (entry as FileSystemFileEntry).file(resolve, reject);
        }),
      );
  }
  return found;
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
