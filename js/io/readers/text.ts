// A GraphDef, or another message, in protobuf's text format: a .pbtxt file.
import { blamed } from '../../base/blame.js';
import { decodeText } from '../../engine/engine.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { GRAPH_DEF, MAX_NESTING, type Field, type Message, type Schema } from '../graph/graph-def.js';
import { fieldNamed, parseScalar, store } from './fields.js';
import { unescapeStrings } from './text-strings.js';

const CLOSERS: Record<string, string> = { '{': '}', '<': '>' };
/** What a GraphDef may hold at its top that says nothing about the computation. */
const SKIPPED_AT_TOP = ['version', 'debug_info'];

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

  /** Without a type, the value is skipped. */
  #value(name: string, type: Field[1] | undefined, depth: number): unknown {
    const closer = this.#token.length === 1 && CLOSERS[this.#token];
    if (closer) {
      this.#take();
      const message = this.#fields(typeof type === 'object' ? type : {}, closer, depth + 1);
      this.#take();
      return typeof type === 'object' ? message : undefined;
    }
    if (typeof type === 'object') this.#refuse(`'{' after '${name}'`);
    const literals: string[] = [];
    while (isQuoted(this.#token)) literals.push(this.#take().slice(1));
    if (type === 'string' || type === 'bytes') {
      if (!literals.length) this.#refuse(`a quoted string for '${name}'`);
      const bytes = unescapeStrings(literals);
      return type === 'bytes' ? bytes : decodeText(bytes);
    }
    if (!literals.length && !/^[\w.+-]/.test(this.#token)) this.#refuse(`a value for '${name}'`);
    const word = literals.length ? literals.join('') : this.#take();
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

  read(schema: Schema): Message {
    this.#take();
    return this.#fields(schema, '', 0);
  }
}

export function readText(text: string, schema = GRAPH_DEF): Message {
  const reader = new TextReader(text);
  try {
    return reader.read(schema);
  } catch (error) {
    throw blamed(`line ${reader.line}`, error);
  }
}
