// Finds a file's delimiter and comments from its first rows.
import { isDatum, isNumber } from './csv-numbers.js';
import { quotedCells, rowTexts, startsLikeComment, withoutComment, type Dialect } from './csv-rows.js';
import { refuse } from './refuse.js';

const DELIMITERS = ['\t', ';', '|', ','];
const QUOTED_CELLS = quotedCells(`${DELIMITERS.join('')} `);
/** Stands for the delimiter of a file that has one column. */
export const NO_DELIMITER = '\x1f';
const SAMPLE_ROWS = 200;

/** A table copied from a document may come with Markdown's fences. */
const isFence = (line: string): boolean => /^```\w*$/.test(line);

/** What is within quotes says nothing about the delimiter. */
const masked = (text: string): string => text.replace(QUOTED_CELLS, (cell) => cell.replace(/["\s;|,]/g, ''));

function sampleOf(text: string, isComment: Dialect['isComment']): string[] {
  const sample: string[] = [];
  for (const row of rowTexts(text, QUOTED_CELLS, isComment)) {
    if (/[^\s;|,]/.test(row.text) && sample.push(masked(row.text)) === SAMPLE_ROWS) break;
  }
  return sample;
}

/** The sample as one delimiter cuts it. */
interface Cut {
  delimiter: string;
  /** The rows that have a number, or all if none has. */
  data: string[][];
  hasNumbers: boolean;
  /** The row that may be the header: the one above the numbers, or else the first. */
  above: string[];
}

const cellsOf = (text: string, delimiter: string): string[] =>
  delimiter === ' ' ? text.trim().split(/ +/) : text.split(delimiter).map((cell) => cell.trimEnd());

function cutSample(sample: string[], delimiter: string, isText: boolean): Cut {
  const rows = sample.map((text) => cellsOf(text, delimiter));
  const numeric = isText ? [] : rows.filter((cells) => cells.some((cell) => isDatum(cell.trim())));
  const [first] = numeric;
  const above = rows[first ? rows.indexOf(first) - 1 : 0] ?? [];
  return { delimiter, data: first ? numeric : rows, hasNumbers: !!first, above };
}

const holdsForMost = ({ data }: Cut, test: (cells: string[]) => boolean): boolean =>
  2 * data.filter(test).length > data.length;

function splitsRows(cut: Cut): boolean {
  // A lone 1,5 among single cells may be a ragged row, so it must not pass as one number unasked.
  const isSplit = (cells: string[]) => cells.length > 1 && cells.every(isDatum);
  if (cut.delimiter === ',' && cut.hasNumbers && cut.data.some(isSplit)) return true;
  return holdsForMost(cut, (cells) => cells.length > 1);
}

/** A title has commas too, but with a space after them that the data lacks. */
function fitsHeader(cut: Cut): boolean {
  const isSpaced = (cells: string[]) => cells.slice(1).some((cell) => cell.startsWith(' '));
  const { above } = cut;
  return (
    above.length > 1 &&
    holdsForMost(cut, (cells) => cells.length === above.length && (isSpaced(cells) || !isSpaced(above)))
  );
}

/** One point if the rows are equally long, and one if no cell looks as if a rival should have cut it. */
function scoreOf({ delimiter, data }: Cut, rivals: Cut[]): number {
  const isUncut = (cell: string) =>
    !isNumber(cell) && rivals.some((rival) => cell.replaceAll(', ', '').includes(rival.delimiter));
  const isEven = data.every((cells) => cells.length === data[0]?.length);
  // Nobody types a tab into a cell, so tabs delimit whatever else is there.
  const isClean = delimiter === '\t' || !data.some((cells) => cells.some((cell) => isUncut(cell.trim())));
  return Number(isEven) + Number(isClean);
}

function findDelimiter(sample: string[], isText: boolean): string {
  const cuts = DELIMITERS.map((delimiter) => cutSample(sample, delimiter, isText)).filter(splitsRows);
  // Spaces also follow other delimiters and stand in text, so they compete only if they leave plain numbers.
  const spaced = cutSample(sample, ' ', isText);
  const isPlain = (cells: string[]) => cells.every((cell) => isNumber(cell) && !cell.endsWith(','));
  if (spaced.hasNumbers && splitsRows(spaced) && (!cuts.length || spaced.data.every(isPlain)))
    cuts.push(spaced);
  if (cuts.length < 2) return cuts[0]?.delimiter ?? NO_DELIMITER;

  const headed = cuts.filter(fitsHeader);
  const left = headed.length ? headed : cuts;
  const scores = left.map((cut) =>
    scoreOf(
      cut,
      left.filter((rival) => rival !== cut),
    ),
  );
  const best = left.filter((_, i) => scores[i] === Math.max(...scores)).map((cut) => cut.delimiter);
  return best.length === 1 ? (best[0] as string) : refuseDelimiters(best);
}

export function refuseDelimiters(candidates: string[]): never {
  const names = candidates.map((delimiter) => (delimiter === '\t' ? 'a tab' : `'${delimiter}'`));
  refuse(
    `the cells may be separated by ${names.join(' or by ')}`,
    (option) => `Set ${option('delimiter')} to the one that is meant`,
  );
}

/** `text` is the file, or its start. If `isText` every cell is a string, so nothing is a comment. */
export function findDialect(text: string, isText: boolean, given?: string): Dialect {
  if (isText) {
    const isComment = () => false;
    const delimiter = given ?? findDelimiter(sampleOf(text, isComment), true);
    return { delimiter, isPadded: false, isComment, hasTrailingComments: false };
  }
  const plain = sampleOf(text, (line) => isFence(line) || startsLikeComment(line));
  const hasData = plain.some((row) => row.split(/[\s;|,]/).some(isDatum));
  // If every row starts with a #, those are cells: colours, perhaps.
  const sample = hasData
    ? plain.map(withoutComment)
    : sampleOf(text, (line) => isFence(line) || /^\s*#+(\s|$)/.test(line));
  const delimiter = given ?? findDelimiter(sample, false);
  const cut = cutSample(sample, delimiter, false);
  const startsWithText = holdsForMost(cut, ([first = '']) => first !== '' && !isDatum(first.trim()));
  // Text may start with a #, so there a line with a row's count of cells is a row.
  const isRow = (line: string) => {
    const { length } = cellsOf(masked(line), delimiter);
    return startsWithText && cut.data[0]?.length === length;
  };
  const later = cut.data.flatMap((cells) => cells.slice(1)).filter(Boolean);
  return {
    delimiter,
    isPadded: later.length > 0 && later.every((cell) => cell.startsWith(' ')),
    isComment: (line) => isFence(line) || (startsLikeComment(line) && !isRow(line)),
    hasTrailingComments: true,
  };
}
