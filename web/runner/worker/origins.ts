// Where each of a graph's nodes came from: its line, and why it did not get the name that it asked for.
import type { Graph } from '../../../js/index.js';
import { currentLine } from './trace.js';

export class Origins {
  /** By node, in the graph's order. */
  readonly lines: (number | undefined)[] = [];
  /** By the name of a node or scope. */
  readonly #notes = new Map<string, string>();
  /** Ops and scopes share one table of names, which ignores case. */
  readonly #takenOn = new Map<string, { name: string; line: number | undefined }>();

  constructor(private readonly graph: Graph) {}

  /** Credits the nodes that have no line yet to the line that is running. */
  stamp(): void {
    const { lines, graph } = this;
    if (lines.length === graph.version) return;
    const line = currentLine();
    while (lines.length < graph.version) lines.push(line);
  }

  /** Credits the nodes that were just copied from a function into `scope` to the lines that made them there. */
  inlined(callee: Origins, scope: string): void {
    const lineByName = new Map(
      callee.graph.getOperations().map(({ name }, i) => [scope + name, callee.lines[i]]),
    );
    for (const { name } of this.graph.getOperations().slice(this.lines.length))
      this.lines.push(lineByName.get(name) ?? currentLine());
  }

  /** Why the node was renamed, or else why the innermost renamed scope around it was. */
  noteOn(name: string): string | undefined {
    for (let path = name; path; path = path.slice(0, Math.max(0, path.lastIndexOf('/')))) {
      const note = this.#notes.get(path);
      if (note) return path === name ? `It ${note}` : `Its scope \`${path}\` ${note}`;
    }
    return undefined;
  }

  /** An op or scope asked for a name, and got `name`. */
  named(asked: string, name: string): void {
    // A trailing slash re-enters a scope, and an empty name returns to the root.
    if (!asked || asked.endsWith('/')) return;
    this.#takenOn.set(name.toLowerCase(), { name, line: currentLine() });
    const depth = asked.split('/').length;
    const wanted = [...name.split('/').slice(0, -depth), asked].join('/');
    if (wanted === name) return;
    const holder = this.#takenOn.get(wanted.toLowerCase());
    const where = holder?.line ? ` on line ${holder.line}` : '';
    const why = holder && holder.name !== wanted ? ', ignoring letter case' : '';
    this.#notes.set(name, `asked for \`${asked}\`; \`${holder?.name ?? wanted}\` was taken${where}${why}`);
  }
}
