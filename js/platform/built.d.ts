// Constants that scripts/bundle.mjs fills in.

/** helper.ts, as a script. */
declare const HELPER_SOURCE: string;
/** A quick build may leave that engine out. */
declare const HAS_RELAXED_ENGINE: boolean;
