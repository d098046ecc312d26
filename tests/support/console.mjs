import { mock } from 'node:test';

/** What `action` writes through console.log. */
export function logged(action) {
  const log = mock.method(console, 'log', () => {});
  try {
    action();
    return log.mock.calls.map((call) => call.arguments.join(' ')).join('\n');
  } finally {
    log.mock.restore();
  }
}
