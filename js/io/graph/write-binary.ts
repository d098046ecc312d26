// Writes a GraphDef, or another message, in protobuf's binary format. It is part of the first download, which has no room for a library.
import { encodeText } from '../../engine/stage.js';
import {
  GRAPH_DEF,
  wireType,
  type Field,
  type GraphDef,
  type Int64,
  type Message,
  type Schema,
} from './graph-def.js';

export function writeBinary(
  message: GraphDef | Message,
  schema: Schema = GRAPH_DEF,
): Uint8Array<ArrayBuffer> {
  // The pieces are gathered last to first, so a message's length is known when its turn comes.
  const pieces: ArrayLike<number>[] = [];
  let size = 0;
  const prepend = (piece: ArrayLike<number>): void => {
    pieces.push(piece);
    size += piece.length;
  };
  const prependVarint = (value: Int64 | boolean): void => {
    const bytes: number[] = [];
    let rest = BigInt.asUintN(64, BigInt(value));
    for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
    prepend([...bytes, Number(rest)]);
  };
  const prependValue = (type: Field[1], value: unknown): void => {
    if (type === 'string') prepend(encodeText(value as string));
    else if (type === 'bytes') prepend(value as Uint8Array);
    else if (type === 'float' || type === 'double')
      prepend(new Uint8Array((type === 'float' ? Float32Array : Float64Array).of(value as number).buffer));
    else if (typeof type === 'string') prependVarint(value as Int64);
    else
      for (const [name, field] of Object.entries(type).reverse())
        prependField(field, (value as Message)[name]);
  };
  const prependField = ([number, type, plural]: Field, given: unknown): void => {
    if (given === undefined) return;
    const items =
      plural === 'map'
        ? Object.entries(given as Message).map(([key, value]) => ({ key, value }))
        : plural
          ? (given as unknown[])
          : [given];
    for (const item of items.toReversed()) {
      const end = size;
      prependValue(type, item);
      if (wireType(type) === 2) prependVarint(size - end);
      prependVarint(number * 8 + wireType(type));
    }
  };
  prependValue(schema, message);
  const bytes = new Uint8Array(size);
  for (const piece of pieces) bytes.set(piece, (size -= piece.length));
  return bytes;
}
