// A path is either an absolute URL or a plain path with forward slashes.

/** A scheme has two letters or more, which tells it from a Windows drive. */
const URL_START = /^([a-z][a-z\d+.-]+:\/\/|data:|blob:|file:)/i;
const ROOT = /^([a-z]:\/|\/{1,2})/i;

export const isUrl = (path: string): boolean => URL_START.test(path);

export const withSlashes = (path: string): string => (isUrl(path) ? path : path.replaceAll('\\', '/'));

/**
 * The path of a file that `holder` refers to. A reference is a file's name and not a URL, so "#", "?" and "%" in it
 * are letters, and it cannot lead to another host.
 */
export function resolve(holder: string, reference: string): string {
  const path = withSlashes(reference).replace(/\/+/g, '/');
  if (isUrl(holder)) return new URL(path.split('/').map(encodeURIComponent).join('/'), holder).href;
  const joined = ROOT.test(path) ? path : holder.slice(0, holder.lastIndexOf('/') + 1) + path;
  const root = ROOT.exec(joined)?.[0] ?? '';
  const parts: string[] = [];
  for (const part of joined.slice(root.length).split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  // Bundlers key files by "./name", so a caller's table may need the dot.
  return (joined.startsWith('./') && parts[0] !== '..' ? './' : root) + parts.join('/');
}
