// WebKitGTK through its WebDriver server. It has no headless mode, so it gets a virtual display.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { findProgram } from './browser.mjs';

export const hasWebKit = process.platform === 'linux';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Gives `open(url)`, `evaluate(body)`, which awaits what that function body returns, and `close()`. */
export async function launchWebKit() {
  if (!findProgram(['WebKitWebDriver']) || !findProgram(['xvfb-run']))
    throw new Error('This test needs WebKitWebDriver and xvfb-run: on Debian, webkit2gtk-driver and xvfb.');
  const port = await freePort();
  // In a process group of its own, so that the display and the browser end with it.
  const driver = spawn('xvfb-run', ['-a', 'WebKitWebDriver', '--host=127.0.0.1', `--port=${port}`], {
    stdio: 'ignore',
    detached: true,
  });
  const exited = once(driver, 'exit');
  async function close() {
    if (driver.exitCode === null) process.kill(-driver.pid);
    await exited;
  }
  const address = `http://127.0.0.1:${port}`;
  async function send(path, body) {
    const response = await fetch(address + path, { method: 'POST', body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }
  try {
    while (driver.exitCode === null && !(await fetch(`${address}/status`).catch(() => false)))
      await setTimeout(100);
    const { sessionId } = await send('/session', { capabilities: {} });
    return {
      open: (url) => send(`/session/${sessionId}/url`, { url }),
      evaluate: (script) => send(`/session/${sessionId}/execute/sync`, { script, args: [] }),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
