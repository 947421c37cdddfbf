// Finds and starts the browser that the browser tests and the browser benchmark drive.

import { fail, installDebianPackage, isExecutable, which } from './shell.mjs';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const USUAL_PLACES = [
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];
const ADVICE =
  'Chromium was not found. Install Chromium or Chrome, and put it on PATH or its full path in CHROMIUM_PATH.';

const OFFLINE = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  '--no-first-run',
];

function locate() {
  return process.env.CHROMIUM_PATH || PROGRAMS.map(which).find(Boolean) || USUAL_PLACES.find(isExecutable);
}

/**
 * The path of Chromium or Chrome, for Playwright's `executablePath`. Throws if there is none.
 * @returns {string}
 */
export function findChromium() {
  const path = locate();
  if (!path) throw new Error(ADVICE);
  return path;
}

/** Installs Debian's Chromium if there is no browser and the user is root. */
export function ensureChromium() {
  if (!locate()) installDebianPackage('chromium');
  if (!locate()) fail(ADVICE);
}

/**
 * Starts Chromium: headless, unless `gpu` asks for a window that draws as it does for a user.
 * @param {{ gpu?: boolean, flags?: string[] }} [options]
 * @returns {Promise<import('playwright-core').Browser>}
 */
export async function launchChromium({ gpu = false, flags = [] } = {}) {
  const { chromium } = await import('playwright-core');
  const args = [...OFFLINE, ...(gpu ? [] : ['--disable-gpu']), ...flags];
  return chromium.launch({ executablePath: findChromium(), headless: !gpu, args });
}
