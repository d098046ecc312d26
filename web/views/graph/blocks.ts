// Finds the blocks of a deep model from its layers' names: `block_1_expand` to `block_1_project_BN` are `block_1`.

export interface Block {
  name: string;
  /** The positions of its first layer, and of the one after its last. */
  start: number;
  end: number;
}

const FEWEST_LAYERS = 3;
/** Up to the first word that ends in a number, as `block_1`, `conv2` and `block2a` do. `conv2d_7` only counts layers. */
const NUMBERED = /^.*?\d[a-z]?(?=[_.-](?!\d+$)|$)/;
const FIRST_WORD = /^.[^_.-]*/;

function blockOf(label: string, outer: string): string {
  if (!label.startsWith(outer)) return label;
  const rest = label.slice(outer.length);
  return outer + ((NUMBERED.exec(rest) ?? FIRST_WORD.exec(rest))?.[0] ?? '');
}

/** The whole words that all the labels start with. */
function commonStart([first = '', ...others]: string[]): string {
  let start = first;
  const begins = (label: string): boolean =>
    label.startsWith(start) && !/[a-z\d]/i.test(label.charAt(start.length));
  while (start && !others.every(begins)) start = start.replace(/[_.-]?[^_.-]*$/, '');
  return start;
}

/**
 * In order, and without overlap. A block takes in the layers between its own, such as unnamed activations, as long as
 * they are the fewer. `outer` is the name of the block that all the labels are in.
 */
export function blocksAmong(labels: readonly string[], outer = ''): Block[] {
  const places = new Map<string, number[]>();
  labels.forEach((label, i) => {
    const name = blockOf(label, outer);
    if (!places.get(name)?.push(i)) places.set(name, [i]);
  });
  const blocks: Block[] = [];
  for (const [name, own] of places) {
    const [start, end] = [own[0] as number, (own.at(-1) as number) + 1];
    const isCompact = own.length >= FEWEST_LAYERS && 2 * own.length > end - start;
    if (isCompact && start >= (blocks.at(-1)?.end ?? 0) && end - start < labels.length)
      blocks.push({ name: commonStart(own.map((i) => labels[i] as string)) || name, start, end });
  }
  return blocks;
}
