import type * as NodePlatform from './node.js';

const WASM_TYPE = 'application/wasm';

export const cores = navigator.hardwareConcurrency;
export const mayBlock = typeof document === 'undefined';
export const canShareMemory = globalThis.crossOriginIsolated && typeof Worker !== 'undefined';
export const mayBeBundled = !/\/tensorscope(-[\w-]+)?\.js(\?|$)/.test(import.meta.url);

export const compileEngine: typeof NodePlatform.compileEngine = async (url, edit) => {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered with status ${String(response.status)}`);
  // Only the response itself, with the right type, compiles as it arrives and lets the browser keep the code.
  if (!edit && response.headers.get('content-type') === WASM_TYPE)
    return WebAssembly.compileStreaming(response);
  const bytes = new Uint8Array(await response.arrayBuffer());
  edit?.(bytes);
  return WebAssembly.compile(bytes);
};

// A strict content security policy allows only the file, and a library on another origin only the blob.
// Bundlers recognise this form of `new Worker`.
export const startHelper: typeof NodePlatform.startHelper = (start) => {
  function startFromBlob(): void {
    const url = URL.createObjectURL(new Blob([HELPER_SOURCE], { type: 'text/javascript' }));
    const worker = new Worker(url);
    worker.onerror = () => false;
    worker.postMessage(start);
    URL.revokeObjectURL(url);
  }
  try {
    const worker = new Worker(new URL('./helper.js', import.meta.url));
    worker.onerror = () => {
      try {
        startFromBlob();
      } catch {
        // One thread does the work.
      }
      return false;
    };
    worker.postMessage(start);
  } catch {
    startFromBlob();
  }
};
