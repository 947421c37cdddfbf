// From a file's bytes to text, and from text to JSON.

import type { Place } from './place.js';

const DECLARED_ENCODING = /^<\?xml[^>]*encoding=["']([\w-]+)/;

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  return DECLARED_ENCODING.exec(String.fromCharCode(...bytes.subarray(0, 100)))?.[1] ?? 'utf-8';
}

/** The text of a file, without a byte-order mark or leading space. */
export function toText(place: Place, content: string | Uint8Array): string {
  if (typeof content === 'string') return content.trimStart();
  const encoding = encodingOf(content);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(content).trimStart();
  } catch (error) {
    throw place.failure(`is not text in ${encoding}`, error);
  }
}

export function occurrences(text: string, letter: string): number {
  let count = 0;
  for (let at = text.indexOf(letter); at >= 0; at = text.indexOf(letter, at + 1)) count++;
  return count;
}

export function parseJson(place: Place, text: string): unknown {
  place.budget.spend(place, 'brackets', occurrences(text, '{') + occurrences(text, '['));
  try {
    return JSON.parse(text);
  } catch (error) {
    throw place.failure('is not valid JSON', error);
  }
}
