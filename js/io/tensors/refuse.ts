import { InvalidArgumentError, type OpErrorOptions } from '../../base/errors.js';

/** Advice that names an option spells it through its argument, so that the command can show its own flag. */
export function refuse(complaint: string, advice?: OpErrorOptions['advice'], suggestions?: string[]): never {
  throw new InvalidArgumentError(complaint, { advice, suggestions });
}
