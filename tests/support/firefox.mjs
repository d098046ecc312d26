// The Firefox that is installed. Playwright cannot drive it, so Puppeteer does.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { findProgram } from './browser.mjs';

// Firefox's own services have no business in a test: all but loopback goes to a proxy that is not there.
const PREFERENCES = {
  'network.proxy.type': 1,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': 9,
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': 9,
  'network.proxy.failover_direct': false,
  'network.proxy.allow_bypass': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disabled': true,
};

function findFirefox() {
  const program = process.env.FIREFOX ?? findProgram(['firefox-esr', 'firefox']);
  if (!program) throw new Error('This test needs Firefox. Put it on PATH, or set FIREFOX to its path.');
  return program;
}

export const launchFirefox = () =>
  puppeteer.launch({ browser: 'firefox', executablePath: findFirefox(), extraPrefsFirefox: PREFERENCES });

/** Opens the addresses in tabs, with nothing driving them, and gives the call that closes the browser. */
export function openInFirefox(urls) {
  const program = findFirefox();
  const profile = mkdtempSync(join(tmpdir(), 'tensorscope-firefox-'));
  const lines = Object.entries(PREFERENCES).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`);
  writeFileSync(join(profile, 'user.js'), lines.join('\n'));
  const browser = spawn(program, ['--headless', '--no-remote', '--profile', profile, ...urls], {
    stdio: 'ignore',
  });
  const exited = once(browser, 'exit');
  return async () => {
    browser.kill();
    await exited;
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  };
}
