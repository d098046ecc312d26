// The programs that the playground can open, and the addresses that stand for them.
import lessons from '#lessons';
import { excerptOf } from '../workbench/versions.js';
import { programForAddress, reopenedProgram } from './model-program.js';
import { unpackCode } from './link.js';
import { editedPrograms, type Editable } from './saved-edits.js';
import { allTabs } from './storage.js';

export interface Program extends Editable {
  title: string;
  /** It came in a link, so it waits to be run. */
  isForeign?: boolean;
  /** A model's program has these, which are none if it comes from an address. */
  files?: File[];
}

export const LESSONS: Program[] = lessons.map(({ id, title, code }) => ({
  fragment: `example=${id}`,
  title,
  code,
}));

export const SCRATCH: Program = {
  fragment: 'scratch',
  title: 'Your own program',
  code: `import * as tf from 'tensorscope';\n\nconst x = tf.constant([1, 2, 3]);\nconsole.log(x.mul(x));\n`,
};

const FIRST_VISIT = 'example=name-scopes';

const find = (fragment: string | null): Program | undefined =>
  [...LESSONS, SCRATCH].find((program) => program.fragment === fragment);

/** Shared programs stay in the menu once they have been edited. */
export const editedSharedPrograms = (): Pick<Program, 'fragment' | 'title'>[] =>
  editedPrograms('code=').map(({ id, code }) => ({
    fragment: id,
    title: `Shared, edited: ${excerptOf(code)}`,
  }));

/** Where the visitor left off. */
export const usualProgram = (): Program => find(allTabs.get('opened')) ?? find(FIRST_VISIT) ?? SCRATCH;

/** Throws an error whose message is meant for the visitor. */
export async function programAt(fragment: string): Promise<Program> {
  if (!fragment) return usualProgram();
  const parameters = new URLSearchParams(fragment);
  const packed = parameters.get('code');
  if (packed !== null)
    return {
      fragment: `code=${packed}`,
      title: 'Shared program',
      // The editor's line ends, or Reset could never arrive at the original.
      code: (await unpackCode(packed)).replace(/\r\n?/g, '\n'),
      isForeign: true,
    };
  const [address, opened] = [parameters.get('model'), parameters.get('opened')];
  if (address !== null) return programForAddress(address);
  if (opened !== null) return reopenedProgram(opened);
  const id = parameters.get('example');
  const found = find(id === null ? fragment : `example=${id.trim().toLowerCase()}`);
  if (found) return found;
  throw new Error(
    id === null
      ? 'This link is damaged: it names neither a lesson nor a program.'
      : `There is no lesson '${id.slice(0, 60)}'. The lessons are ${lessons.map((lesson) => lesson.id).join(', ')}.`,
  );
}
