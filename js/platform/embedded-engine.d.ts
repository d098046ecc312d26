/** The plain engine in base64. scripts/bundle.mjs writes the module. */
declare const base64: string;
export default base64;
