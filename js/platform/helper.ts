// All that a helper thread runs. It is built as a script of its own, and never returns from `serve`.
import { loopRunner } from './loop-runner.js';

export interface HelperStart {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  /** The imports that a task may call, each with what it is: 'runLoop', or a function of `Math`. */
  offered: Record<string, string>;
  /** The top of its stack, and three functions of src/base/parallel.c by their place in the table. */
  entry: [stackTop: number, setStack: number, serve: number, giveUp: number];
}

globalThis.onmessage = ({ data }: MessageEvent<HelperStart>) => {
  const [stackTop, setStack, serve, giveUp] = data.entry;
  const refuse = (): never => {
    throw new Error('a task called the host');
  };
  const imports: WebAssembly.Imports = {};
  for (const { module, name, kind } of WebAssembly.Module.imports(data.module)) {
    const role = data.offered[name] ?? '';
    const offered =
      role === 'runLoop' ? loopRunner(data.memory) : (Reflect.get(Math, role) as (() => number) | undefined);
    (imports[module] ??= {})[name] = kind === 'memory' ? data.memory : (offered ?? refuse);
  }
  const { exports } = new WebAssembly.Instance(data.module, imports);
  const table = Object.values(exports).find((value) => value instanceof WebAssembly.Table)!;
  const call = (index: number): unknown => (table.get(index) as (top: number) => unknown)(stackTop);
  try {
    call(setStack);
    call(serve);
  } finally {
    call(giveUp);
  }
};
