// Picks the best engine that this host takes, and starts it.
import createEngine from '#engine';
import { canShareMemory, compileEngine, mayBeBundled, startHelper } from '#platform';
import { engineUrl } from '../platform/engine-url.js';
import { loopRunner, type LoopRunner } from '../platform/loop-runner.js';

// A module whose one function is `f32x4.relaxed_madd` of its three parameters.
// prettier-ignore
const RELAXED_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 8, 1, 96, 3, 123, 123, 123, 1, 123, 3, 2, 1, 0,
  10, 13, 1, 11, 0, 32, 0, 32, 1, 32, 2, 253, 133, 2, 11,
];
const MAX_PAGES = 65536;

export let isRelaxed = HAS_RELAXED_ENGINE && WebAssembly.validate(Uint8Array.from(RELAXED_PROBE));

/** Some devices cannot reserve the address space that a shared memory needs. */
function makeSharedMemory(): WebAssembly.Memory | undefined {
  try {
    return canShareMemory
      ? new WebAssembly.Memory({ initial: 0, maximum: MAX_PAGES, shared: true })
      : undefined;
  } catch {
    return undefined;
  }
}

const sharedMemory = makeSharedMemory();
export const isShared = Boolean(sharedMemory);

/** One bit of the import that scripts/share-memory.mjs adds is all that an engine for threads differs in. */
function markShared(bytes: Uint8Array): void {
  const found = String.fromCharCode(...bytes.subarray(0, 4096)).indexOf('memory\x02\x01');
  if (found < 0) throw new Error('it is some other file, which imports no memory');
  bytes[found + 7] = 3;
}

function prepareMemory(module: WebAssembly.Module): WebAssembly.Memory {
  const [image] = WebAssembly.Module.customSections(module, 'image');
  if (!image) throw new Error('it is some other module, or a tool has stripped its custom sections');
  const [pages = 0, address] = new Uint32Array(image, 0, 2);
  const memory = sharedMemory ?? new WebAssembly.Memory({ initial: 0, maximum: MAX_PAGES });
  memory.grow(pages);
  new Uint8Array(memory.buffer).set(new Uint8Array(image, 8), address);
  return memory;
}

function offeredToTasks(imports: WebAssembly.Imports, runLoop: LoopRunner): Record<string, string> {
  const offered: Record<string, string> = {};
  for (const [name, value] of Object.values(imports).flatMap((group) => Object.entries(group))) {
    if (value === runLoop) offered[name] = 'runLoop';
    if (typeof value === 'function' && Reflect.get(Math, value.name) === value) offered[name] = value.name;
  }
  return offered;
}

async function compileEmbedded(): Promise<WebAssembly.Module> {
  const { default: base64 } = await import('../platform/embedded-engine.js');
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  if (sharedMemory) markShared(bytes);
  isRelaxed = false;
  return WebAssembly.compile(bytes);
}

async function compile(): Promise<WebAssembly.Module> {
  if (ENGINE_SOURCE === 'embedded') return compileEmbedded();
  try {
    return await compileEngine(engineUrl(isRelaxed), sharedMemory && markShared);
  } catch (error) {
    // Some bundlers, esbuild among them, move the script and leave the .wasm behind.
    if (ENGINE_SOURCE === 'either' && mayBeBundled) return compileEmbedded();
    throw error;
  }
}

export async function loadEngine(): ReturnType<typeof createEngine> {
  try {
    const module = await compile();
    const memory = prepareMemory(module);
    const runLoop = loopRunner(memory);
    let hostImports: WebAssembly.Imports;
    const engine = await new Promise<Awaited<ReturnType<typeof createEngine>>>((resolve, reject) => {
      createEngine({
        runLoop,
        instantiateWasm(imports, receive) {
          hostImports = imports;
          WebAssembly.instantiate(module, { ...imports, heap: { memory } }).then((instance) => {
            receive(instance, module);
          }, reject);
        },
      }).then(resolve, reject);
    });
    engine.startHelper = (entry) => {
      try {
        startHelper({ module, memory, offered: offeredToTasks(hostImports, runLoop), entry });
      } catch {
        // The threads that there are do the work.
      }
    };
    return engine;
  } catch (cause) {
    const source = ENGINE_SOURCE === 'embedded' ? 'its engine' : engineUrl(isRelaxed).href;
    throw new Error(
      `tensorscope could not load ${source}: ${String(cause)}. It needs WebAssembly SIMD, its .wasm files ` +
        "beside its script, and 'wasm-unsafe-eval' in any content security policy",
      { cause },
    );
  }
}
