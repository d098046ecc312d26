// A GraphDef in protobuf's text format: a .pbtxt file.
import { blamed } from '../../base/blame.js';
import { decodeText } from '../../engine/engine.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { encodeText } from '../../engine/stage.js';
import {
  GRAPH_DEF,
  MAX_NESTING,
  type Field,
  type GraphDef,
  type Message,
  type Schema,
} from '../graph/graph-def.js';
import { fieldNamed, parseScalar, store } from './fields.js';

const ESCAPES: Record<string, number> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };
const CLOSERS: Record<string, string> = { '{': '}', '<': '>' };
/** What a GraphDef may hold at its top that says nothing about the computation. */
const SKIPPED_AT_TOP = ['version', 'debug_info'];
const BACKSLASH = 92;

function unescape(literal: string): Uint8Array {
  // Each escape is ASCII and at least as long as what it stands for, so the bytes are rewritten in place.
  const bytes = encodeText(literal);
  let length = 0;
  for (let at = 0; at < bytes.length;) {
    const byte = bytes[at++] as number;
    if (byte !== BACKSLASH) {
      bytes[length++] = byte;
      continue;
    }
    let [octal, digits] = [0, 0];
    for (; digits < 3 && (bytes[at] ?? 0) >> 3 === 6; digits++)
      octal = octal * 8 + ((bytes[at++] as number) & 7);
    const letter = String.fromCharCode(bytes[at] ?? 0);
    const hex =
      !digits && 'xuU'.includes(letter)
        ? /^(x[\da-fA-F]{1,2}|u[\da-fA-F]{4}|U000[\da-fA-F]{5})/.exec(
            decodeText(bytes.subarray(at, at + 9)),
          )?.[0]
        : undefined;
    const code = hex
      ? parseInt(hex.slice(1), 16)
      : digits
        ? octal
        : (ESCAPES[letter] ?? letter.charCodeAt(0));
    at += hex?.length ?? Number(!digits);
    if (hex && letter !== 'x')
      for (const part of encodeText(String.fromCodePoint(code))) bytes[length++] = part;
    else bytes[length++] = code;
  }
  return bytes.subarray(0, length);
}

const isQuoted = (token: string): boolean => token.startsWith('"') || token.startsWith("'");

class TextReader {
  /** The next word, sign or quoted string; empty at the end. */
  #token = '';
  readonly #pattern = /[\w.+-]+|#[^\r\n]*|\S/g;

  constructor(private readonly text: string) {}

  get line(): number {
    return this.text.slice(0, this.#pattern.lastIndex || undefined).split(/\r\n?|\n/).length;
  }

  #take(): string {
    const taken = this.#token;
    const { text } = this;
    const pattern = this.#pattern;
    do this.#token = pattern.exec(text)?.[0] ?? '';
    while (this.#token.startsWith('#'));
    if (isQuoted(this.#token)) {
      // A regular expression would run out of stack on megabytes of escaped weights.
      let end = pattern.lastIndex;
      while (text[end] !== this.#token) {
        if (end >= text.length) this.#refuse('a closing quote', '');
        if (text[end] === '\n') throw new InvalidArgumentError('a string has no closing quote');
        end += text[end] === '\\' ? 2 : 1;
      }
      this.#token = text.slice(pattern.lastIndex - 1, end);
      pattern.lastIndex = end + 1;
    }
    return taken;
  }

  #takeIf(token: string): boolean {
    return this.#token === token && !!this.#take();
  }

  #refuse(wanted: string, found = this.#token): never {
    throw new InvalidArgumentError(
      found
        ? `expected ${wanted} but found '${found.slice(0, 40)}'`
        : `the text ends where ${wanted} should be, so the file is truncated`,
    );
  }

  /** Without a type, the value is only passed over. */
  #value(name: string, type: Field[1] | undefined, depth: number): unknown {
    const closer = this.#token.length === 1 && CLOSERS[this.#token];
    if (closer) {
      this.#take();
      const message = this.#fields(typeof type === 'object' ? type : {}, closer, depth + 1);
      this.#take();
      return typeof type === 'object' ? message : undefined;
    }
    if (typeof type === 'object') this.#refuse(`'{' after '${name}'`);
    let literal: string | undefined;
    while (isQuoted(this.#token)) literal = (literal ?? '') + this.#take().slice(1);
    if (type === 'string' || type === 'bytes') {
      if (literal === undefined) this.#refuse(`a quoted string for '${name}'`);
      return type === 'bytes' ? unescape(literal) : decodeText(unescape(literal));
    }
    if (literal === undefined && !/^[\w.+-]/.test(this.#token)) this.#refuse(`a value for '${name}'`);
    const word = literal ?? this.#take();
    return type && parseScalar(type, name, word);
  }

  #fields(schema: Schema, closer: string, depth: number): Message {
    if (depth > MAX_NESTING) throw new InvalidArgumentError('the messages are nested too deeply');
    const message: Message = {};
    while (this.#token !== closer) {
      if (!/^[a-z]/i.test(this.#token)) this.#refuse(closer ? `a field or '${closer}'` : 'a field');
      const [name, field] = fieldNamed(schema, this.#token) ?? [this.#token];
      if (!field && !depth && !SKIPPED_AT_TOP.includes(name)) this.#refuse("'node', as a GraphDef has,");
      // Unknown fields are those of other versions, but a known one in capitals is a slip that would lose data.
      if (!field && fieldNamed(schema, name.toLowerCase())) this.#refuse(`'${name.toLowerCase()}'`);
      this.#take();
      this.#takeIf(':');
      const isList = this.#takeIf('[');
      while (!isList || !this.#takeIf(']')) {
        const value = this.#value(name, field?.[1], depth);
        if (field && value !== undefined) store(message, name, field, value);
        if (!this.#takeIf(',')) this.#takeIf(';');
        if (!isList) break;
      }
      if (isList && !this.#takeIf(',')) this.#takeIf(';');
    }
    return message;
  }

  read(): GraphDef {
    this.#take();
    return this.#fields(GRAPH_DEF, '', 0);
  }
}

export function readText(text: string): GraphDef {
  const reader = new TextReader(text);
  try {
    return reader.read();
  } catch (error) {
    throw blamed(`line ${reader.line}`, error);
  }
}
