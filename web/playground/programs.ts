// The programs that the playground can open, and the addresses that stand for them.
import lessons from '#lessons';
import { excerptOf } from '../workbench/versions.js';
import { programForAddress, reopenedProgram } from './model-program.js';
import type { LanguageName } from './languages.js';
import { unpackCode } from './link.js';
import { editedPrograms, type Editable } from './saved-edits.js';
import { allTabs } from '../storage.js';

export interface Program extends Editable {
  title: string;
  language: LanguageName;
  /** It came in a link, so it waits to be run. */
  isForeign?: boolean;
  /** A model's program has these, which are none if it comes from an address. */
  files?: File[];
}

/** What ends the fragment of a lesson, or of the visitor's own program. */
const SUFFIXES = { javascript: '', python: '.py' };

const SCRATCH_CODE = {
  javascript: `import * as tf from 'tensorscope';\n\nconst x = tf.constant([1, 2, 3]);\nconsole.log(x.mul(x));\n`,
  python: 'import tensorflow as tf\n\nx = tf.constant([1, 2, 3])\nprint(x * x)\n',
};

export const scratchIn = (language: LanguageName): Program => ({
  fragment: `scratch${SUFFIXES[language]}`,
  title: 'Your own program',
  code: SCRATCH_CODE[language],
  language,
});

export async function lessonsIn(language: LanguageName): Promise<Program[]> {
  const all = language === 'python' ? (await import('#python-lessons')).default : lessons;
  return all.map(({ id, title, code }) => ({
    fragment: `example=${id}${SUFFIXES[language]}`,
    title,
    code,
    language,
  }));
}

/** The same lesson in another language, or else the visitor's own program there. */
export const twinOf = ({ fragment }: Program, language: LanguageName): string =>
  fragment.startsWith('example=')
    ? fragment.replace(/\.py$/, '') + SUFFIXES[language]
    : scratchIn(language).fragment;

const FIRST_VISIT = 'example=name-scopes';

async function find(fragment: string | null): Promise<Program | undefined> {
  const language = fragment?.endsWith(SUFFIXES.python) ? 'python' : 'javascript';
  return [...(await lessonsIn(language)), scratchIn(language)].find(
    (program) => program.fragment === fragment,
  );
}

export const sharedFragment = (packed: string, language: LanguageName): string =>
  `code=${packed}${language === 'python' ? '&lang=python' : ''}`;

/** Shared programs stay in the menu once they have been edited. */
export const editedSharedPrograms = (): Pick<Program, 'fragment' | 'title'>[] =>
  editedPrograms('code=').map(({ id, code }) => ({
    fragment: id,
    title: `Shared, edited: ${excerptOf(code)}`,
  }));

/** Where the visitor left off. */
export const usualProgram = async (): Promise<Program> =>
  (await find(allTabs.get('opened'))) ?? (await find(FIRST_VISIT)) ?? scratchIn('javascript');

/** Throws an error whose message is meant for the visitor. */
export async function programAt(fragment: string): Promise<Program> {
  if (!fragment) return usualProgram();
  const parameters = new URLSearchParams(fragment);
  const packed = parameters.get('code');
  const language = parameters.get('lang') === 'python' ? 'python' : 'javascript';
  if (packed !== null)
    return {
      fragment: sharedFragment(packed, language),
      language,
      title: 'Shared program',
      // The editor's line ends, or Reset could never arrive at the original.
      code: (await unpackCode(packed)).replace(/\r\n?/g, '\n'),
      isForeign: true,
    };
  const [address, opened] = [parameters.get('model'), parameters.get('opened')];
  if (address !== null) return programForAddress(address);
  if (opened !== null) return reopenedProgram(opened);
  const id = parameters.get('example');
  const found = await find(
    id === null ? fragment.replace(/&.*/, '') : `example=${id.trim().toLowerCase().replace(/\.js$/, '')}`,
  );
  if (found) return found;
  throw new Error(
    id === null
      ? 'This link is damaged: it names neither a lesson nor a program.'
      : `There is no lesson '${id.slice(0, 60)}'. The lessons are ${lessons.map((lesson) => lesson.id).join(', ')}.`,
  );
}
