// Prints nested lists as TensorFlow prints a RaggedTensor: axes along which all lists are equally
// long are laid out as NumPy lays out an array, and each list below them is one of its elements.
import { NDArray, type NestedList } from '../../tensor/ndarray.js';

const LINE_WIDTH = 75;
const MOST_SHOWN = 1000;
const EDGE_ITEMS = 3;

const lastLineLength = (text: string): number => text.length - text.lastIndexOf('\n') - 1;

const quoted = (element: NestedList): string =>
  new NDArray('string', [1], [String(element)]).toString().slice(1, -1);

/** Words in a row, wrapped at `width`. A word of several lines starts a line, and is padded to a rectangle. */
function wrapped(words: string[], indent: string, width: number): string {
  let text = indent;
  words.forEach((word, i) => {
    const lines = word.split('\n');
    const wordWidth = Math.max(...lines.map((line) => line.length));
    const used = lastLineLength(text);
    if (used > indent.length && used + wordWidth > width) text = `${text.trimEnd()}\n${indent}`;
    const padding = ' '.repeat(wordWidth - lastLineLength(word));
    text +=
      lines.join(`\n${' '.repeat(lastLineLength(text))}`) + padding + (i < words.length - 1 ? ', ' : '');
  });
  return text.slice(indent.length);
}

export function raggedText(rows: NestedList[], scalarText = quoted): string {
  let rank = 1;
  let elements = rows;
  const isLikeFirst = (item: NestedList): boolean =>
    Array.isArray(item) && item.length === (elements[0] as NestedList[]).length;
  for (; elements.length && elements.every(isLikeFirst); rank++) elements = elements.flat();
  if (!elements.length) return JSON.stringify(rows).replaceAll(',', ', ');

  const layout = (list: NestedList[], depth: number): string => {
    const textOf = (item: NestedList): string =>
      depth < rank
        ? layout(item as NestedList[], depth + 1)
        : Array.isArray(item)
          ? raggedText(item, scalarText)
          : scalarText(item);
    const isCut = elements.length > MOST_SHOWN && list.length > 2 * EDGE_ITEMS;
    const words = isCut
      ? [...list.slice(0, EDGE_ITEMS).map(textOf), '...', ...list.slice(-EDGE_ITEMS).map(textOf)]
      : list.map(textOf);
    const indent = ' '.repeat(depth);
    return `[${depth < rank ? words.join(`,${'\n'.repeat(rank - depth)}${indent}`) : wrapped(words, indent, LINE_WIDTH - depth)}]`;
  };
  return layout(rows, 1);
}
