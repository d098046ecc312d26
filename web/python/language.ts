// Python for a workbench. Only a page that shows Python loads this.
import type { PythonProgram } from '../runner/python-program.js';
import { pythonRunner, type PythonOptions } from '../runner/python-runner.js';
import type { OnProgress } from '../runner/runner.js';
import { SourceError } from '../runner/source-error.js';
import { pythonEditing } from './editing.js';

const HOW_TO_SERVE =
  'If you are offline, connect and press Run. If you serve this page, it needs Pyodide: npm install pyodide';

export function python(options: PythonOptions, isVersion1: () => boolean) {
  const runner = pythonRunner(options);

  async function prepare(source: string, onProgress: OnProgress): Promise<PythonProgram> {
    const spare = runner.warmUp();
    await spare.loaded(onProgress).catch((error: Error) => {
      throw new SourceError(`Python could not be loaded: ${error.message}\n${HOW_TO_SERVE}`, undefined);
    });
    const problem = await spare.ask('syntaxProblem', source);
    if (problem) throw new SourceError(problem.message, problem.line);
    return { source, isVersion1: isVersion1() };
  }

  return {
    editing: pythonEditing((path) => runner.membersOf(path), isVersion1),
    runner,
    lookupHint: 'get_tensor_by_name…',
    prepare,
  };
}
