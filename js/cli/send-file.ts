// Answers a request with a file, a range of it, or the news that the browser's copy is still good.
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { lookup } from 'mrmime';
import parseRange from 'range-parser';

const UNSATISFIABLE = -1;

/** A tag is exact, so the date counts only without one. */
function isUnchanged({ headers }: IncomingMessage, tag: string, modified: string): boolean {
  const tags = headers['if-none-match']?.split(',').map((given) => given.trim().replace(/^W\//, ''));
  if (tags) return tags.includes(tag) || tags.includes('*');
  return Date.parse(headers['if-modified-since'] ?? '') >= Date.parse(modified);
}

/** HTTP lets a server send the whole file instead, which is the answer to anything but one range of bytes. */
function rangeOf({ headers }: IncomingMessage, size: number, tag: string) {
  if (!headers.range?.startsWith('bytes=') || (headers['if-range'] ?? tag) !== tag) return undefined;
  const ranges = parseRange(size, headers.range, { combine: true });
  if (ranges === UNSATISFIABLE) return UNSATISFIABLE;
  return typeof ranges === 'object' && ranges.length === 1 ? ranges[0] : undefined;
}

export function mediaTypeOf(path: string): string | undefined {
  const type = lookup(path);
  return type?.startsWith('text/') ? `${type};charset=utf-8` : type;
}

export async function sendFile(
  request: IncomingMessage,
  response: ServerResponse,
  path: string,
  type = 'application/octet-stream',
): Promise<void> {
  const { size, mtime, mtimeMs } = await stat(path);
  const [tag, modified] = [`"${size}-${mtimeMs}"`, mtime.toUTCString()];
  const about = { ETag: tag, 'Last-Modified': modified, 'Accept-Ranges': 'bytes' };
  const range = rangeOf(request, size, tag);
  if (isUnchanged(request, tag, modified)) {
    response.writeHead(304, about).end();
  } else if (range === UNSATISFIABLE) {
    response.writeHead(416, { 'Content-Range': `bytes */${size}` }).end();
  } else {
    response.writeHead(range ? 206 : 200, {
      ...about,
      'Content-Type': type,
      'Content-Length': range ? range.end - range.start + 1 : size,
      ...(range && { 'Content-Range': `bytes ${range.start}-${range.end}/${size}` }),
    });
    if (request.method === 'HEAD') response.end();
    else await pipeline(createReadStream(path, range), response);
  }
}
