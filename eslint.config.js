import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

const unusedNames = ['error', { argsIgnorePattern: '^_', varsIgnorePattern: '^_', ignoreRestSiblings: true }];

/** web/ reaches the library through its public API and js/inspect. Only the worker loads the engine. */
function reachingOnly(...modules) {
  const message = `Import only js/{${modules}}.js here. What else a debugger needs belongs in js/inspect.`;
  const library = `^(#engine|(\\.\\./)+js/(?!(${modules.join('|')})\\.js$))`;
  const internals = ['pointer', 'writablePointer', 'pin', 'spec'].map((property) => ({ property, message }));
  return {
    'no-restricted-imports': ['error', { patterns: [{ regex: library, message }] }],
    'no-restricted-properties': ['error', ...internals],
    'no-restricted-syntax': [
      'error',
      { selector: 'ImportExpression[source.value=/^(\\.\\..)+js[^a-z]/]', message },
    ],
  };
}

export default typescript.config(
  { ignores: ['build/', 'dist/', 'tests/package/*.ts'] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { eqeqeq: ['error', 'always', { null: 'ignore' }], 'no-unused-vars': unusedNames },
  },
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: { '@typescript-eslint/no-unused-vars': unusedNames },
  },
  { files: ['web/**/*.ts'], rules: reachingOnly('inspect/portable') },
  { files: ['web/runner/worker/**/*.ts'], rules: reachingOnly('inspect/portable', 'inspect/index', 'index') },
  {
    files: ['web/runner/worker/python/*.ts'],
    rules: reachingOnly('inspect/portable', 'inspect/index', 'inspect/python', 'index'),
  },
);
