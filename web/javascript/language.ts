import { javascriptRunner } from '../runner/runner.js';
import { javascriptEditing } from './editing.js';
import { prepare } from './prepare.js';

export const javascript = {
  editing: javascriptEditing(() => javascriptRunner.listing()),
  runner: javascriptRunner,
  lookupHint: 'getTensorByName…',
  prepare,
};
