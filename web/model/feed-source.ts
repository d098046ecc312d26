// What the page tells the worker to feed a placeholder from, and what it hears back.
import {
  kindOfFeed,
  type FeedKind,
  type PictureFormat,
  type Pixels,
  type TableOptions,
} from '../../js/inspect/portable.js';

export interface FeedSource {
  /** Without one, the values are random. */
  file: File | undefined;
  /** What the visitor has chosen. Random values use only the range. */
  picture: Partial<PictureFormat>;
  table: TableOptions;
  /** Chooses among named arrays. */
  key: string | undefined;
}

export interface Fed {
  /** As text. */
  shape: string;
  /** The settings that were used. */
  format?: Partial<PictureFormat>;
  pixels?: Pixels;
}

export const kindOfFile = ({ name, type }: File): FeedKind | undefined =>
  type.startsWith('image/') ? 'picture' : kindOfFeed(name);
