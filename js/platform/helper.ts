// All that a helper thread runs. It is built as a script of its own, and never returns from `serve`.

export interface HelperStart {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  /** The imports that are functions of `Math`, with their names there. A task calls no others. */
  maths: Record<string, string>;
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
    const math = Reflect.get(Math, data.maths[name] ?? '') as (() => number) | undefined;
    (imports[module] ??= {})[name] = kind === 'memory' ? data.memory : (math ?? refuse);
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
