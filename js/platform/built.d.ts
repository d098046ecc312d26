// Constants that scripts/library.mjs fills in.

/** helper.ts, as a script. */
declare const HELPER_SOURCE: string;
/** Whether this is `tensorscope/core`, whose engine lacks the ops of the `extra` folders. */
declare const IS_CORE_ENTRY: boolean;
/** A quick build may leave that engine out. */
declare const HAS_RELAXED_ENGINE: boolean;
/** Where the engine may come from: its .wasm file, the copy inside a script, or the copy when the file is lost. */
declare const ENGINE_SOURCE: 'file' | 'embedded' | 'either';
