// Chromium for the browser tests. A missing browser is installed, or else fails the test.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const PROGRAM_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

export function findProgram(names) {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  return paths.find((path) => existsSync(path));
}

function findChromium() {
  const ownCopy = chromium.executablePath();
  return process.env.CHROMIUM || findProgram(PROGRAM_NAMES) || (existsSync(ownCopy) ? ownCopy : undefined);
}

function installChromium() {
  try {
    execFileSync('npx', ['--no', 'playwright-core', 'install', '--no-shell', 'chromium'], {
      stdio: 'inherit',
    });
  } catch (cause) {
    throw new Error('The browser tests need Chromium. Put it on PATH, or set CHROMIUM to its path.', {
      cause,
    });
  }
  return chromium.executablePath();
}

/** Each new window would render the browser's own toolbar as a web page, in a process of its own. */
const UNSEEN_FEATURES = [
  'InitialWebUI',
  'PreloadTopChromeWebUI',
  'SpareRendererForSitePerProcess',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'WebUIOmniboxPopup',
];
/** Playwright turns these off to keep the browser quiet and predictable, but Chromium heeds only the last such list. */
const DISTURBING_FEATURES = [
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'DialMediaRouteProvider',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'ThirdPartyStoragePartitioning',
  'Translate',
];

export function launchChromium() {
  const features = [...UNSEEN_FEATURES, ...DISTURBING_FEATURES].join();
  return chromium.launch({
    executablePath: findChromium() ?? installChromium(),
    args: ['--disable-quic', `--disable-features=${features}`],
  });
}

/**
 * Opens `url` in a fresh context. `problems` gathers uncaught errors, console errors and failed requests,
 * and `requests` every address asked for. `options` are Playwright's, such as the viewport.
 */
export async function openPage(browser, url, options) {
  const page = await browser.newPage(options);
  const problems = [];
  const requests = [];
  page.on('pageerror', (error) => problems.push(String(error)));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('request', (request) => requests.push(request.url()));
  page.on('requestfailed', (request) => {
    // Leaving a page aborts its downloads, and Chromium may say the same of a body that was streamed to its end.
    const { errorText } = request.failure();
    if (errorText !== 'net::ERR_ABORTED') problems.push(`${request.url()}: ${errorText}`);
  });
  await page.goto(url);
  return { page, problems, requests };
}
