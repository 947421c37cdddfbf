// From a file's bytes to text, and from text to JSON.

import { getEncoding } from 'encoding-sniffer/sniffer';
import type { Place } from './place.js';

/** The text of a file, without a byte-order mark or leading space. */
export function toText(place: Place, content: string | Uint8Array): string {
  if (typeof content === 'string') return content.trimStart();
  const encoding = getEncoding(content, { defaultEncoding: 'utf-8' });
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(content).trimStart();
  } catch (error) {
    throw place.failure(`is not text in ${encoding} (save it as UTF-8)`, error);
  }
}

export function occurrences(text: string, letter: string): number {
  let count = 0;
  for (let at = text.indexOf(letter); at >= 0; at = text.indexOf(letter, at + 1)) count++;
  return count;
}

export function countWords(text: string): number {
  let count = 0;
  for (const word = /\S+/g; word.test(text); ) count++;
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
