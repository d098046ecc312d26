import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname, join, posix, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { FailedPreconditionError } from '../base/errors.js';
import { servedName, shardNames } from '../io/readers/shard-paths.js';
import type { ModelJson } from '../io/readers/tfjs.js';
import { io } from '../index.js';
import { isFile, parse, UsageError, wholeNumber, type Command } from './command.js';
import { mediaTypeOf, sendFile } from './send-file.js';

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

const HELP = `Usage: tensorscope serve [MODEL] [--port N]

Serves the playground, with the model open if one is named, and prints its address.
Only this computer can connect. Ctrl+C stops it.

Options:
  --port N   the port (default: ${DEFAULT_PORT}, or any free one if that is taken; 0 for any)`;

/** A model's own file and its shards, by the paths that they are served under. */
async function modelFiles(model: string): Promise<Map<string, string>> {
  if (/^https?:/i.test(model))
    throw new UsageError('serve takes a file on this computer. Download the model first');
  // This reports a bad file here, and refuses shard paths that leave the model's folder.
  (await io.loadGraph(model)).dispose();
  const bytes = await readFile(model);
  const isJson = /^\s*\{/.test(bytes.toString('utf8', 0, 1000));
  const groups = isJson ? (JSON.parse(new TextDecoder().decode(bytes)) as ModelJson).weightsManifest : [];
  const files = new Map([[posix.join('/model', basename(model)), model]]);
  for (const path of (groups ?? []).flatMap((group) => group.paths)) {
    const file = shardNames(path)
      .map((name) => join(dirname(model), name))
      .find((candidate) => existsSync(candidate));
    if (file) files.set(posix.join('/model', servedName(path)), file);
  }
  return files;
}

/** A request is only compared with the folder's listing, so it never becomes a path. A build may change the listing. */
async function siteFile(path: string): Promise<string | undefined> {
  const names = await readdir(SITE, { recursive: true });
  const wanted = [path, `${path}.html`, `${path}index.html`];
  const name = names.find(
    (listed) => mediaTypeOf(listed) && wanted.includes(`/${listed.replaceAll(sep, '/')}`),
  );
  return name && join(SITE, name);
}

function decodedPath(url = '/'): string {
  try {
    return decodeURIComponent(url.replace(/\?.*/s, ''));
  } catch {
    return '';
  }
}

async function answer(request: IncomingMessage, response: ServerResponse, model: Map<string, string>) {
  for (const [name, value] of HEADERS) response.setHeader(name, value);
  // DNS rebinding: another site can point its own name at this computer, and then count as the same origin.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(request.headers.host ?? ''))
    return response.writeHead(403).end();
  if (request.method !== 'GET' && request.method !== 'HEAD') return response.writeHead(405).end();
  const path = decodedPath(request.url);
  const modelFile = model.get(path);
  // Whatever a shard is named, it must not run as a page.
  if (modelFile) return sendFile(request, response, modelFile);
  const file = await siteFile(path);
  return file ? sendFile(request, response, file, mediaTypeOf(file)) : response.writeHead(404).end();
}

async function run(args: string[]): Promise<void> {
  const { values, model: given } = parse(args, { port: { type: 'string' } });
  const model = given && isFile(join(given, 'model.json')) ? join(given, 'model.json') : given;
  const chosenPort = values.port === undefined ? undefined : wholeNumber('port', values.port, 65_535);
  const files = model ? await modelFiles(model) : new Map<string, string>();
  const server = createServer((request, response) => {
    answer(request, response, files).catch(() =>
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
  const name = basename(model ?? '').replace(/[%?#\\]/g, encodeURIComponent);
  const fragment = model ? `#model=model/${encodeURIComponent(name)}` : '';
  console.log(`The playground is at http://${HOST}:${port}/${fragment}\nCtrl+C stops it.`);
}

export const serve: Command = { help: HELP, run };
