// The library's advice, for someone at a command line.
import type { Wording } from '../base/advice.js';

export const COMMAND_LINE: Wording = {
  advice: {
    unfed: ({ node = 'NAME' }) => `Add --feed ${node}:0=FILE`,
    uninitialised: ({ node = 'NAME' }) =>
      `Open the checkpoint or SavedModel that holds its value, or add --feed ${node}:0=FILE`,
  },
  parameter: (name) => `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`,
};
