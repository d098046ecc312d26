// Node has the codecs from the start.
import * as codecs from './codecs.js';

export type Codecs = typeof codecs;

export const codecsAtStart: Codecs | undefined = codecs;
export const fetchCodecs = (): Promise<Codecs> => Promise.resolve(codecs);
