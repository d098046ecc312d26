// `tensorscope python`: runs a Python program in Pyodide.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { consoleOutput } from '../base/console.js';
import { FailedPreconditionError, InternalError, NotFoundError } from '../base/errors.js';
import { preload } from '../io/common/pending.js';
import { loadPackages } from '../python/start-up.js';
import { warnInPython } from '../python/wording.js';
import { isFile, UsageError, type Command } from './command.js';
import { toPng } from './pictures.js';
import { isFolder, startPyodide } from './pyodide.js';

const HELP = `Usage: tensorscope python [--tf1] [--packages PLACE] FILE [ARGS]

Runs a Python program or notebook (.py or .ipynb) that imports tensorflow.
It needs Pyodide: npm install pyodide

Options:
  --tf1              make tensorflow version 1.14's module. Without this, a program
                     that uses names such as tf.Session gets version 1 and is told so
  --packages PLACE   a folder or URL with Pyodide's packages, from which to load the
                     real NumPy, Matplotlib and whatever else the program imports

The exit code is the program's.`;

/** python/tensorscope/command.py. */
interface PythonCommand {
  prepare(environment: string): void;
  read(path: string): string;
  finish(): void;
  write(stream: string, text: string): void;
}

function parseOptions(args: string[]) {
  const rest = [...args];
  let version: 1 | undefined;
  let packages: string | undefined;
  while (rest[0]?.startsWith('-')) {
    const option = rest.shift();
    if (option === '--tf1') version = 1;
    else if (option !== '--packages') throw new UsageError(`there is no option '${option}'`);
    else if (!(packages = rest.shift())) throw new UsageError('--packages takes a folder or a URL');
  }
  const [file, ...programArgs] = rest;
  if (file === undefined) throw new UsageError('name a Python file');
  if (!isFile(file)) throw new NotFoundError(`${file}: there is no such file`);
  if (packages && !/^https?:/.test(packages)) {
    if (!isFolder(packages)) throw new NotFoundError(`${packages}: there is no such folder`);
    packages = resolve(packages);
  }
  return { version, packages, file, programArgs };
}

/** What Python itself could not catch: a file that it cannot read, `os._exit`, or a crash of the interpreter. */
function exitCodeOf(error: unknown, file: string): number {
  const { name, message, status } = error as Error & { status?: number };
  if (status !== undefined) return status;
  if (name === 'PythonError')
    throw new FailedPreconditionError(`${file}: ${message.trim().split('\n').at(-1)}`);
  throw error instanceof FailedPreconditionError ? error : new InternalError(`Python stopped: ${message}`);
}

async function runPython(args: string[]): Promise<void> {
  const { version, packages, file, programArgs } = parseOptions(args);
  const [pyodide, { install }] = await Promise.all([
    startPyodide(packages),
    import('../python/install.js'),
    preload(),
  ]);
  try {
    const archive = readFileSync(new URL('./tensorscope-python.zip', import.meta.url));
    const programs = install(pyodide, archive, { figures: { toPng } });
    const command = pyodide.pyimport('tensorscope.command') as PythonCommand;
    command.prepare(JSON.stringify(process.env));
    consoleOutput.divert = (stream, text) => command.write(stream, text);
    warnInPython((text) => command.write('stderr', text));
    const source = command.read(file);
    if (packages) await loadPackages(pyodide, source, packages);
    process.exitCode = programs.run(source, file, version, ...programArgs);
    command.finish();
  } catch (error) {
    process.exitCode = exitCodeOf(error, file);
  }
}

export const python: Command = { help: HELP, run: runPython };
