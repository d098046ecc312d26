// Writes a tensor bundle with one shard.
import { dtypeCode } from '../../base/dtypes.js';
import { encodeText } from '../../engine/stage.js';
import { maskedChecksum, wordsOf } from '../common/checksum.js';
import { joinFile } from '../common/sources.js';
import type { FileContent } from '../files/replace.js';
import { shapeProto } from '../graph/attr-values.js';
import { writeBinary } from '../graph/write-binary.js';
import type { Entry, Stored } from '../tensors/stored.js';
import {
  BUNDLE_ENTRY,
  BUNDLE_HEADER,
  CHECKSUM_FIELD,
  OBJECT_GRAPH,
  OBJECT_GRAPH_KEY,
  shardName,
  type TrackableObject,
} from './messages.js';
import { varints, writeTable, type Row } from './table.js';

const FIXED_32 = 5;

function encode({ raw }: Stored): { bytes: Uint8Array; checksum: number } {
  if (!Array.isArray(raw)) return { bytes: raw, checksum: maskedChecksum(raw) };
  const lengths = raw.map(({ length }) => length);
  const rest = joinFile([wordsOf([maskedChecksum(wordsOf(lengths))]), ...raw]);
  return { bytes: joinFile([varints(lengths), rest]), checksum: maskedChecksum(wordsOf(lengths), rest) };
}

/** The files' contents by their paths. */
export function bundleFiles(prefix: string, tensors: readonly Entry[]): [string, FileContent][] {
  const rows: Row[] = [['', writeBinary({ numShards: 1, version: { producer: 1 } }, BUNDLE_HEADER)]];
  let offset = 0;
  const data = tensors.map(([name, stored]) => {
    const { bytes, checksum } = encode(stored);
    const entry = {
      dtype: dtypeCode(stored.dtype),
      shape: shapeProto(stored.shape),
      offset,
      size: bytes.length,
    };
    const fields = [
      writeBinary(entry, BUNDLE_ENTRY),
      Uint8Array.of(CHECKSUM_FIELD * 8 + FIXED_32),
      wordsOf([checksum]),
    ];
    rows.push([String.fromCharCode(...encodeText(name)), joinFile(fields)]);
    offset += bytes.length;
    return bytes;
  });
  return [
    [shardName(prefix, 0, 1), data],
    [`${prefix}.index`, writeTable(rows)],
  ];
}

export const objectGraphEntry = (nodes: TrackableObject[]): Entry => [
  OBJECT_GRAPH_KEY,
  { dtype: 'string', shape: [], raw: [writeBinary({ nodes }, OBJECT_GRAPH)] },
];
