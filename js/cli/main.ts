// Chooses the command, and reports its failure.
import { readFileSync } from 'node:fs';
import { didYouMean, nearest } from '../base/describe.js';
import { messageOf } from '../base/blame.js';
import { OpError } from '../base/errors.js';
import { printable, UsageError, type Command } from './command.js';
import { inspect } from './inspect.js';
import { python } from './python.js';
import { run } from './run.js';
import { serve } from './serve.js';
import { COMMAND_LINE } from './wording.js';

const COMMANDS = new Map<string, Command>(Object.entries({ inspect, python, run, serve }));

const HELP = `Usage: tensorscope COMMAND [options]

Looks inside TensorFlow models and runs them. MODEL is a SavedModel, a checkpoint,
a Keras file, a frozen graph or a TF.js model.

Commands:
  inspect MODEL   print its inputs, outputs, scopes and unsupported ops
  run MODEL       feed it from files, and print or save any tensor
  python FILE     run a Python program that imports tensorflow
  serve [MODEL]   serve the playground on this computer

Options:
  -h, --help      show this, or after a command that command's options
  -v, --version   show the version

The exit code is 0 on success, 1 if the work failed, and 2 if the command line is wrong.`;

function version(): string {
  const manifest = readFileSync(new URL('../package.json', import.meta.url), 'utf8');
  return (JSON.parse(manifest) as { version: string }).version;
}

const asksForHelp = (args: string[]): boolean => args.includes('-h') || args.includes('--help');

async function main([name, ...args]: string[]): Promise<void> {
  const command = COMMANDS.get(name ?? '');
  if (name === undefined) throw new UsageError('name a command: inspect, run, python or serve');
  else if (['-h', '--help', 'help'].includes(name)) console.log(COMMANDS.get(args[0] ?? '')?.help ?? HELP);
  else if (['-v', '--version'].includes(name)) console.log(version());
  else if (!command)
    throw new UsageError(`there is no command '${name}'.${didYouMean(nearest(name, COMMANDS.keys()))}`);
  else if (asksForHelp(command === python ? args.slice(0, 1) : args)) console.log(command.help);
  else await command.run(args);
}

// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') console.error(`tensorscope: cannot print: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? 0 : 1);
});

const args = process.argv.slice(2);
try {
  await main(args);
} catch (error) {
  // Anything else is a fault of the program's, and keeps its stack.
  if (!(error instanceof OpError || error instanceof UsageError)) throw error;
  const message = error instanceof OpError ? messageOf(error, COMMAND_LINE) : error.message;
  console.error(`tensorscope: ${printable(message)}`);
  const topic = COMMANDS.has(args[0] ?? '') ? `${args[0]} ` : '';
  if (error instanceof UsageError) console.error(`See 'tensorscope ${topic}--help'.`);
  process.exitCode = error instanceof UsageError ? 2 : 1;
}
