// The strip under the drawing: the selected node in words, or else the key to the shapes.
import type { NodeDescription } from '../../model/graph.js';
import { button, html, type Child } from '../../ui/dom.js';
import { grouped, shapeLabel, shortened } from '../../ui/text.js';

const MAX_LINKS = 12;

export function legend(): Child[] {
  const entry = (kind: string, label = kind): HTMLElement =>
    html('span', {}, html('span', { class: `swatch ${kind}` }), label);
  const kinds = ['placeholder', 'constant', 'variable', 'op', 'scope'].map((kind) => entry(kind));
  return [
    html('p', { class: 'legend' }, ...kinds),
    html('p', { class: 'muted' }, 'Select a node to trace it, or a scope to unfold it.'),
  ];
}

export function details(
  node: NodeDescription,
  consumers: NodeDescription[],
  cost: string | undefined,
  select: (name: string) => void,
): Child[] {
  const links = (label: string, trace: string, names: string[]): Child[] =>
    names.length
      ? [
          html('span', { class: 'muted' }, label),
          ...names
            .slice(0, MAX_LINKS)
            .map((name) =>
              button(shortened(name, 36), () => select(name), { class: `link ${trace}`, title: name }),
            ),
          names.length > MAX_LINKS &&
            html('span', { class: 'muted' }, `and ${grouped(names.length - MAX_LINKS)} more`),
        ]
      : [];
  const [only, second] = node.outputs;
  const facts = [
    node.type,
    only && !second && `${only.dtype} ${shapeLabel(only.shape)}`,
    node.line && `line ${node.line}`,
    cost,
  ];
  return [
    html(
      'p',
      {},
      html('code', { class: 'name' }, node.name),
      html('span', { class: 'muted' }, facts.filter(Boolean).join(' · ')),
    ),
    node.note &&
      html(
        'p',
        { class: 'note' },
        html('span', {}, ...node.note.split('`').map((part, i) => (i % 2 ? html('code', {}, part) : part))),
      ),
    node.problem && html('p', { class: 'problem' }, node.problem),
    html(
      'p',
      {},
      ...links('outputs', '', second ? node.outputs.map((_, i) => `${node.name}:${i}`) : []),
      ...links('reads', 'input', node.inputs),
      ...links('waits for', 'input', node.controlInputs),
      ...links(
        'used by',
        'consumer',
        consumers.map(({ name }) => name),
      ),
    ),
  ];
}
