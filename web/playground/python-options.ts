/** The address may name a folder of Pyodide's packages, as in `?packages=packages/`. */
export const PYTHON_OPTIONS = { packages: new URLSearchParams(location.search).get('packages') };
