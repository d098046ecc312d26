// Translates RE2's syntax, which TensorFlow uses, to JavaScript's. What has no counterpart is refused.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';

const POSIX_CLASSES: Record<string, string> = {
  alnum: '0-9A-Za-z',
  alpha: 'A-Za-z',
  ascii: '\\0-\\x7f',
  blank: '\\t ',
  cntrl: '\\0-\\x1f\\x7f',
  digit: '0-9',
  graph: '!-~',
  lower: 'a-z',
  print: ' -~',
  punct: '!-\\/:-@\\[-`\\{-~',
  space: '\\t-\\r ',
  upper: 'A-Z',
  word: '\\w',
  xdigit: '0-9A-Fa-f',
};

/** RE2's white space is ASCII, without the vertical tab. */
const SETS: Record<string, string> = {
  d: '\\d',
  D: '\\D',
  w: '\\w',
  W: '\\W',
  s: '\\t\\n\\f\\r ',
  S: '\\0-\\x08\\v\\x0e-\\x1f!-\\u{10ffff}',
};

const CONTROLS: Record<string, number> = { a: 7, t: 9, n: 10, v: 11, f: 12, r: 13 };
const ANCHORS: Record<string, string> = { '\\A': '(?<![^])', '\\z': '(?![^])', '\\b': '\\b', '\\B': '\\B' };

const ESCAPE = String.raw`\\(?:[pPx]\{[^}]*\}|[pP].|x..|0[0-7]{0,2}|[1-7][0-7]{1,2}|.)`;
const MEMBER = String.raw`\[:\^?\w+:\]|${ESCAPE}|.`;
const MEMBERS = new RegExp(MEMBER, 'gsu');
const TOKENS = new RegExp(
  String.raw`\\Q.*?(?:\\E|$)|${ESCAPE}|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|\(\?(?:P?<\w+>|.)|\{\d+(?:,\d*)?\}|.`,
  'gsu',
);

function refuse(piece: string): never {
  throw new SyntaxError(`${piece} is not supported`);
}

const escaped = (code: number): string => `\\u{${code.toString(16)}}`;
const literal = (text: string): string =>
  Array.from(text, (char) => escaped(char.codePointAt(0) ?? 0)).join('');

/** What stands between brackets for a token that means several characters. Undefined if it means one. */
function setOf(token: string): string | undefined {
  if (token.startsWith('[:')) return POSIX_CLASSES[token.slice(2, -2)] ?? refuse(token);
  const [, letter, negated, name] = /^\\([pP])\{?(\^?)(\w+)/.exec(token) ?? [];
  if (!name) return token.startsWith('\\') ? SETS[token.slice(1)] : undefined;
  const isCategory = /^([CLMNPSZ][a-z]?|Any)$/.test(name);
  return `\\${(letter === 'P') === !negated ? 'P' : 'p'}{${isCategory ? '' : 'Script='}${name}}`;
}

function characterOf(token: string): string {
  if (!token.startsWith('\\')) return literal(token);
  const body = token.slice(1);
  if (/^x(\{[\da-f]+\}|[\da-f]{2})$/i.test(body)) return escaped(parseInt(body.replace(/[x{}]/g, ''), 16));
  if (/^(0|[0-7]{2,})$/.test(body)) return escaped(parseInt(body, 8));
  return /^[^a-z\d]$/i.test(body) ? literal(body) : escaped(CONTROLS[body] ?? refuse(token));
}

function classOf(token: string): string {
  const opening = token.startsWith('[^') ? '[^' : '[';
  const members = token.slice(opening.length, -1).match(MEMBERS) ?? refuse(token);
  let text = opening;
  for (let i = 0; i < members.length; i++) {
    const [first = '', dash, last] = members.slice(i, i + 3);
    const set = setOf(first);
    text += set ?? characterOf(first);
    if (set !== undefined || dash !== '-' || last === undefined) continue;
    text += `-${characterOf(last)}`;
    i += 2;
  }
  return `${text}]`;
}

function translate(token: string, flags: string): string {
  if (token === '.') return flags.includes('s') ? '[^]' : '[^\\n]';
  if (token === '^' && flags.includes('m')) return '(?<![^\\n])';
  if (token === '$' && flags.includes('m')) return '(?![^\\n])';
  if (/^([$^|()[*+?]|\(\?:|\{.+\})$/.test(token)) return token;
  if (token.startsWith('(?')) return token.endsWith('>') && token.length > 3 ? '(' : refuse(token);
  if (token.startsWith('[')) return classOf(token);
  if (token.startsWith('\\Q')) return literal(token.slice(2).replace(/\\E$/, ''));
  const set = setOf(token);
  return set ? `[${set}]` : (ANCHORS[token] ?? characterOf(token));
}

/** With `whole` it matches only a whole string, and otherwise each occurrence. */
export function compileRe2(pattern: string, whole: boolean): RegExp {
  const [prefix = '', flags = ''] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
  try {
    const tokens = pattern.slice(prefix.length).match(TOKENS) ?? [];
    const source = tokens.map((token) => translate(token, flags)).join('');
    const anywhere = new RegExp(source, flags.includes('i') ? 'giu' : 'gu');
    return whole ? new RegExp(`^(?:${source})$`, anywhere.flags.slice(1)) : anywhere;
  } catch (error) {
    const reason = (error as Error).message.split(': ').at(-1) ?? '';
    throw new InvalidArgumentError(
      `cannot use the pattern ${describe(pattern)}: ${reason}. Patterns have RE2's syntax, with no lookaround or backreferences, and flags such as (?i) only at the start`,
      { pythonClass: 'InvalidArgumentError' },
    );
  }
}

const expanded = (rewrite: string, groups: unknown[]): string =>
  rewrite.replace(/\\(.?)/gs, (escape, after: string) => {
    if (after === '\\') return after;
    if (/\d/.test(after) && Number(after) < groups.length) return (groups[Number(after)] ?? '') as string;
    throw new InvalidArgumentError(`the rewrite has ${escape}, which is no group of the pattern`);
  });

/** In `rewrite`, a backslash and a digit stand for a group. */
export function replaceMatches(text: string, pattern: RegExp, rewrite: string, all: boolean): string {
  let end = -1;
  // After the groups come the match's position and the whole text.
  return text.replace(pattern, (match, ...rest: unknown[]) => {
    const start = rest.at(-2) as number;
    // RE2 passes over an empty match that directly follows another match.
    if (end >= 0 && (!all || (!match && start === end))) return match;
    end = start + match.length;
    return rewrite.includes('\\') ? expanded(rewrite, [match, ...rest.slice(0, -2)]) : rewrite;
  });
}
