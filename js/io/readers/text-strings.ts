// The escapes in a quoted string of protobuf's text format.
import { InvalidArgumentError } from '../../base/errors.js';
import { encodeText } from '../../engine/stage.js';

const BACKSLASH = 92;
const LETTERS = new Map(
  Object.entries({ a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13, '"': 34, "'": 39, '?': 63, '\\': 92 }),
);
/** As in JSON, a character may be written as a pair of surrogates. */
const SURROGATES = /^u([dD][89abAB][\da-fA-F]{2})\\u([dD][c-fC-F][\da-fA-F]{2})/;
const HEXADECIMAL = /^([xX][\da-fA-F]{1,2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})/;
const LONGEST_ESCAPE = 11;

const isOctalDigit = (byte = 0): boolean => byte >> 3 === 6;
const isCharacter = (code: number): boolean => code < 0xd800 || (code > 0xdfff && code <= 0x10ffff);

function refuseEscape(escape: string): never {
  throw new InvalidArgumentError(`'\\${escape}' is not a valid escape. For a backslash, write two`);
}

/** The bytes for the \x, \u or \U escape at the start of `text`, and how long it is. */
function hexadecimalEscape(text: string): [bytes: Iterable<number>, length: number] {
  const pair = SURROGATES.exec(text);
  if (pair)
    return [
      encodeText(String.fromCharCode(...pair.slice(1).map((hex) => parseInt(hex, 16)))),
      pair[0].length,
    ];
  const escape = HEXADECIMAL.exec(text)?.[0] ?? refuseEscape(text.charAt(0));
  const code = parseInt(escape.slice(1), 16);
  if (!isCharacter(code)) refuseEscape(escape);
  return [/^x/i.test(escape) ? [code] : encodeText(String.fromCodePoint(code)), escape.length];
}

/** Writes the bytes that `source` stands for into `target` from `length` on, and gives the new length. */
function unescapeInto(target: Uint8Array, length: number, source: Uint8Array): number {
  for (let at = 0; at < source.length;) {
    const byte = source[at++] as number;
    if (byte !== BACKSLASH) {
      target[length++] = byte;
    } else if (isOctalDigit(source[at])) {
      let code = 0;
      for (const end = at + 3; at < end && isOctalDigit(source[at]); at++)
        code = code * 8 + ((source[at] as number) & 7);
      target[length++] = code < 256 ? code : refuseEscape(code.toString(8));
    } else {
      const code = LETTERS.get(String.fromCharCode(source[at] ?? 0));
      const [bytes, taken] = code
        ? [[code], 1]
        : hexadecimalEscape(String.fromCharCode(...source.subarray(at, at + LONGEST_ESCAPE)));
      for (const part of bytes) target[length++] = part;
      at += taken;
    }
  }
  return length;
}

/** The bytes of adjacent strings. Each is unescaped alone, since an escape ends at its string's quote. */
export function unescapeStrings(literals: readonly string[]): Uint8Array {
  const sources = literals.map((literal) => encodeText(literal));
  // No escape is shorter than what it stands for.
  const bytes = new Uint8Array(sources.reduce((sum, source) => sum + source.length, 0));
  return bytes.subarray(
    0,
    sources.reduce((length, source) => unescapeInto(bytes, length, source), 0),
  );
}
