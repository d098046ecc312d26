// Version 1's readers, which take the names of files from a queue and give their records one at a time.
import { linesOf } from '../../data/text-lines.js';
import { stringOf, textsOf } from '../../data/stored.js';
import { encodeText } from '../../engine/stage.js';
import { hostCall } from '../../io/common/host-call.js';
import type { Stored } from '../../io/common/snapshot.js';
import { readBytes } from '../../io/files/files.js';
import { isQuiet } from '../../runtime/host.js';
import { CallSignature, keywordMethods } from '../../tensor/keywords.js';
import { withFields } from '../../base/nest.js';
import { refuseToShow, type QueueBase } from './queues.js';
import { FRAME_BYTES, recordsOf } from './record-files.js';

type Keyed = [key: string, record: Uint8Array];

const SCALAR = { dtype: 'string', shape: [] } as const;

class ReaderBase {
  readonly #open: (path: string) => Iterable<Keyed>;
  #records: Iterator<Keyed> = [].values();

  constructor(open: (path: string) => Iterable<Keyed>) {
    this.#open = open;
  }

  /** The next record's key and value. */
  read(queue: QueueBase, name?: string) {
    const next = (): Stored[] => {
      if (isQuiet) refuseToShow();
      for (;;) {
        const step = this.#records.next();
        if (!step.done) return [stringOf(encodeText(step.value[0])), stringOf(step.value[1])];
        const [path = ''] = textsOf(queue.take(1)[0]?.[0] as Stored);
        this.#records = this.#open(path)[Symbol.iterator]();
      }
    };
    return withFields(hostCall([], [SCALAR, SCALAR], next, name ?? 'ReaderReadV2'), 'key', 'value');
  }
}

keywordMethods(ReaderBase, 'read(queue, name?)');

const TEXT = new CallSignature('TextLineReader(skipHeaderLines?, name?)');
const WHOLE = new CallSignature('WholeFileReader(name?)');
const RECORDS = new CallSignature('TFRecordReader(name?, options?)');

export class TextLineReader extends ReaderBase {
  constructor(...args: unknown[]) {
    const [skipped = 0] = TEXT.bind(args) as [number?];
    super(function* (path) {
      let number = 0;
      for (const [line] of linesOf(path))
        if (++number > skipped) yield [`${path}:${number}`, (line as Stored).raw[0] as Uint8Array];
    });
  }
}

export class WholeFileReader extends ReaderBase {
  constructor(...args: unknown[]) {
    WHOLE.bind(args);
    super((path) => [[path, readBytes(path)]]);
  }
}

export class TFRecordReader extends ReaderBase {
  constructor(...args: unknown[]) {
    const [, compressionType] = RECORDS.bind(args) as [string?, string?];
    super(function* (path) {
      let offset = 0;
      for (const record of recordsOf(path, compressionType)) {
        yield [`${path}:${offset}`, record];
        offset += record.length + FRAME_BYTES;
      }
    });
  }
}
