// What the editor needs to know of Python.
import { autocompletion } from '@codemirror/autocomplete';
import { globalCompletion, localCompletionSource, pythonLanguage } from '@codemirror/lang-python';
import { indentUnit } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { completeMembers, isAfterDot, type MembersOf } from './completion.js';

export const pythonEditing = (membersOf: MembersOf, isVersion1: () => boolean): Extension => [
  pythonLanguage,
  indentUnit.of('    '),
  autocompletion({
    override: [
      completeMembers(membersOf, isVersion1),
      (context) => (isAfterDot(context) ? null : localCompletionSource(context)),
      (context) => (isAfterDot(context) ? null : globalCompletion(context)),
    ],
    icons: false,
  }),
];
