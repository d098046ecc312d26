// The linter keeps web/ to the library's public API and js/inspect.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Linter } from 'eslint';
import config from '../eslint.config.js';

const boundary = config.filter(({ rules }) => rules?.['no-restricted-imports']);
const brokenRules = (file, code) => new Linter().verify(code, boundary, file).map(({ ruleId }) => ruleId);

const VIEW = 'web/views/view.ts';
const WORKER = 'web/runner/worker/worker.ts';

test('the interface may be imported, and the engine by the worker alone', () => {
  assert.deepEqual(brokenRules(VIEW, "import '../../js/inspect/portable.js';"), []);
  for (const entry of ['index', 'inspect/index']) {
    assert.deepEqual(brokenRules(WORKER, `import '../../../js/${entry}.js';`), []);
    assert.deepEqual(brokenRules(VIEW, `import '../../js/${entry}.js';`), ['no-restricted-imports']);
  }
});

test("the library's internals are refused", () => {
  for (const [code, rule] of [
    ["import '../../../js/engine/engine.js';", 'no-restricted-imports'],
    ["export * from '../../../js/inspect/held.js';", 'no-restricted-imports'],
    ["import '#engine';", 'no-restricted-imports'],
    ["import('../../../js/engine/layout.js');", 'no-restricted-syntax'],
    ['tensor.pointer;', 'no-restricted-properties'],
  ])
    assert.deepEqual(brokenRules(WORKER, code), [rule], code);
});
