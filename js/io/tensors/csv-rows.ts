// Cuts text into rows and cells. It keeps no state, so a large file can be given a run of whole rows at a time.
import { isNumber } from './csv-numbers.js';
import { refuse } from './refuse.js';

/** How a file is written. */
export interface Dialect {
  delimiter: string;
  /** Whether spaces follow each delimiter, and so are no part of the cells. */
  isPadded: boolean;
  /** Is shown each line at which a row could start. */
  isComment: (line: string) => boolean;
  /** Whether a comment may follow a row of numbers, as in NumPy. */
  hasTrailingComments: boolean;
}

export interface Row {
  /** Counted from 1, as an editor does. */
  line: number;
  cells: string[];
}

/** A row before it is cut into cells. It has several lines if a quoted cell does. */
export interface RowText {
  line: number;
  text: string;
}

export const LINE_END = /\r\n?|\n/g;
const QUOTED = '"[^"]*"(?:"[^"]*")*';
const WORD = new RegExp(`${QUOTED}|[^ ]+`, 'g');

export const cellAt = (row: Row, column: number): string => row.cells[column]?.trim() ?? '';
export const placeOf = (row: Row, column: number): string => `line ${row.line}, column ${column + 1}`;

/** Finds quoted cells. A quote opens one only at the start of a line or after one of the delimiters. */
export function quotedCells(delimiters: string, isPadded = false): RegExp {
  const delimiter = `[${delimiters.replace(/[\\\]^-]/g, '\\$&')}]${isPadded ? ' *' : ''}`;
  return new RegExp(`(?=")(?<=^|[\\r\\n]|${delimiter})${QUOTED}`, 'g');
}

/** Leaves out empty lines and comments. Line ends may be mixed, and those within quotes stay as they are. */
export function* rowTexts(
  text: string,
  quoted: RegExp,
  isComment: Dialect['isComment'],
  firstLine = 1,
): Generator<RowText> {
  const oneLine = /[^\r\n]*/y;
  const quotedOrEnd = new RegExp(`${quoted.source}|[\\r\\n]|$`, 'g');
  const wholeRowAt = (start: number): string => {
    quotedOrEnd.lastIndex = start;
    let found;
    do found = quotedOrEnd.exec(text);
    while (found?.[0].startsWith('"'));
    return text.slice(start, found?.index);
  };
  for (let at = 0, line = firstLine; at < text.length; line++) {
    oneLine.lastIndex = at;
    let taken = oneLine.exec(text)?.[0] ?? '';
    if (taken && !isComment(taken)) {
      if (taken.includes('"')) taken = wholeRowAt(at);
      yield { line, text: taken };
      line += taken.match(LINE_END)?.length ?? 0;
    }
    at += taken.length;
    at += text.startsWith('\r\n', at) ? 2 : 1;
  }
}

/** A spreadsheet's errors, such as #DIV/0! and #N/A, are cells. */
export const startsLikeComment = (text: string): boolean => /^\s*#(?![A-Z/0]+[!?]|N\/?[ADV]\b)/.test(text);

/** A # may be part of a cell, as in 12#A or #f00. It starts a comment only after numbers, and beside a space. */
export function withoutComment(text: string): string {
  const at = text.indexOf('#');
  if (at < 0 || (text[at - 1] !== ' ' && text[at + 1] !== ' ')) return text;
  const before = text.slice(0, at).trimEnd();
  const cells = before.trimStart().split(/[\s,;|]+/);
  return cells.every(isNumber) && startsLikeComment(text.slice(at)) ? before : text;
}

const QUOTED_HERE = new RegExp(QUOTED, 'y');

/** Datasets cut rows synchronously, so this is part of the first download, which has no room for a library. */
export function cutCells({ line, text }: RowText, delimiter: string): string[] {
  if (!text.includes('"')) return text.split(delimiter);
  const cells: string[] = [];
  for (let start = 0; start <= text.length;) {
    QUOTED_HERE.lastIndex = start;
    const quoted = QUOTED_HERE.exec(text)?.[0] ?? '';
    const found = text.indexOf(delimiter, start + quoted.length);
    const end = found < 0 ? text.length : found;
    const rest = text.slice(start + quoted.length, end);
    if (quoted ? rest.trim() : rest.startsWith('"'))
      refuse(`line ${line}: a quote is not closed, or text follows it. Within quotes, write a quote twice`);
    cells.push(quoted ? quoted.slice(1, -1).replaceAll('""', '"') : rest);
    start = end + 1;
  }
  return cells;
}

/** The rows that are not blank. A quoted empty cell is there on purpose, so its row is not blank. */
export function parseRows(text: string, dialect: Dialect, firstLine = 1): Row[] {
  const { delimiter, isPadded, isComment, hasTrailingComments } = dialect;
  const quoted = quotedCells(delimiter, isPadded);
  const texts = [...rowTexts(text, quoted, isComment, firstLine)];
  const quotedOrSpaces = new RegExp(`${quoted.source}| +`, 'g');
  const tidied = texts.map((row) => {
    const kept = hasTrailingComments ? withoutComment(row.text) : row.text;
    if (delimiter === ' ') return (kept.match(WORD) ?? []).join(' ');
    if (!isPadded) return kept;
    return kept.replace(quotedOrSpaces, (found, at: number) =>
      found.startsWith(' ') && kept[at - 1] === delimiter ? '' : found,
    );
  });
  return texts.flatMap((row, i) => {
    const cells = cutCells({ line: row.line, text: tidied[i] ?? '' }, delimiter);
    return row.text.includes('"') || cells.some((cell) => cell.trim()) ? { line: row.line, cells } : [];
  });
}
