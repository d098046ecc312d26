// A Jupyter notebook as one program, with `# %%` before each cell.
interface Cell {
  cell_type: string;
  source?: string | string[];
}

/** Magics and shell commands, which only Jupyter can run. A line that goes on with `% x` or `!=` is neither. */
const NOT_PYTHON = /^( *)((?:%%?[a-z]|![^=\n])(?:.*\\\n)*.*)/;
/** Comments and strings are matched only to be passed over, since a line of a string may look like a command. */
const TEXT = /#.*|(?<long>"""|''')(?:\\[^]|[^\\])*?\k<long>|(?<short>["'])(?:\\[^]|[^\\\n])*?\k<short>/;
const PARTS = new RegExp(`${NOT_PYTHON.source}|${TEXT.source}`, 'gm');

const commented = (text: string): string => text.replace(/^/gm, '# ');

const withoutCommands = (code: string): string =>
  code.replace(PARTS, (part, indent?: string, command?: string) =>
    command ? `${indent}${indent && 'pass  '}${commented(command)}` : part,
  );

function textOf({ cell_type: kind, source = '' }: Cell): string {
  const text = [source].flat().join('').trimEnd();
  if (kind !== 'code') return `# %% [${kind}]\n${commented(text)}`;
  // Such a cell is in another language.
  if (/^\s*%%(?!time|capture)/.test(text)) return `# %%\n${commented(text)}`;
  return `# %%\n${withoutCommands(text)}`;
}

/** Throws an error whose message is meant for the visitor. */
export function notebookAsProgram(json: string, name: string): string {
  try {
    const { cells } = JSON.parse(json) as { cells: Cell[] };
    return `${cells.map(textOf).join('\n\n')}\n`;
  } catch (cause) {
    throw new Error(
      `'${name}' is not a Jupyter notebook of format 4. Open it in Jupyter and save it again.`,
      {
        cause,
      },
    );
  }
}
