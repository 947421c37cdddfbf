// A user's project outside the checkout, with the packed tarball installed in it.

import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect } from 'vitest';
import { ROOT } from '../../scripts/shell.mjs';

/** What the user would have installed too. They are linked from the checkout, so that nothing is downloaded. */
const BORROWED = ['@types', '@vue', 'jsdom', 'react', 'react-dom', 'vitest'];

/** `npm run test:git` names a copy that it installed from a git URL. */
const PACKAGE = process.env.CAROM_INSTALLED ?? ROOT;

/** The environment without what the outer npm and Vitest put in it. */
export const USER_ENV = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|VITEST|NODE_ENV$)/.test(name))),
  NO_COLOR: '1',
};

export const LANDED = { y: expect.closeTo(490, 0) };
export const TOO_EARLY = { code: 'not-initialized', message: expect.stringContaining('await init()') };

/** What a program prints. If it fails, so does the test, with all that it printed. */
export function execute(program: string, args: string[], cwd: string, variables = {}): Promise<string> {
  const options = { cwd, env: { ...USER_ENV, ...variables }, shell: program === 'npm' && process.platform === 'win32' };
  return new Promise((resolve, reject) => {
    execFile(program, args, options, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    );
  });
}

export class Project {
  folder = '';
  tarball = '';

  path(...parts: string[]): string {
    return join(this.folder, ...parts);
  }

  node(args: string[], variables?: Record<string, string>): Promise<string> {
    return execute(process.execPath, args, this.folder, variables);
  }

  async install(): Promise<void> {
    cpSync(join(ROOT, 'test/install/app'), this.folder, { recursive: true });
    const [, scene] = readFileSync(join(ROOT, 'README.md'), 'utf8').match(/```js\n(.*?)```/s) ?? [];
    const untilItBounces = `new Promise((done) => world.on('hit', ({ point }) => done({ y: point.y })))`;
    writeFileSync(this.path('use-readme.js'), `${scene}\nexport const run = () => ${untilItBounces};\n`);

    // Other tests are using the build. Before version 11, npm runs `prepare` in spite of --ignore-scripts.
    const pack = ['pack', '--json', '--ignore-scripts', '--script-shell=true', '--pack-destination', this.folder];
    this.tarball = this.path(JSON.parse(await execute('npm', pack, PACKAGE))[0].filename);
    // Any script that the install ran, such as one that needs Rust, would fail in this shell.
    const install = ['install', '--offline', '--no-audit', '--script-shell=false', '--cache', this.path('.npm')];
    await execute('npm', [...install, this.tarball], this.folder);
    for (const name of BORROWED) {
      symlinkSync(join(ROOT, 'node_modules', name), this.path('node_modules', name), 'junction');
    }
  }
}

/** A folder outside the checkout that lasts for the tests of a file. */
export function temporaryFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'carom-')));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function useProject(): Project {
  const project = new Project();
  project.folder = temporaryFolder();
  beforeAll(() => project.install());
  return project;
}
