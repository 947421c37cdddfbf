/** The games' own files, as listings. */

import { element } from './dom.js';

const FILES = import.meta.glob<string>('./games/*/*.{ts,tsx,tmx}', { query: '?raw', import: 'default' });

const KEYWORDS =
  'as|async|await|class|const|continue|else|export|for|from|function|if|import|interface|let|new|of|readonly|return|type';
const TOKEN = new RegExp(
  [
    String.raw`(?<comment>//.*|/\*[^]*?\*/)`,
    String.raw`(?<string>'[^'\n]*'|"[^"\n]*"|\x60[^\x60]*\x60)`,
    String.raw`(?<keyword>(?<!\.)\b(?:${KEYWORDS})\b(?!:))`,
    String.raw`(?<number>\b\d[\d_.]*)`,
    String.raw`\w+|[^]`,
  ].join('|'),
  'g',
);

function highlight(text: string): HTMLElement {
  const code = element('code');
  for (const { 0: token, groups = {} } of text.matchAll(TOKEN)) {
    const className = Object.keys(groups).find((name) => groups[name]);
    code.append(className ? Object.assign(element('span', token), { className }) : token);
  }
  code.normalize();
  return code;
}

/** The files of a folder of games/, by name, with the rules first. Each is fetched when it is asked for. */
export function listings(folder: string): [name: string, show: () => Promise<HTMLElement>][] {
  const prefix = `./games/${folder}/`;
  const isRules = (path: string) => Number(path.startsWith(`${prefix}rules`));
  return Object.keys(FILES)
    .filter((path) => path.startsWith(prefix))
    .sort((a, b) => isRules(b) - isRules(a))
    .map((path) => [path.slice(prefix.length), async () => element('pre', highlight(await FILES[path]()))]);
}
