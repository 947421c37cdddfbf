import { fileURLToPath } from 'node:url';
import { rolldown } from 'rolldown';

export const VERSIONS = [18, 19];

export type Kit = typeof import('./kit.js');

/** A script that defines `kit`: the built package, bundled with the development build of one version of React. */
export async function bundleKit(version: number): Promise<string> {
  const build = await rolldown({
    input: fileURLToPath(import.meta.url.replace(/support\.ts$/, 'kit.ts')),
    platform: 'browser',
    // The project's own would map the package's name to its source.
    tsconfig: false,
    resolve: { alias: version === 18 ? { react: 'react-18', 'react-dom': 'react-dom-18' } : {} },
    transform: { define: { 'process.env.NODE_ENV': '"development"' } },
    checks: { moduleLevelDirective: false },
  });
  const { output } = await build.generate({ format: 'iife', name: 'kit' });
  return output[0].code;
}

export async function loadKit(version: number): Promise<Kit> {
  const kit: Kit = new Function(`${await bundleKit(version)}; return kit;`)();
  if (!kit.React.version.startsWith(`${version}.`)) throw new Error(`bundled React ${kit.React.version}`);
  return kit;
}

/** What `strictModeLifetime` must report. */
export const CLEAN_LIFETIME = {
  mounted: { worlds: 1, bodies: 4, loops: 1, renders: 100, sameResult: true },
  begins: ['ball-0', 'ball-100', 'ball-50'],
  matchesPlainRun: true,
  unmounted: { worlds: 0, loops: 0 },
  remounted: { worlds: 0, loops: 0, memoryGrowth: 0 },
};
