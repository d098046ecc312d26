// Bundles what draws Python's figures as one script, which travels in Python's archive.
import { build } from 'esbuild';

export const CHARTS = 'build/python/charts.js';

/** Gives the paths of the modules that went in. */
export async function bundleCharts() {
  const { metafile } = await build({
    entryPoints: ['js/python/charts/index.ts'],
    outfile: CHARTS,
    bundle: true,
    format: 'iife',
    globalName: 'charts',
    minify: true,
    target: 'es2022',
    legalComments: 'none',
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}
