// Constants that scripts/bundle.mjs fills in.

/** helper.ts, as a script. */
declare const HELPER_SOURCE: string;
/** A quick build may leave that engine out. */
declare const HAS_RELAXED_ENGINE: boolean;
/** Where the engine may come from: its .wasm file, the copy inside a script, or the copy when the file is lost. */
declare const ENGINE_SOURCE: 'file' | 'embedded' | 'either';
