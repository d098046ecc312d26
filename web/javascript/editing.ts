// What the editor needs to know of JavaScript.
import { autocompletion } from '@codemirror/autocomplete';
import { javascriptLanguage, localCompletionSource } from '@codemirror/lang-javascript';
import type { Extension } from '@codemirror/state';
import type { ApiListing } from '../runner/protocol.js';
import { completeApi } from './completion.js';

export const javascriptEditing = (listing: () => Promise<ApiListing>): Extension => [
  javascriptLanguage,
  autocompletion({ override: [completeApi(listing), localCompletionSource], icons: false }),
];
