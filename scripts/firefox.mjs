// Finds the second browser, in which the determinism test runs too.

import { fail, installDebianPackage, isExecutable, which } from './shell.mjs';

const PROGRAMS = ['firefox-esr', 'firefox'];
const USUAL_PLACES = [
  '/Applications/Firefox.app/Contents/MacOS/firefox',
  'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
];
const ADVICE = 'Firefox was not found. Install it, and put it on PATH or its full path in FIREFOX_PATH.';

function locate() {
  return process.env.FIREFOX_PATH || PROGRAMS.map(which).find(Boolean) || USUAL_PLACES.find(isExecutable);
}

/**
 * The path of Firefox. Throws if there is none.
 * @returns {string}
 */
export function findFirefox() {
  const path = locate();
  if (!path) throw new Error(ADVICE);
  return path;
}

/** Installs Debian's Firefox if there is none and the user is root. */
export function ensureFirefox() {
  if (!locate()) installDebianPackage('firefox-esr');
  if (!locate()) fail(ADVICE);
}
