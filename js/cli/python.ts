// `tensorscope python`: runs a Python program in Pyodide.
import { readFileSync, writeSync } from 'node:fs';
import { FailedPreconditionError, NotFoundError } from '../base/errors.js';
import { isFile, UsageError, type Command } from './command.js';

const HELP = `Usage: tensorscope python [--tf1] FILE [ARGS]

Runs a Python program that imports tensorflow. It needs Pyodide: npm install pyodide

Options:
  --tf1   make tensorflow version 1.14's module

The exit code is the program's.`;

async function importPyodide(): Promise<typeof import('pyodide')> {
  try {
    return await import('pyodide');
  } catch (cause) {
    const problem = 'Python programs need Pyodide. Install it beside tensorscope: npm install pyodide';
    throw new FailedPreconditionError(problem, { cause });
  }
}

const writerTo = (descriptor: number) => ({ write: (bytes: Uint8Array) => writeSync(descriptor, bytes) });

async function runPython(args: string[]): Promise<void> {
  const isVersion1 = args[0] === '--tf1';
  const [file, ...programArgs] = args.slice(Number(isVersion1));
  if (file === undefined) throw new UsageError('name a Python file');
  if (file.startsWith('-')) throw new UsageError(`there is no option '${file}'`);
  if (!isFile(file)) throw new NotFoundError(`${file}: there is no such file`);
  const [{ loadPyodide }, { install }] = await Promise.all([importPyodide(), import('../python/install.js')]);
  const pyodide = await loadPyodide();
  pyodide.setStdout(writerTo(1));
  pyodide.setStderr(writerTo(2));
  pyodide.mountNodeFS(process.cwd(), process.cwd());
  pyodide.FS.chdir(process.cwd());
  const programs = install(pyodide, readFileSync(new URL('./tensorscope-python.zip', import.meta.url)));
  process.exitCode = programs.run(
    readFileSync(file, 'utf8'),
    file,
    isVersion1 ? 1 : undefined,
    ...programArgs,
  );
}

export const python: Command = { help: HELP, run: runPython };
