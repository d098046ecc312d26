// Cuts a file's text into rows and cells, and finds the separator.
import Papa from 'papaparse';
import { isDatum } from './csv-numbers.js';
import { refuse } from './stored.js';

export interface Row {
  /** Counted from 1, as an editor does. */
  line: number;
  cells: string[];
}

/** The comma comes late because it is also a decimal mark, and the space last because it follows other separators. */
const DELIMITERS = ['\t', ';', '|', ',', ' '];
const SAMPLE_ROWS = 200;

/** The rows that are not blank. */
export function parseRows(text: string, delimiter: string, firstLine: number, preview = 0): Row[] {
  const rows: Row[] = [];
  let [line, cursor] = [firstLine, 0];
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step({ data, errors, meta }, parser) {
      if (errors.length && !preview)
        refuse(`line ${line}: a quote is not closed, or text follows it. Within quotes, write a quote twice`);
      const cells = delimiter === ' ' ? data.filter(Boolean) : data;
      if (cells.some((cell) => cell.trim())) rows.push({ line, cells });
      for (; cursor < meta.cursor; cursor++) if (text[cursor] === '\n') line++;
      if (preview && rows.length >= preview) parser.abort();
    },
  });
  return rows;
}

/** The first separator that splits most rows of data. Undefined if none does, as in a single column. */
export function findDelimiter(text: string, ofText: boolean): string | undefined {
  return DELIMITERS.find((delimiter) => {
    if (ofText && delimiter === ' ') return false;
    const rows = parseRows(text, delimiter, 1, SAMPLE_ROWS);
    const data = ofText ? rows : rows.filter(({ cells }) => cells.some((cell) => isDatum(cell.trim())));
    // A lone 1,5 among single cells may be a ragged row, so it must not pass as one number unasked.
    const isSplit = ({ cells }: Row) => cells.length > 1 && cells.every(isDatum);
    if (delimiter === ',' && data.some(isSplit)) return true;
    return 2 * data.filter(({ cells }) => cells.length > 1).length > data.length;
  });
}
