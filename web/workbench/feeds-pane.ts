// The feeds of the drawing on show.
import { feedsFor, unusedArrays } from '../open/feed-file.js';
import { kindOfFile } from '../model/feed-source.js';
import type { Drawing } from '../runner/protocol.js';
import type { Run } from '../runner/runner.js';
import { html } from '../ui/dom.js';
import { feedFields, type FeedField } from './feeds-view.js';
import { pane } from './panes.js';

export interface FeedsPaneOptions {
  run: () => Run | undefined;
  /** A feed is about to change. */
  onChanging: () => void;
  onChanged: () => void;
}

export class FeedsPane {
  readonly #boxes = html('div', { class: 'fields' });
  readonly element = pane('feeds', html('h2', {}, 'Feeds'), this.#boxes);
  /** The fields whose edit is in use, by drawing and placeholder. They outlast a change of drawing, as the edit does. */
  readonly #edited = new Map<string, FeedField>();
  #fields: FeedField[] = [];
  #drawing: Drawing | undefined;
  /** What the fields were made from. */
  #madeFrom = '';

  constructor(private readonly options: FeedsPaneOptions) {}

  /** A new run has started, which knows nothing of the edits. The fields wait for its drawings. */
  suspend(): void {
    this.#boxes.inert = true;
    this.#edited.clear();
    this.#madeFrom = '';
  }

  resume(): void {
    this.#boxes.inert = false;
  }

  show(drawing: Drawing | undefined): void {
    this.#drawing = drawing;
    this.element.hidden = !drawing?.feeds.length;
    // New fields would lose what the visitor is typing.
    const source = JSON.stringify([drawing?.id, drawing?.feeds]);
    if (!drawing || source === this.#madeFrom) return;
    this.#madeFrom = source;
    this.#fields = this.#fieldsFor(drawing);
    this.#boxes.replaceChildren(...this.#fields.map(({ box }) => box));
  }

  #fieldsFor({ id, feeds }: Drawing): FeedField[] {
    const { run, onChanging, onChanged } = this.options;
    const keys = feeds.map(({ name }) => `${id} ${name}`);
    const change = async <R>(name: string, isEdit: boolean, asked?: Promise<R>): Promise<R | undefined> => {
      onChanging();
      const answer = await asked;
      const at = feeds.findIndex((feed) => feed.name === name);
      if (isEdit) this.#edited.set(`${id} ${name}`, fields[at] as FeedField);
      else this.#edited.delete(`${id} ${name}`);
      onChanged();
      return answer;
    };
    const fields = feedFields(feeds, {
      edit: (name, value) => change(name, value !== null, run()?.ask('editFeed', id, name, value)),
      load: (name, source) => change(name, true, run()?.ask('feedFrom', id, name, source)),
    });
    return fields.map((field, i) => this.#edited.get(keys[i] ?? '') ?? field);
  }

  /**
   * Feeds the field among `targets`, or else those that the file must be for, and says what it left out. It rejects if
   * the placeholder is in doubt.
   */
  async feedFile(file: File, targets: EventTarget[]): Promise<string> {
    const [feeds, fields] = [this.#drawing?.feeds ?? [], this.#fields];
    const target = fields.find(({ box }) => targets.includes(box));
    if (target) {
      target.controls?.use(file);
      return '';
    }
    const isArchive = feeds.length > 0 && kindOfFile(file) === 'named arrays';
    const arrays = (isArchive && (await this.options.run()?.ask('arraysIn', file))) || [];
    for (const feed of feedsFor(file, feeds, arrays)) fields[feeds.indexOf(feed)]?.controls?.use(file);
    return unusedArrays(file, feeds, arrays);
  }
}
