// A page downloads the codecs only if it asks for them.
import type * as NodeCodecs from './node-codecs.js';

export const codecsAtStart: typeof NodeCodecs.codecsAtStart = undefined;
export const fetchCodecs: typeof NodeCodecs.fetchCodecs = () => import('./codecs.js');
