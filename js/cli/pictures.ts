// Turns the SVG of Python's figures into PNG, if resvg is installed.
import { createRequire } from 'node:module';

const RESVG = '@resvg/resvg-js';

/** Synchronous, because Python waits for it. Gives undefined without resvg. */
export function toPng(svg: string): Uint8Array | undefined {
  const require = createRequire(import.meta.url);
  let path: string;
  try {
    path = require.resolve(RESVG, { paths: [...(require.resolve.paths(RESVG) ?? []), process.cwd()] });
  } catch {
    return undefined;
  }
  const { Resvg } = require(path) as typeof import('@resvg/resvg-js');
  return new Resvg(svg).render().asPng();
}
