// Draws a table in box characters, laid out as Keras's summaries are.

export interface Column {
  title: string;
  align: 'left' | 'right' | 'center';
  /** Where it ends, as a fraction of the table's width. */
  end: number;
}

/** Python's rounding, in which a half goes to the even neighbour. */
function roundToEven(value: number): number {
  return value % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

/** The room for text in each column: its share of the width, less an equal part of the borders and padding. */
export function textWidths(columns: readonly Column[], width: number): number[] {
  const ends = columns.map(({ end }) => Math.trunc(end * width));
  let excess = (ends.at(-1) ?? 0) + 3 * columns.length + 1 - width;
  return ends.map((end, i) => {
    const cut = roundToEven(excess / (columns.length - i));
    excess -= cut;
    return end - (ends[i - 1] ?? 0) - cut;
  });
}

/** Breaks at spaces, and cuts a word that is too long for a line. */
function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.match(/\s*\S+\s*/g) ?? []) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.trimEnd().length <= width)
      lines[lines.length - 1] = last + word;
    else lines.push(word);
  }
  return lines
    .map((line) => line.trimEnd())
    .map((line) => (line.length > width ? `${line.slice(0, width - 1)}…` : line));
}

function aligned(text: string, width: number, align: Column['align'] | undefined): string {
  if (align === 'right') return text.padStart(width);
  return (align === 'center' ? text.padStart((width + text.length) >> 1) : text).padEnd(width);
}

export function drawTable(
  columns: readonly Column[],
  widths: readonly number[],
  rows: readonly string[][],
): string[] {
  const rule = ([left, line = '', cross, right]: string): string =>
    `${left}${widths.map((width) => line.repeat(width + 2)).join(cross)}${right}`;
  function draw(cells: readonly string[], isHeader: boolean): string[] {
    const bar = isHeader ? '┃' : '│';
    const wrapped = widths.map((width, i) => wrap(cells[i] ?? '', width));
    const height = Math.max(...wrapped.map(({ length }) => length));
    return Array.from({ length: height }, (_, row) => {
      // A header's text sits at the bottom.
      const texts = wrapped.map((lines) => lines[isHeader ? row - height + lines.length : row] ?? '');
      return `${bar} ${texts.map((text, i) => aligned(text, widths[i] ?? 0, columns[i]?.align)).join(` ${bar} `)} ${bar}`;
    });
  }
  return [
    rule('┏━┳┓'),
    ...draw(
      columns.map(({ title }) => title),
      true,
    ),
    rule('┡━╇┩'),
    ...rows.flatMap((cells, i) => [...(i ? [rule('├─┼┤')] : []), ...draw(cells, false)]),
    rule('└─┴┘'),
  ];
}
