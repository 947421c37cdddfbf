// Reading a file in Node or in a page, for the adapters that run in both.

/** Node's file system, or undefined in a page. */
export const fs = globalThis.process?.getBuiltinModule('node:fs');

/** @type {(url: URL) => Promise<BufferSource>} */
export async function readBytes(url) {
  if (fs) return fs.readFileSync(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave status ${response.status}`);
  return response.arrayBuffer();
}
