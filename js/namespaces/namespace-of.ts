/** What `export * as` becomes in the release builds for browsers: see scripts/namespaces.mjs. */
export const namespaceOf = (labelled: readonly { name: string }[], others: object, base?: object): object =>
  Object.freeze({ ...base, ...Object.fromEntries(labelled.map((item) => [item.name, item])), ...others });
