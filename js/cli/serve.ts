import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname, join, posix } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { FailedPreconditionError } from '../base/errors.js';
import type { ModelJson } from '../io/readers/tfjs.js';
import { loadModel, parse, UsageError, wholeNumber, type Command } from './command.js';

const DEFAULT_PORT = 6116;
const HOST = '127.0.0.1';
const SITE = fileURLToPath(new URL('site', import.meta.url));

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
  (await loadModel(model)).dispose();
  const bytes = await readFile(model);
  const isJson = /^\s*\{/.test(bytes.toString('utf8', 0, 1000));
  const groups = isJson ? (JSON.parse(new TextDecoder().decode(bytes)) as ModelJson).weightsManifest : [];
  const paths = [basename(model), ...(groups ?? []).flatMap((group) => group.paths)];
  return new Map(paths.map((path) => [posix.join('/model', path), join(dirname(model), path)]));
}

async function send(path: string, response: ServerResponse): Promise<void> {
  const { size } = await stat(path);
  response.writeHead(200, { 'Content-Type': 'application/octet-stream', 'Content-Length': size });
  await pipeline(createReadStream(path), response);
}

function decodedPath(url = '/'): string {
  try {
    return decodeURIComponent(url.replace(/\?.*/s, ''));
  } catch {
    return '';
  }
}

async function run(args: string[]): Promise<void> {
  const { values, model } = parse(args, { port: { type: 'string' } });
  const chosenPort = values.port === undefined ? undefined : wholeNumber('port', values.port, 65_535);
  const files = model ? await modelFiles(model) : new Map<string, string>();
  // Outside its dev mode sirv lists the folder once, so no request ever becomes a path.
  const site = sirv(SITE);
  const server = createServer((request, response) => {
    response.setHeader('Cache-Control', 'no-cache').setHeader('X-Content-Type-Options', 'nosniff');
    const file = files.get(decodedPath(request.url));
    // Another site can point a name of its own at this computer, and would then count as the same origin.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(request.headers.host ?? '')) response.writeHead(403).end();
    else if (request.method !== 'GET' && request.method !== 'HEAD') response.writeHead(405).end();
    else if (!file) site(request, response);
    else send(file, response).catch(() => (response.headersSent ? response : response.writeHead(404)).end());
  });
  const listen = (port: number) => once(server.listen(port, HOST), 'listening');
  await listen(chosenPort ?? DEFAULT_PORT).catch((error: unknown) => {
    if (chosenPort === undefined) return listen(0);
    throw new FailedPreconditionError(
      `cannot use port ${chosenPort} (${(error as Error).message}). Choose another, or leave --port out`,
    );
  });
  const { port } = server.address() as AddressInfo;
  const fragment = model ? `#model=model/${encodeURIComponent(basename(model))}` : '';
  console.log(`The playground is at http://${HOST}:${port}/${fragment}\nCtrl+C stops it.`);
}

export const serve: Command = { help: HELP, run };
