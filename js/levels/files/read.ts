// Reading a file when the caller gives no way to.

import { within } from '../limits.js';
import { isUrl } from './paths.js';
import type { Place } from './place.js';

interface FileSystem {
  statSync(path: string | URL): { size: number; isFile(): boolean };
  readFileSync(path: string | URL): Uint8Array;
}

/** `getBuiltinModule` is Node's way to its own modules that bundlers do not see, and so do not try to polyfill. */
interface Host {
  process?: { type?: string; getBuiltinModule?(name: 'fs'): FileSystem };
  document?: { baseURI: string };
  location?: { href: string };
}

const host: Host = globalThis;

const fileSystem = (): FileSystem | undefined => host.process?.getBuiltinModule?.('fs');

/**
 * On a page or in its worker, the URL that `fetch` would take the path for. In Node, the path, even if a test has made
 * up a `document`. Electron's renderer is a real page that may have Node too.
 */
export function locate(path: string): string {
  if (fileSystem() && host.process?.type !== 'renderer') return path;
  const base = host.document?.baseURI ?? host.location?.href;
  try {
    return base ? new URL(path, base).href : path;
  } catch {
    return path;
  }
}

function readDisk(place: Place, fs: FileSystem, path: string | URL): Uint8Array {
  const stats = fs.statSync(path);
  if (!stats.isFile()) throw new Error('it is not a file');
  within(place, 'bytes', stats.size);
  return fs.readFileSync(path);
}

/** Counts bytes as they come, since a response can be endless, or compressed. */
async function download(place: Place): Promise<Uint8Array> {
  const response = await fetch(place.path);
  if (!response.ok) throw new Error(`the server gave status ${response.status}`);
  const reader = response.body?.getReader();
  if (!reader) return new Uint8Array(await response.arrayBuffer());
  const parts: Uint8Array<ArrayBuffer>[] = [];
  try {
    for (let size = 0, part = await reader.read(); !part.done; part = await reader.read()) {
      size = within(place, 'bytes', size + part.value.length);
      parts.push(part.value);
    }
  } finally {
    await reader.cancel();
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

export async function readByDefault(place: Place): Promise<Uint8Array> {
  const { path } = place;
  const fs = fileSystem();
  if (fs && !isUrl(path)) return readDisk(place, fs, path);
  return fs && /^file:/i.test(path) ? readDisk(place, fs, new URL(path)) : download(place);
}
