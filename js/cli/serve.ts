import { once } from 'node:events';
import { readdir } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { FailedPreconditionError, NotFoundError } from '../base/errors.js';
import { parse, wholeNumber, type Command } from './command.js';
import { findPyodide, isFolder } from './pyodide.js';
import { mediaTypeOf, sendFile } from './send-file.js';
import { servedModel, type ServedModel } from './served-model.js';

const DEFAULT_PORT = 6116;
const HOST = '127.0.0.1';
const SITE = fileURLToPath(new URL('site', import.meta.url));
const HEADERS = new Map([
  ['Cache-Control', 'no-cache'],
  ['X-Content-Type-Options', 'nosniff'],
  // Only a cross-origin isolated page can share memory, which threads need.
  ['Cross-Origin-Opener-Policy', 'same-origin'],
  ['Cross-Origin-Embedder-Policy', 'require-corp'],
]);

const HELP = `Usage: tensorscope serve [MODEL] [--port N] [--packages FOLDER]

Serves the playground, with the model open if one is named, and prints its address.
Only this computer can connect. Ctrl+C stops it.
Its Python needs Pyodide: npm install pyodide

Options:
  --port N            the port (default: ${DEFAULT_PORT}, or any free one if that is taken; 0 for any)
  --packages FOLDER   Pyodide's packages, for the real NumPy and Matplotlib`;

/** A request is only compared with the folder's listing, so it never becomes a path. A build may change the listing. */
async function siteFile(path: string): Promise<string | undefined> {
  const names = await readdir(SITE, { recursive: true });
  const wanted = [path, `${path}.html`, `${path}index.html`];
  const name = names.find(
    (listed) => mediaTypeOf(listed) && wanted.includes(`/${listed.replaceAll(sep, '/')}`),
  );
  return name && join(SITE, name);
}

/** Pyodide is no part of the package, so it is served from where it is installed. */
async function pythonFile(path: string, packages: string | undefined): Promise<string | undefined> {
  const [, place, name = ''] = /^\/(pyodide|packages)\/(.+\.(?:mjs|wasm|json|zip|whl|tar))$/.exec(path) ?? [];
  const folder = place === 'pyodide' ? dirname(findPyodide()) : place && packages;
  return folder && (await readdir(folder)).includes(name) ? join(folder, name) : undefined;
}

function decodedPath(url = '/'): string {
  try {
    return decodeURIComponent(url.replace(/\?.*/s, ''));
  } catch {
    return '';
  }
}

async function answer(
  request: IncomingMessage,
  response: ServerResponse,
  model: ServedModel | undefined,
  packages: string | undefined,
) {
  for (const [name, value] of HEADERS) response.setHeader(name, value);
  // DNS rebinding: another site can point its own name at this computer, and then count as the same origin.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(request.headers.host ?? ''))
    return response.writeHead(403).end();
  if (request.method !== 'GET' && request.method !== 'HEAD') return response.writeHead(405).end();
  const path = decodedPath(request.url);
  const content = model?.contents.get(path);
  // Whatever a shard is named, it must not run as a page.
  if (typeof content === 'string') return sendFile(request, response, content);
  if (content) return response.setHeader('Content-Type', 'application/zip').end(await content());
  const file = (await pythonFile(path, packages)) ?? (await siteFile(path));
  return file ? sendFile(request, response, file, mediaTypeOf(file)) : response.writeHead(404).end();
}

async function run(args: string[]): Promise<void> {
  const { values, model: given } = parse(args, { port: { type: 'string' }, packages: { type: 'string' } });
  const { packages } = values;
  if (packages && !isFolder(packages)) throw new NotFoundError(`${packages}: there is no such folder`);
  const chosenPort = values.port === undefined ? undefined : wholeNumber('port', values.port, 65_535);
  const model = given ? await servedModel(given) : undefined;
  const server = createServer((request, response) => {
    answer(request, response, model, packages).catch(() =>
      response.headersSent ? response.destroy() : response.writeHead(404).end(),
    );
  });
  const listen = (port: number) => once(server.listen(port, HOST), 'listening');
  await listen(chosenPort ?? DEFAULT_PORT).catch((error: unknown) => {
    if (chosenPort === undefined) return listen(0);
    throw new FailedPreconditionError(
      `cannot use port ${chosenPort} (${(error as Error).message}). Choose another, or leave --port out`,
    );
  });
  const { port } = server.address() as AddressInfo;
  // The name is escaped for the model's address, and that address for the fragment.
  const name = model?.name.replace(/[%?#\\]/g, encodeURIComponent);
  const fragment = name ? `#model=model/${encodeURIComponent(name)}` : '';
  const query = packages ? '?packages=packages' : '';
  console.log(`The playground is at http://${HOST}:${port}/${query}${fragment}\nCtrl+C stops it.`);
}

export const serve: Command = { help: HELP, run };
