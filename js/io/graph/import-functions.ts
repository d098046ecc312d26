// A file's function library. A function is built for each kind of arguments that it is called with.
import { Body, makeFunction } from '../../control/body.js';
import { setWord, u32 } from '../../engine/engine.js';
import { InvalidArgumentError, NotFoundError } from '../../base/errors.js';
import type { Handle } from '../../memory/handle.js';
import { TENSOR } from '../../engine/layout.js';
import type { Operand } from '../../tensor/operand.js';
import type { Operation } from '../../runtime/operation.js';
import { RESOURCE, type FunctionDef, type GraphDef, type NodeDef } from './graph-def.js';
import { MissingOps, NodeImporter, type Library } from './import-nodes.js';
import { withPinned } from '../../memory/pin.js';

export class FunctionLibrary implements Library {
  readonly defs: Map<string | undefined, FunctionDef>;
  readonly #built = new Map<string, Handle | Error>();
  #depth = 0;

  constructor({ library }: GraphDef) {
    this.defs = new Map(library?.function?.map((def) => [def.signature?.name, def]));
  }

  get(caller: NodeDef, name: string, inputs: Operand[]): Handle {
    const def = this.defs.get(name);
    if (!def) throw new NotFoundError(`its function '${name}' is not in the graph's library`);
    const args = inputs.slice(caller.op.endsWith('If') ? 1 : 0);
    // A loop's values may change their shapes, and a branch may be meant for other ones.
    const kinds = args.map((arg, i) => ({
      dtype: arg.dtype,
      shape: caller.op.endsWith('Call') ? arg.shape : null,
      isVariable:
        def.signature?.inputArg?.[i]?.type === RESOURCE
          ? withPinned(arg, (pointer) => u32(pointer + TENSOR.isVariable))
          : 0,
    }));
    const key = JSON.stringify([name, kinds]);
    if (!this.#built.has(key)) {
      this.#built.set(key, new InvalidArgumentError(`the function '${name}' calls itself`));
      try {
        if (++this.#depth > 64) throw new InvalidArgumentError('its functions nest too deeply');
        this.#built.set(key, this.#build(name, def, kinds));
      } catch (error) {
        this.#built.set(key, error as Error);
      }
      this.#depth--;
    }
    const built = this.#built.get(key) as Handle | Error;
    if (built instanceof Error) throw built;
    return built;
  }

  #build(
    name: string,
    def: FunctionDef,
    kinds: (Pick<Operand, 'dtype' | 'shape'> & { isVariable: number })[],
  ): Handle {
    const { inputArg = [], outputArg = [] } = def.signature ?? {};
    if (inputArg.length !== kinds.length)
      throw new InvalidArgumentError(`its function '${name}' takes ${inputArg.length} arguments`);
    const body = new Body(null);
    try {
      const given = new Map<string, Operand | Operation>();
      kinds.forEach(({ dtype, shape, isVariable }, i) => {
        const argName = inputArg[i]?.name ?? '';
        const parameter = body.addParameter(dtype, shape, argName.replace(/^_/, 'arg_'));
        setWord(parameter.pointer + TENSOR.isVariable, isVariable);
        given.set(`${argName}:0`, parameter).set(`^${argName}`, parameter.op);
      });
      const returned = outputArg.map((arg) => def.ret?.[arg.name] ?? '');
      const importer = new NodeImporter(body, def.nodeDef ?? [], this, given, returned);
      importer.run((node) => node);
      if (importer.missing.size) throw new MissingOps([...importer.missing]);
      return makeFunction(
        body,
        name,
        body.parameters,
        returned.map((result) => importer.tensor(result)),
      );
    } finally {
      body.dispose();
    }
  }

  /** The nodes that use the functions keep them. */
  release(): void {
    for (const built of this.#built.values()) if (!(built instanceof Error)) built.release();
  }
}
