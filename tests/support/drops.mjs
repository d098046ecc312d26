// Files that a visitor drops on the playground, and those that they download from it.
import { deflateSync } from 'node:zlib';
import crc32 from 'crc-32';
import * as tf from 'tensorscope';

/** `files` are pairs of a name and its content. */
export function drop(target, files) {
  return target.evaluate(
    (element, contents) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of contents) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      element.dispatchEvent(
        new DragEvent('drop', { dataTransfer, bubbles: true, composed: true, cancelable: true }),
      );
    },
    files.map(([name, content]) => [name, [...Buffer.from(content)]]),
  );
}

/** Opens the playground, and drops a model's files on it. */
export async function visitWith(site, t, files) {
  const bench = await site.visit(t, '#scratch');
  await bench.ended();
  await drop(bench.editor, files);
  await bench.shows('.cm-line', 'loadModel');
  await bench.ended();
  return {
    ...bench,
    body: bench.page.locator('body'),
    fed: (text) => bench.page.getByPlaceholder(text).waitFor(),
  };
}

export async function downloaded(bench, label) {
  const [download] = await Promise.all([bench.page.waitForEvent('download'), bench.button(label).click()]);
  return { name: download.suggestedFilename(), path: await download.path() };
}

/** A `.pb` of the graph that `build` makes. */
export function frozen(build) {
  const graph = new tf.Graph();
  graph.asDefault(build);
  return tf.io.encodeGraph(graph);
}

export function bigEndian(...numbers) {
  const bytes = Buffer.alloc(4 * numbers.length);
  numbers.forEach((number, i) => bytes.writeInt32BE(number, 4 * i));
  return bytes;
}

/** `colourAt(y, x)` gives red, green and blue. `chunks` are more of them, by type. */
export function png(height, width, colourAt, chunks = {}) {
  const chunk = ([type, data]) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([bigEndian(data.length), body, bigEndian(crc32.buf(body))]);
  };
  const row = (y) => [0, ...Array.from({ length: width }, (_, x) => colourAt(y, x)).flat()];
  const all = {
    IHDR: Buffer.concat([bigEndian(width, height), Buffer.of(8, 2, 0, 0, 0)]),
    ...chunks,
    IDAT: deflateSync(Buffer.from(Array.from({ length: height }, (_, y) => row(y)).flat())),
    IEND: Buffer.of(),
  };
  return Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), ...Object.entries(all).map(chunk)]);
}

/** Drops files or folders from the disk as the system does. Only so does a page get a folder's entries. */
export async function dropFromDisk(page, ...files) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await browser.send('Input.dispatchDragEvent', { type, x: 400, y: 20, data });
}
