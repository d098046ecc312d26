// Runs a Python program. python/tensorscope/playground is the other half.
import type { PyodideInterface } from 'pyodide';
import {
  install,
  loadPackages,
  preload,
  readSource,
  respelled,
  warnInPython,
} from '../../../../js/inspect/python.js';
import type { ApiMember, Binding, Level, Problem } from '../../protocol.js';
import type { PythonPlaces, PythonProgram } from '../../python-program.js';
import type { OnProgress } from '../../runner.js';
import { SourceError } from '../../source-error.js';
import type { Host, Language } from '../language.js';
import { traceWith } from '../trace.js';
import { startInterpreter } from './interpreter.js';

/** The functions of tensorscope.playground. Those that give a structure give its JSON. */
interface Playground {
  warm_up(hasPackages: boolean): void;
  syntax_problem(source: string): string;
  members_of(path: string): string;
  run(source: string, isVersion1: boolean): string;
  chart_script(): string;
  frames(): string;
  /** Answers through `found`, since only a call from Python can carry the library's objects. */
  look_up(path: string): void;
}

const SAVING =
  /save|load|restore|export|import_|checkpoint|backup|list_variables|write_graph|code_(png|jpeg|image)/i;
const PLOTTING = /matplotlib|pylab/;

const problemIn = (json: string): Problem | undefined => (JSON.parse(json) as Problem | null) ?? undefined;

/** A file's name may have folders in it. */
async function copyIn({ FS }: PyodideInterface, files: readonly File[]): Promise<void> {
  for (const file of files) {
    const path = `${FS.cwd()}/${file.name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
    FS.writeFile(path, new Uint8Array(await file.arrayBuffer()), { canOwn: true });
  }
}

/** Python cannot wait for a download, so code that a program may need is loaded before it starts. */
async function mentions(words: RegExp, source: string, files: readonly File[]): Promise<boolean> {
  const modules = files.filter(({ name }) => name.endsWith('.py')).map((file) => file.text());
  return [source, ...(await Promise.all(modules))].some((text) => words.test(text));
}

/** Elsewhere Python evaluates this script, which a page's content security policy forbids. */
async function importCharts(pyodide: PyodideInterface, script: string): Promise<void> {
  const module = new Blob([script, '\nexport default charts;'], { type: 'text/javascript' });
  const charts = (await import(URL.createObjectURL(module))) as { default: object };
  pyodide.registerJsModule('_tensorscope_charts', { ...charts.default });
}

export async function loadPython(places: PythonPlaces, onProgress: OnProgress): Promise<Language> {
  const [archive, pyodide] = await Promise.all([
    readSource(new URL(places.archive)),
    startInterpreter(places, onProgress),
  ]);
  let host: Host | undefined;
  let found: unknown;
  install(pyodide, archive, {
    figures: { show: (svg: string) => host?.output.writeFigure(svg) },
    playground: {
      write: (level: Level, pieces: [string, unknown][]) => host?.output.writePieces(level, pieces),
      bound: (binding: Binding, value: unknown) => host?.bound(binding, value),
      found: (value: unknown) => void (found = value),
      flush: () => host?.flush(),
    },
  });
  const playground = pyodide.pyimport('tensorscope.playground') as Playground;
  playground.warm_up(Boolean(places.packages));

  function valueAt(path: string): unknown {
    found = undefined;
    playground.look_up(path);
    return found;
  }

  async function run({ source, isVersion1 }: PythonProgram, given: Host): Promise<void> {
    host = given;
    warnInPython((text) => given.output.writePieces('warn', [[text.trimEnd(), null]]));
    await copyIn(pyodide, given.files);
    if (await mentions(SAVING, source, given.files)) await preload();
    if (await mentions(PLOTTING, source, given.files)) await importCharts(pyodide, playground.chart_script());
    if (places.packages) await loadPackages(pyodide, source, places.packages);
    const frames = playground.frames.bind(null);
    traceWith(() => frames().match(/\S+/g) ?? []);
    given.followPathsWith(valueAt);
    const problem = problemIn(playground.run(source, isVersion1));
    if (problem) throw new SourceError(problem.message, problem.line);
  }

  return {
    respell: respelled,
    syntaxProblem: (source) => problemIn(playground.syntax_problem(source)),
    membersOf: (path) => JSON.parse(playground.members_of(path)) as ApiMember[],
    load: (program, given) => ({
      run: () => run(program as PythonProgram, given),
      explain: (error) =>
        error instanceof SourceError ? error : { message: `${error.name}: ${error.message}` },
    }),
  };
}
