// Buttons that save the inspected tensor and the graph.
import type { Reading } from '../model/value.js';
import { isGraph, type Drawing } from '../runner/protocol.js';
import type { Run } from '../runner/runner.js';
import { button, download, html } from '../ui/dom.js';

/** `text` may be anything, such as a tensor's name. */
const fileStem = (text: string): string => text.replace(/[^\p{L}\p{N}-]+/gu, '_').slice(-120) || 'tensor';

const WITHOUT_VARIABLES =
  "graph.pb leaves out the variables' values. To keep them, freeze the graph with " +
  'tf.compat.v1.graphUtil.convertVariablesToConstants, or save them with tf.io.saveVariables.';

export class Downloads {
  readonly #tensorButtons = (['npy', 'csv'] as const).map((format) =>
    button(format === 'npy' ? '.npy' : 'CSV', () => this.#saveTensor(format), {
      'aria-label': `Download the tensor as ${format === 'npy' ? '.npy' : 'CSV'}`,
    }),
  );
  readonly #graphButton = button('graph .pb', () => this.#saveGraph(), {
    'aria-label': 'Download the graph .pb',
  });
  readonly box = html('span', { class: 'downloads' }, 'Download', ...this.#tensorButtons, this.#graphButton);
  #tensor: { name: string; value: Reading | undefined } = { name: '', value: undefined };
  #drawing: Drawing | undefined;

  constructor(
    private readonly run: () => Run | undefined,
    private readonly say: (message: string) => void,
  ) {}

  offerTensor(name: string, value: Reading | undefined): void {
    this.#tensor = { name, value };
    for (const each of this.#tensorButtons) each.disabled = value?.kind !== 'dense';
  }

  offerGraph(drawing: Drawing | undefined): void {
    this.#drawing = drawing;
    this.#graphButton.disabled = !drawing || !isGraph(drawing.id);
  }

  #save(bytes: Promise<Uint8Array<ArrayBuffer>> | undefined, stem: string, ending: string): void {
    bytes?.then(
      (content) => download(content, `${fileStem(stem)}.${ending}`),
      (error: Error) => this.say(error.message),
    );
  }

  #saveTensor(format: 'npy' | 'csv'): void {
    const { name, value } = this.#tensor;
    if (value?.kind === 'dense') this.#save(this.run()?.ask('encodeTensor', value, format), name, format);
  }

  #saveGraph(): void {
    if (!this.#drawing) return;
    const { id, graph } = this.#drawing;
    if (graph.nodes.some(({ kind }) => kind === 'variable')) this.say(WITHOUT_VARIABLES);
    this.#save(this.run()?.ask('encodeGraph', id), 'graph', 'pb');
  }
}
